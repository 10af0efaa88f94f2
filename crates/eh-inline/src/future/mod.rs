//! Runs a cleanup when a future completes, panics, or is dropped unfinished. This works on any executor.
//!
//! The cleanup is registered as soon as you call the function, so it runs even if the future is never
//! polled. It runs after the inner future has been dropped. It cannot use `.await`, because it may run in a
//! destructor.
//!
//! [`finally`] makes a future larger by the size of the cleanup closure and up to two words. The futures
//! from [`try_finally`] and [`try_finally_with`] reserve room for the state and closures twice, once for
//! before the first poll and once for after it, so put a large state in a `Box`.

mod wrappers;

use core::convert::identity;
use core::future::poll_fn;
use core::pin::pin;

pub use wrappers::finally;
#[cfg(feature = "std")]
pub use wrappers::try_catch;

use crate::{Guard, guard};

/// Awaits `body`, which borrows `state`, and then passes the state to `cleanup`. This is the async version
/// of [`try_finally`](crate::try_finally).
///
/// ```
/// # async fn send(_: &mut Vec<u8>) {}
/// # async fn example(pool: &mut Vec<Vec<u8>>) {
/// let buffer = pool.pop().unwrap_or_default();
/// eh_inline::future::try_finally(buffer, async |buffer| send(buffer).await, |it| pool.push(it)).await;
/// # }
/// ```
///
/// # Spawning
///
/// If `state` holds a reference or a `dyn` object, the compiler may fail to see that a task which
/// awaits this is `Send`, and say that `AsyncFnOnce` is "not general enough". A [`guard`] held across
/// the await does the same work, and has no such limit:
///
/// ```
/// # async fn send(_: &mut Vec<u8>) {}
/// # fn spawn(_: impl Future + Send) {}
/// # let mut buffer = Vec::new();
/// spawn(async move {
///     let mut buffer = eh_inline::guard(&mut buffer, Vec::clear);
///     send(&mut buffer).await;
/// });
/// ```
pub fn try_finally<S, R>(
    state: S,
    body: impl AsyncFnOnce(&mut S) -> R,
    cleanup: impl FnOnce(S),
) -> impl Future<Output = R> {
    try_finally_with(state, body, |state, _| cleanup(state))
}

/// Like [`try_finally`], but also passes `cleanup` an [`Outcome`] that says how the body ended.
pub fn try_finally_with<S, R>(
    state: S,
    body: impl AsyncFnOnce(&mut S) -> R,
    cleanup: impl FnOnce(S, Outcome<&R>),
) -> impl Future<Output = R> {
    // Only a panic can drop the guard while the body is running.
    let armed = guard((state, cleanup, false), |(state, cleanup, is_running)| {
        cleanup(state, if is_running { Outcome::Panicked } else { Outcome::Cancelled });
    });
    // The block captures this pair whole, through `identity`. The order in which it would drop two
    // separate captures is unspecified.
    let parts = (body, armed);
    async move {
        let (body, mut armed) = identity(parts);
        let (state, _, is_running) = &mut *armed;
        *is_running = true;
        let output = {
            let mut future = pin!(body(state));
            let watched = poll_fn(|context| {
                *is_running = true;
                let poll = future.as_mut().poll(context);
                *is_running = poll.is_ready();
                poll
            });
            watched.await
        };
        let (state, cleanup, _) = Guard::dismiss(armed);
        cleanup(state, Outcome::Returned(&output));
        output
    }
}

/// How the body of [`try_finally_with`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome<T> {
    /// The body returned this value.
    Returned(T),
    /// The body panicked. The panic propagates after the cleanup.
    Panicked,
    /// The future was dropped before the body finished, perhaps because of a panic elsewhere.
    Cancelled,
}

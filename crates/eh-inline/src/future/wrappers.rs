//! Futures that hold another in place. An `async` block would take room for it twice.
#![expect(unsafe_code)]

use core::mem;
use core::pin::Pin;
use core::task::{Context, Poll};

use crate::{Guard, guard};

/// Awaits `future`, and runs `cleanup` when it completes, panics or is dropped.
///
/// ```
/// let is_busy = std::cell::Cell::new(true);
/// let task = eh_inline::future::finally(std::future::pending::<()>(), || is_busy.set(false));
/// drop(task);
/// assert!(!is_busy.get());
/// ```
pub fn finally<F: IntoFuture>(
    future: F,
    cleanup: impl FnOnce(),
) -> impl Future<Output = F::Output> {
    Finally { stage: Stage::Given(future), armed: Some(guard((), |()| cleanup())) }
}

/// Awaits `future` and returns its output, or returns an error if it panics. This is the async version of
/// [`try_catch`](crate::try_catch).
///
/// A future that has panicked is dropped at once.
///
/// # Errors
///
/// Returns the [`Panic`](crate::Panic) if polling `future` panics. Polling again after completion also
/// returns an error.
///
/// # Examples
///
/// ```
/// # async fn example() {
/// let caught = eh_inline::future::try_catch(async { panic!("out of tune") }).await;
/// assert_eq!(caught.unwrap_err().message(), Some("out of tune"));
/// # }
/// ```
#[cfg(feature = "std")]
pub fn try_catch<F: IntoFuture>(
    future: F,
) -> impl Future<Output = Result<F::Output, crate::Panic>> {
    struct Catch<F>(F);

    impl<F: Future> Future for Catch<F> {
        type Output = Result<F::Output, crate::Panic>;

        #[inline]
        fn poll(self: Pin<&mut Self>, context: &mut Context) -> Poll<Self::Output> {
            // SAFETY: `Catch` never moves its field, has no destructor, and is `Unpin` only if that is.
            let future = unsafe { self.map_unchecked_mut(|catch| &mut catch.0) };
            crate::try_catch(|| future.poll(context))?.map(Ok)
        }
    }

    Catch(finally(future, || ()))
}

/// The fields are dropped in this order.
struct Finally<F: IntoFuture, G> {
    stage: Stage<F>,
    armed: Option<G>,
}

enum Stage<F: IntoFuture> {
    /// As with `.await`, `into_future` is called only at the first poll. Until then nothing is pinned.
    Given(F),
    Running(F::IntoFuture),
    Ended,
}

impl<F: IntoFuture> Stage<F> {
    /// For a stage that is `Given`. Apart from `poll`, so that an unoptimised build has copies of the future
    /// on its stack only for this step.
    #[inline]
    fn start(&mut self) {
        if let Self::Given(future) = mem::replace(self, Self::Ended) {
            *self = Self::Running(future.into_future());
        }
    }
}

impl<F: IntoFuture, G> Future for Finally<F, G> {
    type Output = F::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context) -> Poll<F::Output> {
        // SAFETY: only a running future is pinned, and the code below never moves one.
        let Self { stage, armed } = unsafe { self.get_unchecked_mut() };
        let mut stage = guard(stage, |stage| {
            let _cleans_up_last = armed.take();
            *stage = Stage::Ended;
        });
        if let Stage::Given(_) = **stage {
            stage.start();
        }
        let Stage::Running(future) = &mut **stage else {
            panic!("a future was polled after it had ended")
        };
        // SAFETY: it lies in `self`, which is pinned and is `Unpin` only if the future is. It leaves
        // only by being dropped in place.
        let poll = unsafe { Pin::new_unchecked(future) }.poll(context);
        // Leaving the guard to the end of the scope would leak the output if the cleanup panicked.
        if poll.is_ready() {
            drop(stage)
        } else {
            _ = Guard::dismiss(stage)
        }
        poll
    }
}

//! Guards that clean up only after a panic, or only without one.

use std::thread::panicking;

use crate::{Guard, guard};

/// Creates a [`guard`] that runs `cleanup` only if it is dropped during a panic.
///
/// A panic that was already unwinding when the guard was created does not count. So a guard that is created
/// in a destructor during a panic never runs its cleanup, even if its own scope then panics. Use
/// [`try_fault`](crate::try_fault) to detect that second panic.
///
/// ```
/// let mut rows = vec![1, 2];
/// let mut draft = eh_inline::guard_on_unwind(&mut rows, |rows| rows.truncate(2));
/// draft.push(3);
/// drop(draft);
/// assert_eq!(rows, [1, 2, 3]);
/// ```
#[inline]
pub fn guard_on_unwind<T>(value: T, cleanup: impl FnOnce(T)) -> Guard<T, impl FnOnce(T)> {
    guard_if::<true, T>(value, cleanup)
}

/// Creates a [`guard`] that runs `cleanup` only if its scope ends without a panic. It is the exact opposite
/// of [`guard_on_unwind`].
///
/// Returning an `Err` from the scope is not a panic, so it counts as success.
///
/// A guard that is made in a destructor during a panic always cleans up, even if its own scope then panics.
/// To commit work in such a place, use [`try_finally_with`](crate::try_finally_with), which knows the outcome.
///
/// ```
/// let mut finished = 0;
/// drop(eh_inline::guard_on_success(&mut finished, |finished| *finished += 1));
/// assert_eq!(finished, 1);
/// ```
#[inline]
pub fn guard_on_success<T>(value: T, cleanup: impl FnOnce(T)) -> Guard<T, impl FnOnce(T)> {
    guard_if::<false, T>(value, cleanup)
}

#[inline]
fn guard_if<const UNWINDS: bool, T>(value: T, cleanup: impl FnOnce(T)) -> Guard<T, impl FnOnce(T)> {
    let was_unwinding = panicking();
    guard(value, move |value| {
        if (!was_unwinding && panicking()) == UNWINDS {
            cleanup(value);
        }
    })
}

/// Like [`defer!`](crate::defer), but runs the statements only after a panic. See [`guard_on_unwind`].
#[macro_export]
macro_rules! defer_on_unwind {
    ($($statements:tt)*) => {
        let _guard = $crate::guard_on_unwind((), |()| { $($statements)* });
    };
}

/// Like [`defer!`](crate::defer), but runs the statements only if there is no panic. See
/// [`guard_on_success`].
#[macro_export]
macro_rules! defer_on_success {
    ($($statements:tt)*) => {
        let _guard = $crate::guard_on_success((), |()| { $($statements)* });
    };
}

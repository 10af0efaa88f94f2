//! Guards that clean up only after a panic, or only without one.

use std::thread::panicking;

use crate::{Guard, guard};

/// A [`guard`] that cleans up only if it is dropped by a panic.
///
/// A panic that was already unwinding when the guard was made does not count, so it is right in a
/// destructor too. There it also cannot see a further panic, which [`try_fault`](crate::try_fault) can.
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

/// A [`guard`] that cleans up exactly when [`guard_on_unwind`] would not.
///
/// Leaving the scope with an `Err` is no panic, and so counts as success.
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

/// [`defer!`](crate::defer) for statements that run only after a panic, as with [`guard_on_unwind`].
#[macro_export]
macro_rules! defer_on_unwind {
    ($($statements:tt)*) => {
        let _guard = $crate::guard_on_unwind((), |()| { $($statements)* });
    };
}

/// [`defer!`](crate::defer) for statements that run only without a panic, as with [`guard_on_success`].
#[macro_export]
macro_rules! defer_on_success {
    ($($statements:tt)*) => {
        let _guard = $crate::guard_on_success((), |()| { $($statements)* });
    };
}

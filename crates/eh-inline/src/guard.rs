//! Cleanup at the end of a scope.

use core::fmt;
use core::ops::{Deref, DerefMut};

/// Creates a guard that holds `value` and passes it to `cleanup` when the guard is dropped, however the
/// scope ends.
///
/// The guard dereferences to the value. To cancel the cleanup, call [`Guard::dismiss`].
///
/// ```
/// use eh_inline::{Guard, guard};
///
/// let mut rows = vec![1, 2];
/// let mut draft = guard(&mut rows, |rows| rows.truncate(2));
/// draft.push(3);
/// if draft.is_sorted() {
///     Guard::dismiss(draft);
/// }
/// ```
///
/// A guard that is not bound to a variable runs its cleanup at once, so the compiler warns about it. `let _
/// = ...` has the same effect but gives no warning, so write `let _guard = ...`.
///
/// ```compile_fail
/// #![deny(unused_must_use)]
/// eh_inline::guard((), |()| println!("too soon"));
/// ```
#[inline]
pub const fn guard<T, F: FnOnce(T)>(value: T, cleanup: F) -> Guard<T, F> {
    Guard(Some((value, cleanup)))
}

/// Runs statements when the enclosing scope ends, whether normally, by an early return or by a panic. If a
/// scope has several `defer!`s, they run in reverse order.
///
/// The variables that the statements use stay borrowed until the scope ends. If you need to change one in
/// the meantime, use [`guard`] or [`try_finally`](crate::try_finally).
///
/// ```
/// let depth = std::cell::Cell::new(1);
/// {
///     eh_inline::defer! { depth.set(depth.get() - 1) }
///     depth.set(depth.get() + 1);
/// }
/// assert_eq!(depth.get(), 1);
/// ```
#[macro_export]
macro_rules! defer {
    ($($statements:tt)*) => {
        let _guard = $crate::guard((), |()| { $($statements)* });
    };
}

/// Holds a value and runs a cleanup on it when dropped. It is created by [`guard`], and dereferences to the
/// value.
#[must_use = "a guard that is not bound to a name cleans up at once"]
pub struct Guard<T, F: FnOnce(T)>(
    /// `None` only on the way out of `dismiss` and `drop`.
    Option<(T, F)>,
);

const IS_FULL: &str = "a guard holds its value until it ends";

impl<T, F: FnOnce(T)> Guard<T, F> {
    /// Cancels the cleanup and returns the value.
    ///
    /// Call it as `Guard::dismiss(guard)`. It is not a method, so that it cannot hide a method of the
    /// value.
    #[inline]
    #[expect(clippy::missing_panics_doc, reason = "no caller can see an empty guard")]
    pub fn dismiss(mut guard: Self) -> T {
        let (value, cleanup) = guard.0.take().expect(IS_FULL);
        // Its destructor may panic, which would leak a value that is already being returned.
        drop(cleanup);
        value
    }
}

impl<T, F: FnOnce(T)> Drop for Guard<T, F> {
    #[inline]
    fn drop(&mut self) {
        if let Some((value, cleanup)) = self.0.take() {
            cleanup(value);
        }
    }
}

impl<T, F: FnOnce(T)> Deref for Guard<T, F> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0.as_ref().expect(IS_FULL).0
    }
}

impl<T, F: FnOnce(T)> DerefMut for Guard<T, F> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0.as_mut().expect(IS_FULL).0
    }
}

impl<T: fmt::Debug, F: FnOnce(T)> fmt::Debug for Guard<T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Guard").field(&**self).finish()
    }
}

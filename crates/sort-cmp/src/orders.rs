//! The comparators that orders are built from.

use core::cmp::Ordering;
use core::fmt;
use core::marker::PhantomData;

use crate::key::Seal;
use crate::{Comparator, Key, Reversed};

/// Orders [`Key`]s from least to greatest.
#[inline]
pub const fn ascending<T: Key + ?Sized>() -> Ascending<T> {
    Ascending(PhantomData)
}

/// Orders [`Key`]s from greatest to least: exactly the reverse of [`ascending`], so NaN comes first.
#[inline]
pub const fn descending<T: Key + ?Sized>() -> Reversed<Ascending<T>> {
    Reversed::new(ascending())
}

/// Orders by a key that is computed from each element, in ascending order.
///
/// ```
/// let mut numbers = [-3i32, 1, -2];
/// sort_cmp::sort_unstable(&mut numbers, sort_cmp::by_key(|n: &i32| n.abs()));
/// assert_eq!(numbers, [1, -2, -3]);
/// ```
#[inline]
pub const fn by_key<T: ?Sized, K: Key, F: Fn(&T) -> K>(key: F) -> ByKey<T, F> {
    ByKey(key, PhantomData)
}

/// Orders by a key that is borrowed from each element, which std's `sort_by_key` cannot do.
///
/// A key borrowed from elsewhere goes to [`by_key`]: `by_key(|&row: &usize| names[row].as_str())`.
///
/// ```
/// let mut chords = ["Am7", "Cdim"].map(String::from);
/// sort_cmp::sort_unstable(&mut chords, sort_cmp::by_ref(|chord: &String| &chord[1..]));
/// assert_eq!(chords, ["Cdim", "Am7"]);
/// ```
#[inline]
pub const fn by_ref<T: ?Sized, K: Key + ?Sized, F: Fn(&T) -> &K>(key: F) -> ByRef<T, F> {
    ByRef(key, PhantomData)
}

/// Orders by any function. `by(Ord::cmp)` serves a type that is `Ord` but not a [`Key`].
#[inline]
pub const fn by<T: ?Sized, F: Fn(&T, &T) -> Ordering>(compare: F) -> By<T, F> {
    By(compare, PhantomData)
}

/// Naming the element type lets `reversed` and `then` infer it. No element is ever stored.
type Element<T> = PhantomData<fn(&T)>;

/// The comparator from [`ascending`].
#[must_use]
pub struct Ascending<T: ?Sized>(Element<T>);

/// The comparator from [`by_key`].
#[must_use]
pub struct ByKey<T: ?Sized, F>(F, Element<T>);

/// The comparator from [`by_ref`].
#[must_use]
pub struct ByRef<T: ?Sized, F>(F, Element<T>);

/// The comparator from [`by`].
#[must_use]
pub struct By<T: ?Sized, F>(F, Element<T>);

impl<T: Key + ?Sized> Comparator<T> for Ascending<T> {
    #[inline]
    fn compare(&self, a: &T, b: &T) -> Ordering {
        T::order(a, b, Seal)
    }
}

impl<T: ?Sized, K: Key, F: Fn(&T) -> K> Comparator<T> for ByKey<T, F> {
    #[inline]
    fn compare(&self, a: &T, b: &T) -> Ordering {
        K::order(&self.0(a), &self.0(b), Seal)
    }
}

impl<T: ?Sized, K: Key + ?Sized, F: Fn(&T) -> &K> Comparator<T> for ByRef<T, F> {
    #[inline]
    fn compare(&self, a: &T, b: &T) -> Ordering {
        K::order(self.0(a), self.0(b), Seal)
    }
}

impl<T: ?Sized, F: Fn(&T, &T) -> Ordering> Comparator<T> for By<T, F> {
    #[inline]
    fn compare(&self, a: &T, b: &T) -> Ordering {
        self.0(a, b)
    }
}

impl<T: Key + ?Sized> Default for Ascending<T> {
    fn default() -> Self {
        ascending()
    }
}

// Deriving these traits would demand them of `T` too.
impl<T: ?Sized> Clone for Ascending<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Ascending<T> {}

impl<T: ?Sized> fmt::Debug for Ascending<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Ascending")
    }
}

macro_rules! clone_copy_debug {
    ($($name:ident),+) => {$(
        impl<T: ?Sized, F: Clone> Clone for $name<T, F> {
            fn clone(&self) -> Self {
                Self(self.0.clone(), PhantomData)
            }
        }

        impl<T: ?Sized, F: Copy> Copy for $name<T, F> {}

        impl<T: ?Sized, F> fmt::Debug for $name<T, F> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )+};
}

clone_copy_debug!(ByKey, ByRef, By);

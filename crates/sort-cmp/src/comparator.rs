//! The trait, and the ways to combine comparators.

use core::cmp::Ordering;

/// A total order on `T`.
///
/// Build one with [`ascending`](crate::ascending), [`by_key`](crate::by_key) and their kin, or
/// implement it. References and boxes, of `dyn Comparator<T>` too, are comparators as well.
///
/// ```
/// use sort_cmp::{Comparator, by_key, by_ref};
///
/// let shortest_first = by_key(|word: &str| word.len()).then(by_ref(|word: &str| word));
/// assert!(shortest_first.compare("sus", "maj7").is_lt());
/// assert!(shortest_first.reversed().compare("dim", "aug").is_lt());
/// ```
pub trait Comparator<T: ?Sized> {
    /// Says where `a` goes relative to `b`: `Less` is before.
    fn compare(&self, a: &T, b: &T) -> Ordering;

    /// The opposite order.
    #[inline]
    fn reversed(self) -> Reversed<Self>
    where
        Self: Sized,
    {
        Reversed(self)
    }

    /// This order, with ties broken by `next`.
    #[inline]
    fn then<C: Comparator<T>>(self, next: C) -> Then<Self, C>
    where
        Self: Sized,
    {
        Then(self, next)
    }
}

/// The opposite of an order, from [`Comparator::reversed`].
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Reversed<C>(C);

impl<C> Reversed<C> {
    pub(crate) const fn new(order: C) -> Self {
        Self(order)
    }
}

impl<T: ?Sized, C: Comparator<T>> Comparator<T> for Reversed<C> {
    #[inline]
    fn compare(&self, a: &T, b: &T) -> Ordering {
        self.0.compare(b, a)
    }
}

/// One order with ties broken by another, from [`Comparator::then`].
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Then<A, B>(A, B);

impl<T: ?Sized, A: Comparator<T>, B: Comparator<T>> Comparator<T> for Then<A, B> {
    #[inline]
    fn compare(&self, a: &T, b: &T) -> Ordering {
        self.0.compare(a, b).then_with(|| self.1.compare(a, b))
    }
}

impl<T: ?Sized, C: Comparator<T> + ?Sized> Comparator<T> for &C {
    #[inline]
    fn compare(&self, a: &T, b: &T) -> Ordering {
        (**self).compare(a, b)
    }
}

#[cfg(feature = "alloc")]
impl<T: ?Sized, C: Comparator<T> + ?Sized> Comparator<T> for alloc::boxed::Box<C> {
    #[inline]
    fn compare(&self, a: &T, b: &T) -> Ordering {
        (**self).compare(a, b)
    }
}

//! The trait, and the ways to combine comparators.

use core::cmp::Ordering;

/// A total order on `T`.
///
/// Build one with [`ascending`](crate::ascending), [`by_key`](crate::by_key) and their kin, or
/// implement it. For an order chosen at run time, references, smart pointers, slices, arrays and
/// vectors of comparators are comparators too, as is `dyn Comparator<T>`.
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

/// Each order breaks the ties of those before it. With none, all elements are equal.
impl<T: ?Sized, C: Comparator<T>> Comparator<T> for [C] {
    #[inline]
    fn compare(&self, a: &T, b: &T) -> Ordering {
        let mut orderings = self.iter().map(|order| order.compare(a, b));
        orderings.find(|ordering| ordering.is_ne()).unwrap_or(Ordering::Equal)
    }
}

impl<T: ?Sized, C: Comparator<T>, const N: usize> Comparator<T> for [C; N] {
    #[inline]
    fn compare(&self, a: &T, b: &T) -> Ordering {
        self.as_slice().compare(a, b)
    }
}

#[cfg(feature = "alloc")]
impl<T: ?Sized, C: Comparator<T>> Comparator<T> for alloc::vec::Vec<C> {
    #[inline]
    fn compare(&self, a: &T, b: &T) -> Ordering {
        self.as_slice().compare(a, b)
    }
}

macro_rules! through_pointers {
    ($($pointer:ty),+) => {$(
        impl<T: ?Sized, C: Comparator<T> + ?Sized> Comparator<T> for $pointer {
            #[inline]
            fn compare(&self, a: &T, b: &T) -> Ordering {
                (**self).compare(a, b)
            }
        }
    )+};
}

through_pointers!(&C, &mut C);
#[cfg(feature = "alloc")]
through_pointers!(alloc::boxed::Box<C>, alloc::rc::Rc<C>);
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
through_pointers!(alloc::sync::Arc<C>);

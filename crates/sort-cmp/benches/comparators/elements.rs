//! What is sorted, and the struct comparators that sort it.

use std::cmp::Ordering;
use std::fmt::Debug;

use benches_common::Rng;
use sort_cmp::{Comparator, ascending, by_key};

pub(crate) trait Element: Copy + Debug + Default + PartialEq + 'static {
    const NAME: &str;

    fn random(rng: &mut Rng) -> Self;

    /// The order, written by hand.
    fn compare(a: &Self, b: &Self) -> Ordering;

    /// The same order, declared with this crate.
    fn declared_order() -> impl Comparator<Self>;
}

impl Element for i32 {
    const NAME: &str = "i32";

    fn random(rng: &mut Rng) -> Self {
        rng.i32(..)
    }

    fn compare(a: &Self, b: &Self) -> Ordering {
        a.cmp(b)
    }

    fn declared_order() -> impl Comparator<Self> {
        ascending()
    }
}

/// An element with no natural order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Reading {
    level: i32,
    sensor: u32,
}

impl Element for Reading {
    const NAME: &str = "struct";

    fn random(rng: &mut Rng) -> Self {
        // Equal levels make equal readings, so that unstable sorts have only one right answer.
        let level = rng.i32(..);
        Self { level, sensor: level.unsigned_abs() % 97 }
    }

    fn compare(a: &Self, b: &Self) -> Ordering {
        a.level.cmp(&b.level)
    }

    fn declared_order() -> impl Comparator<Self> {
        by_key(|reading: &Self| reading.level)
    }
}

/// The comparator that is meant to be free. Boxing it allocates nothing.
pub(crate) struct Unit;

impl<T: Element> Comparator<T> for Unit {
    fn compare(&self, a: &T, b: &T) -> Ordering {
        T::compare(a, b)
    }
}

/// A comparator with a field, so that boxing it allocates.
pub(crate) struct Stateful {
    descending: bool,
}

impl Stateful {
    pub(crate) fn new() -> Self {
        Self { descending: false }
    }
}

impl<T: Element> Comparator<T> for Stateful {
    fn compare(&self, a: &T, b: &T) -> Ordering {
        if self.descending { T::compare(b, a) } else { T::compare(a, b) }
    }
}

//! The work that every comparator is given.

use benches_common::{Input, Throughput, subject};

use crate::elements::Element;

/// Sorting the same array again and again would let the branch predictor learn it.
const POOL_ELEMENTS: usize = 1 << 16;
const TARGETS: usize = 256;

/// Many unsorted arrays of one length, end to end.
pub(crate) struct Arrays<T> {
    pool: Vec<T>,
    len: usize,
}

/// The array sorted last, and where the next one starts in the pool.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sorted<T> {
    items: Vec<T>,
    next: usize,
}

pub(crate) fn arrays<T: Element>(len: usize) -> Input<Arrays<T>, Sorted<T>> {
    Input::new(format_args!("{} x {len}", T::NAME), move |rng| Arrays {
        pool: (0..POOL_ELEMENTS).map(|_| T::random(rng)).collect(),
        len,
    })
    .throughput(Throughput::Elements(len as u64))
}

/// A call copies the pool's next array and sorts it.
pub(crate) fn each_array<T: Element>(
    sort: impl Fn(&mut [T]),
) -> impl Fn(&mut Sorted<T>, &Arrays<T>) {
    move |sorted, arrays| {
        sorted.items.clear();
        sorted.items.extend_from_slice(&arrays.pool[sorted.next..][..arrays.len]);
        sorted.next = (sorted.next + arrays.len) % POOL_ELEMENTS;
        subject(|| sort(&mut sorted.items));
    }
}

/// A sorted array, and values to look for in it.
pub(crate) struct Lookups<T> {
    items: Vec<T>,
    targets: Vec<T>,
}

pub(crate) fn lookups<T: Element>(len: usize) -> Input<Lookups<T>, usize> {
    Input::new(format_args!("{TARGETS} searches of {} x {len}", T::NAME), move |rng| {
        let mut items = Vec::from_iter((0..len).map(|_| T::random(rng)));
        items.sort_unstable_by(T::compare);
        let targets = (0..TARGETS).map(|_| items[rng.usize(..len)]).collect();
        Lookups { items, targets }
    })
    .throughput(Throughput::Elements(TARGETS as u64))
}

/// A call looks for all the targets, and sums their positions.
pub(crate) fn each_target<T: Element>(
    search: impl Fn(&[T], &T) -> usize,
) -> impl Fn(&Lookups<T>) -> usize {
    move |Lookups { items, targets }| {
        subject(|| targets.iter().map(|target| search(items, target)).sum())
    }
}

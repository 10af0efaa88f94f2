//! The stable sort: rank the elements by their prefixes, and then move them.

mod argsort;
mod gather;
mod passes;
mod ranking;
mod scratch;
mod words;

use core::fmt;

pub use argsort::argsort;
pub(crate) use passes::sort_first_run;
use passes::{MIN_TO_RANK, Passes, insertion_sort, sort_by_comparing};
use scratch::{Parts, Scratch};

use crate::Comparator;
use crate::mode::Mode;
use crate::prefix::Prefix;

/// Fewer elements than this do not repay an allocation, nor ranking with no prefix.
const MIN_TO_ALLOCATE: usize = 21;

/// Sorts a slice in O(n log n) time. The sort is stable: equal elements keep their order.
///
/// It may allocate as much scratch memory as a [`Sorter`] does, and frees it before it returns. To sort
/// many slices, keep a `Sorter`, which reuses that memory.
///
/// ```
/// let mut chords = ["Dm", "G", "Am", "C"];
/// sort_cmp::sort(&mut chords, sort_cmp::by_key(|chord: &&str| chord.len()));
/// assert_eq!(chords, ["G", "C", "Dm", "Am"]);
/// ```
///
/// # Panics
///
/// May panic if the comparator is not a total order. After any panic, including one in the comparator,
/// the slice still holds every element exactly once.
#[inline]
pub fn sort<T>(items: &mut [T], comparator: impl Comparator<T>) {
    if comparator.sort_numbers(items, 0..items.len(), Mode::PLAIN) {
        return;
    }
    let is_for_std = items.len() < MIN_TO_ALLOCATE || is_opaque(items, &comparator);
    if !is_for_std {
        match sort_first_run(items, &comparator) {
            run if run == items.len() => return,
            // std merges the rest into a long run, which ranking would have to take apart.
            run if run > items.len() / 2 => {}
            _ => return rank_and_move(Scratch::new().parts_for(items), items, &comparator),
        }
    }
    items.sort_by(|a, b| comparator.compare(a, b));
}

/// A stable sort that keeps its scratch memory from one call to the next.
///
/// The scratch memory is as large as the slice, plus 16 bytes for each element. With any comparator, a
/// sorter allocates only when a slice has more elements or more bytes than any earlier one, or when its
/// elements need an alignment above 16 bytes that the memory does not yet have.
///
/// Two kinds of slice are sorted in place, so they neither use the scratch memory nor make it grow:
/// those with fewer than eight elements, and those of 32- or 64-bit numbers that are sorted by
/// [`ascending`](crate::ascending) or [`descending`](crate::descending).
///
/// ```
/// use sort_cmp::{Sorter, by_key};
///
/// let mut sorter = Sorter::new();
/// let mut bars = [[("G", 3), ("C", 1)], [("F", 4), ("Am", 2)]];
/// for bar in &mut bars {
///     sorter.sort(bar, by_key(|&(_, beat): &(&str, u8)| beat));
/// }
/// assert_eq!(bars, [[("C", 1), ("G", 3)], [("Am", 2), ("F", 4)]]);
/// ```
#[derive(Default)]
pub struct Sorter {
    scratch: Scratch,
}

impl Sorter {
    /// Creates a sorter. It allocates nothing until a sort needs memory.
    #[must_use]
    pub const fn new() -> Self {
        Self { scratch: Scratch::new() }
    }

    /// Sorts a slice stably, with the same result as [`sort`], using this sorter's scratch memory.
    ///
    /// # Panics
    ///
    /// Panics in the same cases as [`sort`]. The sorter can still be used afterwards.
    #[inline]
    pub fn sort<T>(&mut self, items: &mut [T], comparator: impl Comparator<T>) {
        let len = items.len();
        if size_of::<T>() == 0 || comparator.sort_numbers(items, 0..len, Mode::PLAIN) {
            return;
        }
        if len < MIN_TO_RANK {
            return insertion_sort(items, &comparator);
        }
        // Even a slice that turns out not to need it warms the sorter for the next.
        let parts = self.scratch.parts_for(items);
        let is_opaque = is_opaque(items, &comparator);
        if is_opaque && len < MIN_TO_ALLOCATE {
            insertion_sort(items, &comparator);
        } else if sort_first_run(items, &comparator) < len {
            if is_opaque {
                sort_by_comparing(items, &comparator, parts.words, parts.room);
            } else {
                rank_and_move(parts, items, &comparator);
            }
        }
    }
}

/// A clone starts with no scratch memory, like a new sorter.
impl Clone for Sorter {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl fmt::Debug for Sorter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sorter").finish_non_exhaustive()
    }
}

fn rank_and_move<T>(parts: Parts, items: &mut [T], comparator: &impl Comparator<T>) {
    Passes { comparator, spare: parts.spare, room: parts.room }.sort(items, parts.words, 0);
}

fn is_opaque<T>(items: &[T], comparator: &impl Comparator<T>) -> bool {
    size_of::<T>() == 0 || Prefix::of(&items[0], 0, comparator).is_opaque()
}

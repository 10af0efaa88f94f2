//! The sorts on many threads. Each gives a part of the slice to the serial sort on every thread. The
//! unstable one makes the parts by selection, and the stable one merges them afterwards.

mod merging;

use crate::mode::Mode;
use crate::sorter::sort_first_run;
use crate::{Comparator, sort, sort_unstable};

/// A shorter part does not repay waking a thread.
const MIN_PART: usize = if cfg!(miri) { 8 } else { 1 << 13 };

/// Sorts a slice stably on the current rayon thread pool, with the same result as [`sort`]. It needs
/// the `rayon` feature.
///
/// Each thread sorts one part of the slice, and the parts are then merged. Sorting the parts takes as
/// much memory as `sort` does, and merging them takes enough for a copy of the slice. A slice of fewer
/// than 16,384 elements is sorted on the calling thread.
///
/// ```
/// let mut notes = Vec::from_iter((0..100_000).map(|at| (at % 12, at)));
/// sort_cmp::par_sort(&mut notes, sort_cmp::by_key(|note: &(u32, u32)| note.0));
/// assert!(notes.is_sorted());
/// ```
///
/// # Panics
///
/// Panics in the same cases as [`sort`].
pub fn par_sort<T: Send>(items: &mut [T], comparator: impl Comparator<T> + Sync) {
    let parts = parts_for(items);
    if parts < 2 {
        return sort(items, &comparator);
    }
    // Bare numbers that tie cannot be told apart, or are kept in order anyway.
    if comparator.sort_numbers(&mut [], 0..0, Mode::PLAIN) {
        return select_and_sort(items, &comparator, parts);
    }
    if sort_first_run(items, &comparator) < items.len() {
        // Entering the pool once spares waking this thread after each step.
        rayon::scope(|_| sort_and_merge(items, &comparator, parts));
    }
}

/// Like [`sort_unstable`], but runs on the current rayon thread pool. It needs the `rayon` feature.
///
/// The order of equal elements may differ from the one that `sort_unstable` gives, and may depend on
/// the number of threads. The function itself allocates nothing. A slice of fewer than 16,384 elements
/// is sorted on the calling thread.
///
/// ```
/// let mut samples = Vec::from_iter((0..100_000).map(|at| f64::from(at).sin()));
/// sort_cmp::par_sort_unstable(&mut samples, sort_cmp::ascending());
/// assert!(samples.is_sorted());
/// ```
///
/// # Panics
///
/// Panics in the same cases as [`sort_unstable`].
pub fn par_sort_unstable<T: Send>(items: &mut [T], comparator: impl Comparator<T> + Sync) {
    select_and_sort(items, &comparator, parts_for(items));
}

fn parts_for<T>(items: &[T]) -> usize {
    match items.len() / MIN_PART {
        // Asking for the number of threads would start them.
        0 | 1 => 1,
        _ if size_of::<T>() == 0 => 1,
        most => most.min(rayon::current_num_threads()),
    }
}

fn select_and_sort<T: Send>(
    items: &mut [T],
    comparator: &(impl Comparator<T> + Sync),
    parts: usize,
) {
    if parts < 2 {
        return sort_unstable(items, comparator);
    }
    let middle = items.len() / parts * (parts / 2);
    if !comparator.sort_numbers(items, middle..middle + 1, Mode::PLAIN) {
        // std's selection would shuffle a slice that is in order.
        if sort_first_run(items, comparator) == items.len() {
            return;
        }
        items.select_nth_unstable_by(middle, |a, b| comparator.compare(a, b));
    }
    let (low, high) = items.split_at_mut(middle);
    rayon::join(
        || select_and_sort(low, comparator, parts / 2),
        || select_and_sort(high, comparator, parts - parts / 2),
    );
}

fn sort_and_merge<T: Send>(
    items: &mut [T],
    comparator: &(impl Comparator<T> + Sync),
    parts: usize,
) {
    if parts < 2 {
        return sort(items, comparator);
    }
    let middle = items.len() / parts * (parts / 2);
    let (low, high) = items.split_at_mut(middle);
    rayon::join(
        || sort_and_merge(low, comparator, parts / 2),
        || sort_and_merge(high, comparator, parts - parts / 2),
    );
    merging::merge_runs(items, middle, comparator, parts);
}

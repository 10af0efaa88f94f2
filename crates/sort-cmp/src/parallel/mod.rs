//! The sorts on many threads. Each cuts the slice into a range of the order for each thread, and
//! leaves the ranges to the serial sort.

mod distribution;

use rayon::prelude::*;

use crate::mode::Mode;
use crate::sorter::sort_first_run;
use crate::{Comparator, sort, sort_unstable};

/// A shorter range does not repay waking a thread.
const MIN_PART: usize = if cfg!(miri) { 8 } else { 1 << 13 };

/// [`sort`] on the threads of the current rayon pool. It gives the same result.
///
/// Beside what `sort` takes, it may allocate a copy of the slice and a byte for each element. A slice
/// of fewer than 16,384 elements is sorted on the calling thread.
///
/// ```
/// let mut notes = Vec::from_iter((0..100_000).map(|at| (at % 12, at)));
/// sort_cmp::par_sort(&mut notes, sort_cmp::by_key(|note: &(u32, u32)| note.0));
/// assert!(notes.is_sorted());
/// ```
///
/// # Panics
///
/// As [`sort`].
pub fn par_sort<T: Send + Sync>(items: &mut [T], comparator: impl Comparator<T> + Sync) {
    let parts = parts_for(items).min(distribution::MAX_PARTS);
    if parts < 2 {
        return sort(items, &comparator);
    }
    // Bare numbers that tie cannot be told apart, or are kept in order anyway.
    if comparator.sort_numbers(&mut [], 0..0, Mode::PLAIN) {
        return sort_in_parts(items, &comparator, parts);
    }
    if sort_first_run(items, &comparator) < items.len() {
        let ranges = distribution::distribute(items, &comparator, parts);
        ranges.into_par_iter().for_each(|range| sort(range, &comparator));
    }
}

/// [`sort_unstable`] on the threads of the current rayon pool.
///
/// It allocates nothing itself. A slice of fewer than 16,384 elements is sorted on the calling thread.
///
/// ```
/// let mut samples = Vec::from_iter((0..100_000).map(|at| f64::from(at).sin()));
/// sort_cmp::par_sort_unstable(&mut samples, sort_cmp::ascending());
/// assert!(samples.is_sorted());
/// ```
///
/// # Panics
///
/// As [`sort_unstable`].
pub fn par_sort_unstable<T: Send>(items: &mut [T], comparator: impl Comparator<T> + Sync) {
    sort_in_parts(items, &comparator, parts_for(items));
}

fn parts_for<T>(items: &[T]) -> usize {
    match items.len() / MIN_PART {
        // Asking for the number of threads would start them.
        0 | 1 => 1,
        _ if size_of::<T>() == 0 => 1,
        most => most.min(rayon::current_num_threads()),
    }
}

fn sort_in_parts<T: Send>(items: &mut [T], comparator: &(impl Comparator<T> + Sync), parts: usize) {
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
        || sort_in_parts(low, comparator, parts / 2),
        || sort_in_parts(high, comparator, parts - parts / 2),
    );
}

//! Searches in a slice that a comparator has sorted.

use core::cmp::Ordering;
use core::ops::Range;

use crate::mode::Mode;
use crate::{Comparator, Keyed};

/// Returns `true` if `items` is sorted by `comparator`. Neighbours may be equal.
#[inline]
#[must_use]
pub fn is_sorted<T>(items: &[T], comparator: impl Comparator<T>) -> bool {
    items.is_sorted_by(|a, b| comparator.compare(a, b).is_le())
}

/// Searches a sorted slice, and returns the index of the first element that compares equal to `target`.
///
/// `items` must be sorted by `comparator`. Unlike std's `binary_search`, this always finds the first of
/// several matches.
///
/// ```
/// use sort_cmp::{binary_search, descending};
///
/// assert_eq!(binary_search(&[7, 3, 3, 1], &3, descending()), Ok(1));
/// assert_eq!(binary_search(&[7, 3, 3, 1], &2, descending()), Err(3));
/// ```
///
/// # Errors
///
/// If no element matches, returns `Err` with the index at which inserting `target` would keep the slice
/// sorted.
#[inline]
pub fn binary_search<T>(
    items: &[T],
    target: &T,
    comparator: impl Comparator<T>,
) -> Result<usize, usize> {
    first_equal(items, |item| comparator.compare(item, target))
}

/// Returns the index of the first element that does not sort before `target`, or the slice's length if
/// there is none.
///
/// If `items` is not sorted by `comparator`, the result is some meaningless index in `0..=items.len()`.
#[inline]
#[must_use]
pub fn lower_bound<T>(items: &[T], target: &T, comparator: impl Comparator<T>) -> usize {
    items.partition_point(|item| comparator.compare(item, target).is_lt())
}

/// Returns the index of the first element that sorts after `target`, or the slice's length if there is
/// none.
///
/// If `items` is not sorted by `comparator`, the result is some meaningless index in `0..=items.len()`.
#[inline]
#[must_use]
pub fn upper_bound<T>(items: &[T], target: &T, comparator: impl Comparator<T>) -> usize {
    items.partition_point(|item| comparator.compare(item, target).is_le())
}

/// Returns the range of indices whose elements compare equal to `target`, in a slice that is sorted by
/// `comparator`.
///
/// The range runs from [`lower_bound`] to [`upper_bound`], so it is empty if no element matches.
///
/// ```
/// use sort_cmp::{ascending, equal_range};
///
/// assert_eq!(equal_range(&[1, 3, 3, 7], &3, ascending()), 1..3);
/// assert_eq!(equal_range(&[1, 3, 3, 7], &5, ascending()), 3..3);
/// ```
#[inline]
#[must_use]
pub fn equal_range<T>(items: &[T], target: &T, comparator: impl Comparator<T>) -> Range<usize> {
    all_equal(items, |item| comparator.compare(item, target))
}

/// Like [`binary_search`], but takes a key instead of a whole element.
///
/// It compares `key` with the comparator's first key, and ignores any tie-breakers added with `then`.
/// [`Keyed`] says which comparators can be used.
///
/// ```
/// use sort_cmp::{binary_search_by_key, by_ref};
///
/// let tunings = [("Drop D", 1), ("Open G", 2)];
/// let by_name = by_ref(|tuning: &(&str, u8)| tuning.0);
/// assert_eq!(binary_search_by_key(&tunings, "Open G", by_name), Ok(1));
/// ```
///
/// # Errors
///
/// If no element has that key, returns `Err` with the index at which inserting one would keep the slice
/// sorted.
#[inline]
pub fn binary_search_by_key<T, C: Keyed<T>>(
    items: &[T],
    key: &C::Key,
    comparator: C,
) -> Result<usize, usize> {
    first_equal(items, |item| comparator.compare_to_key(item, key, Mode::PLAIN))
}

/// Like [`lower_bound`], but compares only the comparator's [first key](Keyed) with `key`.
#[inline]
#[must_use]
pub fn lower_bound_by_key<T, C: Keyed<T>>(items: &[T], key: &C::Key, comparator: C) -> usize {
    items.partition_point(|item| comparator.compare_to_key(item, key, Mode::PLAIN).is_lt())
}

/// Like [`upper_bound`], but compares only the comparator's [first key](Keyed) with `key`.
#[inline]
#[must_use]
pub fn upper_bound_by_key<T, C: Keyed<T>>(items: &[T], key: &C::Key, comparator: C) -> usize {
    items.partition_point(|item| comparator.compare_to_key(item, key, Mode::PLAIN).is_le())
}

/// Like [`equal_range`], but compares only the comparator's [first key](Keyed) with `key`.
#[inline]
#[must_use]
pub fn equal_range_by_key<T, C: Keyed<T>>(
    items: &[T],
    key: &C::Key,
    comparator: C,
) -> Range<usize> {
    all_equal(items, |item| comparator.compare_to_key(item, key, Mode::PLAIN))
}

#[inline]
fn first_equal<T>(items: &[T], to_target: impl Fn(&T) -> Ordering) -> Result<usize, usize> {
    let start = items.partition_point(|item| to_target(item).is_lt());
    if items.get(start).is_some_and(|item| to_target(item).is_eq()) {
        Ok(start)
    } else {
        Err(start)
    }
}

#[inline]
fn all_equal<T>(items: &[T], to_target: impl Fn(&T) -> Ordering) -> Range<usize> {
    let start = items.partition_point(|item| to_target(item).is_lt());
    start..start + items[start..].partition_point(|item| to_target(item).is_le())
}

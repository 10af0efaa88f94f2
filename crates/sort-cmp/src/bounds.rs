//! Searches in a slice that a comparator has sorted.

use core::cmp::Ordering;
use core::ops::Range;

use crate::mode::Mode;
use crate::{Comparator, Keyed};

/// Whether no element goes before the previous one.
#[inline]
#[must_use]
pub fn is_sorted<T>(items: &[T], comparator: impl Comparator<T>) -> bool {
    items.is_sorted_by(|a, b| comparator.compare(a, b).is_le())
}

/// The position of the first element that equals `target`.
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
/// If there is none. The error is where `target` could be inserted to keep the order.
#[inline]
pub fn binary_search<T>(
    items: &[T],
    target: &T,
    comparator: impl Comparator<T>,
) -> Result<usize, usize> {
    first_equal(items, |item| comparator.compare(item, target))
}

/// The first position whose element does not go before `target`, or the length if there is none.
///
/// If `items` is not sorted by `comparator`, the position is in range but means nothing.
#[inline]
#[must_use]
pub fn lower_bound<T>(items: &[T], target: &T, comparator: impl Comparator<T>) -> usize {
    items.partition_point(|item| comparator.compare(item, target).is_lt())
}

/// The first position whose element goes after `target`, or the length if there is none.
///
/// If `items` is not sorted by `comparator`, the position is in range but means nothing.
#[inline]
#[must_use]
pub fn upper_bound<T>(items: &[T], target: &T, comparator: impl Comparator<T>) -> usize {
    items.partition_point(|item| comparator.compare(item, target).is_le())
}

/// The positions whose elements equal `target`: from [`lower_bound`] to [`upper_bound`].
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

/// [`binary_search`] for the comparator's first key, with no whole element to search for.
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
/// If no element has that key. The error is where one could be inserted to keep the order.
#[inline]
pub fn binary_search_by_key<T, C: Keyed<T>>(
    items: &[T],
    key: &C::Key,
    comparator: C,
) -> Result<usize, usize> {
    first_equal(items, |item| comparator.compare_to_key(item, key, Mode::PLAIN))
}

/// [`lower_bound`] for the comparator's first key.
#[inline]
#[must_use]
pub fn lower_bound_by_key<T, C: Keyed<T>>(items: &[T], key: &C::Key, comparator: C) -> usize {
    items.partition_point(|item| comparator.compare_to_key(item, key, Mode::PLAIN).is_lt())
}

/// [`upper_bound`] for the comparator's first key.
#[inline]
#[must_use]
pub fn upper_bound_by_key<T, C: Keyed<T>>(items: &[T], key: &C::Key, comparator: C) -> usize {
    items.partition_point(|item| comparator.compare_to_key(item, key, Mode::PLAIN).is_le())
}

/// [`equal_range`] for the comparator's first key.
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

//! Binary searches in a slice that a comparator has sorted.

use core::ops::Range;

use crate::Comparator;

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
    let start = lower_bound(items, target, &comparator);
    start..start + upper_bound(&items[start..], target, &comparator)
}

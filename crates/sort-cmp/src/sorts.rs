//! Sorting a slice with a comparator.

use crate::Comparator;

/// Sorts without allocating, in O(n log n) time. Equal elements may change places.
///
/// # Panics
///
/// May panic if the comparator is not a total order. After any panic, every element is still there.
///
/// ```
/// let mut frets = [3, 0, 2];
/// sort_cmp::sort_unstable(&mut frets, sort_cmp::descending());
/// assert_eq!(frets, [3, 2, 0]);
/// ```
#[inline]
pub fn sort_unstable<T>(items: &mut [T], comparator: impl Comparator<T>) {
    items.sort_unstable_by(|a, b| comparator.compare(a, b));
}

/// Sorts in O(n log n) time, keeping equal elements in their order. May allocate.
///
/// # Panics
///
/// May panic if the comparator is not a total order. After any panic, every element is still there.
///
/// ```
/// let mut chords = ["Dm", "G", "Am", "C"];
/// sort_cmp::sort(&mut chords, sort_cmp::by_key(|chord: &&str| chord.len()));
/// assert_eq!(chords, ["G", "C", "Dm", "Am"]);
/// ```
#[cfg(feature = "alloc")]
#[inline]
pub fn sort<T>(items: &mut [T], comparator: impl Comparator<T>) {
    items.sort_by(|a, b| comparator.compare(a, b));
}

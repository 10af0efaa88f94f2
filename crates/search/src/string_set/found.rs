//! Matches, and the iterator over them.

use std::iter::FusedIterator;
use std::ops::Range;

use super::StringSet;

/// Where a needle was found, and which. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Match {
    start: usize,
    end: usize,
    needle: usize,
}

impl Match {
    #[inline]
    pub(super) fn new(range: Range<usize>, needle: usize) -> Self {
        Self { start: range.start, end: range.end, needle }
    }

    /// The offset of the first byte.
    #[inline]
    #[must_use]
    pub const fn start(&self) -> usize {
        self.start
    }

    /// The offset after the last byte.
    #[inline]
    #[must_use]
    pub const fn end(&self) -> usize {
        self.end
    }

    /// `start()..end()`, for slicing the text.
    #[inline]
    #[must_use]
    pub const fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    /// The needle's position in the list that the set was built from.
    #[inline]
    #[must_use]
    pub const fn needle(&self) -> usize {
        self.needle
    }
}

/// The matches in a text, from [`StringSet::find_iter`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct FindIter<'s, 't> {
    set: &'s StringSet,
    text: &'t [u8],
    start: usize,
}

impl<'s, 't> FindIter<'s, 't> {
    #[inline]
    pub(super) fn new(set: &'s StringSet, text: &'t [u8]) -> Self {
        Self { set, text, start: 0 }
    }

    /// Makes the next search start no earlier than `offset`. It never moves back.
    #[inline]
    pub fn skip_to(&mut self, offset: usize) {
        self.start = self.start.max(offset);
    }
}

impl Iterator for FindIter<'_, '_> {
    type Item = Match;

    #[inline]
    fn next(&mut self) -> Option<Match> {
        let found = self.set.search(self.text, self.start);
        self.start = found.map_or(self.text.len(), |found| found.end);
        found
    }
}

impl FusedIterator for FindIter<'_, '_> {}

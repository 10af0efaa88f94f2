//! Matches, and the iterator over them.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;

use super::{Cursor, Edges, StringSet};

/// The position of a match in the text, and the needle that matched. A match is never empty.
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

    /// The same match in a text that has `offset` more bytes before it.
    #[inline]
    pub(super) fn shifted(self, offset: usize) -> Self {
        Self::new(offset + self.start..offset + self.end, self.needle)
    }

    /// Returns the offset of the match's first byte.
    #[inline]
    #[must_use]
    pub const fn start(&self) -> usize {
        self.start
    }

    /// Returns the offset just past the match's last byte.
    #[inline]
    #[must_use]
    pub const fn end(&self) -> usize {
        self.end
    }

    /// Returns `start()..end()`, which you can use to slice the text.
    #[inline]
    #[must_use]
    pub const fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    /// Returns the index of the matching needle in the list that the set was built from.
    #[inline]
    #[must_use]
    pub const fn needle(&self) -> usize {
        self.needle
    }
}

/// An iterator over the matches in a text, from [`StringSet::find_iter`].
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct FindIter<'s, 't> {
    set: &'s StringSet,
    text: &'t [u8],
    start: usize,
    edges: Edges,
    cursor: Option<Cursor>,
}

impl<'s, 't> FindIter<'s, 't> {
    #[inline]
    pub(super) fn new(set: &'s StringSet, text: &'t [u8], edges: Edges) -> Self {
        Self { set, text, start: 0, edges, cursor: None }
    }

    /// Makes the next search start at or after `offset`. The iterator never moves backwards.
    #[inline]
    pub fn skip_to(&mut self, offset: usize) {
        self.start = self.start.max(offset);
    }
}

impl Iterator for FindIter<'_, '_> {
    type Item = Match;

    #[inline]
    fn next(&mut self) -> Option<Match> {
        let found = self.set.search(self.text, self.start, self.edges, &mut self.cursor);
        self.start = found.map_or(self.text.len(), |found| found.end);
        found
    }
}

impl FusedIterator for FindIter<'_, '_> {}

impl fmt::Debug for FindIter<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { set, text, start, .. } = self;
        f.debug_struct("FindIter")
            .field("set", set)
            .field("text", text)
            .field("start", start)
            .finish()
    }
}

//! Iterators over the members of a set, and over all sets.

use core::iter::FusedIterator;
use core::ops::Range;

use crate::{PitchClass, PitchClassSet};

/// An iterator over the members of a set, from [`PitchClassSet::iter`] and
/// [`PitchClassSet::normal_order`]. It goes up from its first member, wrapping from 11 to 0.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct PitchClasses {
    start: PitchClass,
    /// The members that are left, counted from `start`.
    left: PitchClassSet,
}

impl PitchClasses {
    #[inline]
    pub(super) const fn starting_at(start: PitchClass, set: PitchClassSet) -> Self {
        Self { start, left: set.mode(start) }
    }

    #[inline]
    fn remove(&mut self, bit: u32) -> Option<PitchClass> {
        let class = PitchClass::new(bit as u8)?;
        self.left = self.left.without(class);
        Some(self.start + class)
    }
}

impl Iterator for PitchClasses {
    type Item = PitchClass;

    #[inline]
    fn next(&mut self) -> Option<PitchClass> {
        self.remove(self.left.bits().trailing_zeros())
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left.len(), Some(self.left.len()))
    }
}

impl DoubleEndedIterator for PitchClasses {
    #[inline]
    fn next_back(&mut self) -> Option<PitchClass> {
        self.remove(self.left.bits().checked_ilog2()?)
    }
}

impl ExactSizeIterator for PitchClasses {}
impl FusedIterator for PitchClasses {}

/// An iterator over all 4,096 sets in ascending order, from [`PitchClassSet::all`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct AllSets(pub(super) Range<u16>);

impl Iterator for AllSets {
    type Item = PitchClassSet;

    #[inline]
    fn next(&mut self) -> Option<PitchClassSet> {
        self.0.next().map(PitchClassSet)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl DoubleEndedIterator for AllSets {
    #[inline]
    fn next_back(&mut self) -> Option<PitchClassSet> {
        self.0.next_back().map(PitchClassSet)
    }
}

impl ExactSizeIterator for AllSets {}
impl FusedIterator for AllSets {}

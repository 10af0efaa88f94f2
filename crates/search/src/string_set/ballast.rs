//! Works round a quadratic step in building an automaton.

use std::cmp::Reverse;

use super::{Match, Needles};

/// An extra first pattern that keeps building linear: the longest needle, and then filler.
///
/// aho-corasick moves its matching states to the front, in time of their number squared over the
/// number of other states before them. Needles such as `k0` to `k99999` make almost no others, and
/// the filler supplies some. Wherever this pattern matches, that needle is the true match.
#[derive(Clone, Copy)]
pub(super) struct Ballast {
    needle: usize,
}

impl Ballast {
    pub(super) fn new(needles: &Needles) -> Option<Self> {
        let longest = (0..needles.len()).min_by_key(|&needle| Reverse(needles.get(needle).len()));
        longest.map(|needle| Self { needle })
    }

    pub(super) fn pattern(self, needles: &Needles) -> Vec<u8> {
        let mut pattern = needles.get(self.needle).to_vec();
        // Neither is ever in folded text. Differing from the first byte keeps the pattern from
        // overlapping itself, which would have `find_iter` read the same filler again and again.
        let filler = if pattern[0] == 0xFF { 0xFE } else { 0xFF };
        pattern.resize(pattern.len() + needles.all_bytes().len() / 64 + 1, filler);
        pattern
    }

    /// What a match of the pattern at `start` stands for.
    pub(super) fn true_match(self, start: usize, needles: &Needles) -> Match {
        Match::new(start..start + needles.get(self.needle).len(), self.needle)
    }
}

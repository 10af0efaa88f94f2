//! Finds the stable order of a slice without moving it.
//!
//! Each element has a *word*: its index in the low bits, and above that as much of its prefix as
//! fits. Sorting the words as numbers is stable, since ties go by index. Words that tie on their
//! prefix bits are ranked again by the bits that follow, or at last by comparing their elements.

use super::words::sort_by_prefixes;
use crate::Comparator;
use crate::prefix::Prefix;

/// Fewer ties than this are quicker to compare than to rank again.
const RANK_TIES_FROM: usize = 8;

/// Elements that agree on this many bits are compared, which bounds the time and the stack.
const MAX_SKIPPED: u32 = 1024;

/// Holds each index of a slice exactly once, whatever its comparator did. `gather` relies on that:
/// words are only ever sorted, or changed above their index bits.
pub(super) struct Ranking<'a> {
    words: &'a [u64],
    index_mask: u64,
}

impl<'a> Ranking<'a> {
    /// There must be at least two `items`, and twice as many words of `scratch`.
    pub(super) fn of<T>(
        items: &[T],
        comparator: &impl Comparator<T>,
        scratch: &'a mut [u64],
    ) -> Self {
        let (words, spare) = scratch[..2 * items.len()].split_at_mut(items.len());
        (0..).zip(&mut *words).for_each(|(index, word)| *word = index);
        let index_bits = (items.len() - 1).ilog2() + 1;
        let ranker = Ranker { items, comparator, index_bits };
        ranker.rank(words, spare, 0);
        let ranking = Self { words, index_mask: ranker.index_mask() };
        debug_assert!(ranking.has_each_index_once(spare));
        ranking
    }

    fn has_each_index_once(&self, seen: &mut [u64]) -> bool {
        seen.fill(0);
        self.indices().all(|index| core::mem::replace(&mut seen[index], 1) == 0)
    }

    pub(super) fn indices(&self) -> impl ExactSizeIterator<Item = usize> {
        let mask = self.index_mask;
        self.words.iter().map(move |word| (word & mask) as usize)
    }
}

struct Ranker<'a, T, C> {
    items: &'a [T],
    comparator: &'a C,
    index_bits: u32,
}

/// What holds for some prefixes taken together.
struct Survey {
    goes_on: bool,
    is_cut_short: bool,
}

impl<T, C: Comparator<T>> Ranker<'_, T, C> {
    fn index_mask(&self) -> u64 {
        (1 << self.index_bits) - 1
    }

    #[inline(always)]
    fn item(&self, word: u64) -> &T {
        &self.items[(word & self.index_mask()) as usize]
    }

    /// Ranks `words`, which are in the order of their indices and tie on `skipped` bits.
    fn rank(&self, words: &mut [u64], spare: &mut [u64], skipped: u32) {
        let prefixes = &mut spare[..words.len()];
        // With a constant 0, the places of most keys' bits are known to the compiler.
        let survey = if skipped == 0 {
            self.survey(words, prefixes, 0)
        } else {
            self.survey(words, prefixes, skipped)
        };
        let left_out = sort_by_prefixes(words, prefixes, self.index_bits);
        let has_more_bits = left_out > 0 || survey.goes_on;
        if !has_more_bits && !survey.is_cut_short {
            return;
        }
        let skipped = skipped + 64 - left_out;
        for ties in words.chunk_by_mut(|a, b| (a ^ b) >> self.index_bits == 0) {
            if has_more_bits && ties.len() >= RANK_TIES_FROM && skipped < MAX_SKIPPED {
                self.rank(ties, spare, skipped);
            } else if ties.len() > 1 {
                self.rank_by_comparing(ties);
            }
        }
    }

    #[inline(always)]
    fn survey(&self, words: &[u64], prefixes: &mut [u64], skipped: u32) -> Survey {
        let mut survey = Survey { goes_on: false, is_cut_short: false };
        for (&word, bits) in words.iter().zip(prefixes) {
            let prefix = Prefix::of(self.item(word), skipped, self.comparator);
            *bits = prefix.bits();
            survey.goes_on |= prefix.goes_on();
            survey.is_cut_short |= prefix.is_cut_short();
        }
        survey
    }

    fn rank_by_comparing(&self, words: &mut [u64]) {
        let compare = |a: &u64, b: &u64| self.comparator.compare(self.item(*a), self.item(*b));
        if words.is_sorted_by(|a, b| compare(a, b).is_le()) {
            return;
        }
        // Breaking ties as it goes would hide equal elements from std's sort, which is quick on them.
        words.sort_unstable_by(compare);
        words.chunk_by_mut(|a, b| compare(a, b).is_eq()).for_each(<[u64]>::sort_unstable);
    }
}

//! Decides which offsets of a match to probe, and which needles share a bucket.

use std::array;

use crate::string_set::Needles;
use crate::string_set::probe::BUCKETS;

/// Only this many leading bytes of a match are considered.
const WINDOW: usize = 32;

pub(super) struct Fingerprints {
    /// For each needle, and each offset that every match reaches, the bytes that can be there.
    possible: Vec<Vec<Vec<u8>>>,
    /// Those offsets, the most telling first.
    offsets: Vec<usize>,
}

impl Fingerprints {
    pub(super) fn new(needles: &Needles) -> Self {
        let len = needles.min_match_len().min(WINDOW);
        let mut possible =
            Vec::from_iter((0..needles.len()).map(|index| needles.possible_bytes(index, len)));
        let mut counts = [0; 256];
        for bytes in possible.iter_mut().flatten() {
            bytes.sort_unstable();
            bytes.dedup();
            bytes.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
        }

        // The needles are the only sample of the text's language that there is.
        let commonness = |&byte: &u8| counts[usize::from(byte)] + needles.len() * prior(byte);
        let mut offsets = Vec::from_iter(0..len);
        offsets.sort_by_cached_key(|&offset| {
            possible.iter().flat_map(|needle| &needle[offset]).map(commonness).sum::<usize>()
        });
        Self { possible, offsets }
    }

    pub(super) fn needle_count(&self) -> usize {
        self.possible.len()
    }

    /// How many offsets are worth probing: those where no needle starts a multi-byte character.
    pub(super) fn telling_offsets(&self) -> usize {
        let is_telling = |&&offset: &&usize| {
            self.possible.iter().all(|needle| !needle[offset].iter().all(|&byte| is_lead(byte)))
        };
        self.offsets.iter().take_while(is_telling).count()
    }

    /// The `N` most telling offsets. They repeat if the shortest match has fewer.
    pub(super) fn rarest_offsets<const N: usize>(&self) -> [usize; N] {
        array::from_fn(|rank| self.offsets[rank % self.offsets.len()])
    }

    pub(super) fn bytes(&self, needle: usize, offset: usize) -> &[u8] {
        &self.possible[needle][offset]
    }

    /// Each needle's bucket. Needles with like bytes at `offsets` go together, so that a bucket lets
    /// few other combinations through.
    pub(super) fn buckets(&self, offsets: &[usize]) -> impl Iterator<Item = (usize, usize)> {
        let count = self.needle_count();
        let mut needles = Vec::from_iter(0..count);
        needles.sort_by_cached_key(|&needle| {
            Vec::from_iter(offsets.iter().map(|&at| self.bytes(needle, at)))
        });
        needles
            .into_iter()
            .enumerate()
            .map(move |(place, needle)| (needle, place * BUCKETS / count))
    }
}

/// How common a byte is in text, beyond what the needles show.
fn prior(byte: u8) -> usize {
    match byte {
        // A whole script shares one or two of these: half of Russian text is 0xD0 or 0xD1.
        _ if is_lead(byte) => 8,
        b' ' | 0 => 4,
        b'a'..=b'z' => 1,
        _ => 0,
    }
}

fn is_lead(byte: u8) -> bool {
    (0xC2..=0xF4).contains(&byte)
}

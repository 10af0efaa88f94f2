//! Finds where two texts first differ, eight bytes at a time.

use core::cmp::Ordering;

use crate::prefix::first_word;

/// Two texts that are alike before `at`. There they differ, or one ends.
pub(super) struct Mismatch {
    pub(super) at: usize,
    /// The order of the texts byte by byte.
    pub(super) ordering: Ordering,
}

impl Mismatch {
    #[inline(always)]
    pub(super) fn of<const IGNORES_CASE: bool>(a: &[u8], b: &[u8]) -> Self {
        let (len, mut at) = (a.len().min(b.len()), 0);
        loop {
            let [ours, theirs] = [a, b].map(|text| first_word(&text[at..]));
            let [ours, theirs] =
                if IGNORES_CASE { [ours, theirs].map(lowercase) } else { [ours, theirs] };
            if ours != theirs || at + 8 >= len {
                // The words are padded with zeros, so their order is right even beyond one's end.
                let at = len.min(at + (ours ^ theirs).leading_zeros() as usize / 8);
                return Self { at, ordering: (ours, a.len()).cmp(&(theirs, b.len())) };
            }
            at += 8;
        }
    }
}

/// Makes each of eight bytes ASCII lower case.
#[inline(always)]
pub(super) fn lowercase(word: u64) -> u64 {
    let each = |byte: u8| u64::from_ne_bytes([byte; 8]);
    // Adding to the low seven bits carries into the eighth exactly if they are at least `bound`.
    let at_least = |bound: u8| (word & each(0x7F)) + each(0x80 - bound);
    let is_upper = at_least(b'A') & !at_least(b'Z' + 1) & !word & each(0x80);
    word | is_upper >> 2
}

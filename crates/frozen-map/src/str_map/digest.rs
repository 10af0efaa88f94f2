//! Reads a string key a word at a time, to compare it and to hash it.

use std::hint::select_unpredictable;

use crate::layout::seed;

/// Keys up to this long are wholly held in their [`Ends`].
pub(super) const INLINE_LEN: usize = 16;

/// The least length that [`Ends::of_words`] takes.
pub(super) const WORDS_FROM: usize = 4;

/// The fraction of pi, as constants with no pattern.
const NOISE: [u64; 2] = [0x243F_6A88_85A3_08D3, 0x1319_8A2E_0370_7344];

/// Two words from a key. With the length, they tell apart all keys up to [`INLINE_LEN`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Ends(u64, u64);

impl Ends {
    #[inline(always)]
    pub(super) fn of(key: &[u8], ignores_case: bool) -> Self {
        let ends = match key.len() {
            1..=INLINE_LEN => Self::of_short(key),
            0 => Self(0, 0),
            len => Self::at(key, 0, len - 8),
        };
        ends.folded(ignores_case)
    }

    /// For 4 to 16 bytes. Four overlapping reads cover them with no branch on the length.
    #[inline(always)]
    pub(super) fn of_words(key: &[u8]) -> Self {
        let half = key.len().min(8);
        Self(first_and_last_four(&key[..half]), first_and_last_four(&key[key.len() - half..]))
    }

    /// For 1 to 16 bytes. It does the work for both shorter and longer keys, to spare a branch.
    #[inline(always)]
    pub(super) fn of_short(key: &[u8]) -> Self {
        let len = key.len();
        let few = u64::from(key[0]) | u64::from(key[len / 2]) << 8 | u64::from(key[len - 1]) << 16;
        let Self(first, second) =
            Self::of_words(select_unpredictable(len >= WORDS_FROM, key, &[0; 4]));
        Self(select_unpredictable(len >= WORDS_FROM, first, few), second)
    }

    #[inline(always)]
    fn at(key: &[u8], first: usize, second: usize) -> Self {
        Self(u64::from_le_bytes(chunk(key, first)), u64::from_le_bytes(chunk(key, second)))
    }

    #[inline(always)]
    fn sixteen(key: &[u8], start: usize) -> Self {
        Self::at(&chunk::<16>(key, start), 0, 8)
    }

    #[inline(always)]
    fn folded(self, ignores_case: bool) -> Self {
        if ignores_case { Self(lowercase(self.0), lowercase(self.1)) } else { self }
    }

    #[inline(always)]
    fn mix(self, state: u64) -> u64 {
        folded_multiply(self.0 ^ NOISE[0], self.1 ^ state)
    }
}

/// How the keys of one map are hashed.
#[derive(Clone, Copy)]
pub(super) struct Hashing {
    seed: u64,
    /// Whether a long key's middle is hashed too. Many sets differ in their ends and lengths alone.
    pub(super) reads_middle: bool,
}

impl Hashing {
    pub(super) fn new(attempt: u64, reads_middle: bool) -> Self {
        Self { seed: (NOISE[1] ^ seed(attempt)) | 1, reads_middle }
    }

    #[inline(always)]
    pub(super) fn hash(self, key: &[u8], ends: Ends, ignores_case: bool) -> u64 {
        // Multiplying by the seed keeps a difference in length from cancelling one in the bytes.
        let mut state = self.seed.wrapping_mul(key.len() as u64 + 1);
        if key.len() > INLINE_LEN && self.reads_middle {
            state = hash_middle(key, state, ignores_case);
        }
        ends.mix(state)
    }
}

/// Keys up to this long are wholly held in their [`Ends`] and their [`middle`].
const MIDDLE_LEN: usize = 48;

/// The 16 bytes after a long key's first word and those before its last. They may overlap.
#[inline(always)]
fn middle(key: &[u8], ignores_case: bool) -> [Ends; 2] {
    let last = key.len() - 16;
    let step = last.min(8);
    [
        Ends::sixteen(key, step).folded(ignores_case),
        Ends::sixteen(key, last - step).folded(ignores_case),
    ]
}

#[inline(always)]
fn hash_middle(key: &[u8], state: u64, ignores_case: bool) -> u64 {
    let [first, second] = middle(key, ignores_case);
    let mut state = first.mix(state) ^ second.mix(state.rotate_left(32));
    let mut start = MIDDLE_LEN / 2;
    while start + MIDDLE_LEN / 2 < key.len() {
        state = Ends::sixteen(key, start).folded(ignores_case).mix(state);
        start += 16;
    }
    state
}

/// Whether `stored` starts with the long `key`, given that their [`Ends`] are equal.
#[inline(always)]
pub(super) fn have_same_middle(stored: &[u8], key: &[u8], ignores_case: bool) -> bool {
    let stored = &stored[..key.len()];
    match key.len() {
        ..=MIDDLE_LEN => middle(stored, ignores_case) == middle(key, ignores_case),
        _ if ignores_case => stored.eq_ignore_ascii_case(key),
        _ => stored == key,
    }
}

/// Mixes two words, so that every bit of either can change the middle bits of the result.
#[inline(always)]
fn folded_multiply(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
fn first_and_last_four(bytes: &[u8]) -> u64 {
    let [first, last] = [chunk(bytes, 0), chunk(bytes, bytes.len() - 4)];
    u64::from(u32::from_le_bytes(first)) | u64::from(u32::from_le_bytes(last)) << 32
}

#[inline(always)]
fn chunk<const N: usize>(key: &[u8], at: usize) -> [u8; N] {
    *key[at..].first_chunk().expect("a read stays inside its key")
}

/// Lowers the ASCII capitals among eight bytes.
#[inline(always)]
fn lowercase(word: u64) -> u64 {
    const EACH: u64 = u64::MAX / 0xFF;
    // Adding to seven bits carries into the eighth exactly from a threshold up, and no further.
    let at_least = |threshold: u8| (word & (0x7F * EACH)) + (0x80 - u64::from(threshold)) * EACH;
    let capitals = at_least(b'A') & !at_least(b'Z' + 1) & !word & (0x80 * EACH);
    word | capitals >> 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_is_lowered_as_std_does_whatever_its_neighbour() {
        for pair in 0..=u16::MAX {
            let bytes = (u64::from(pair) * 0x0001_0001_0001_0001).to_le_bytes();
            let lowered = lowercase(u64::from_le_bytes(bytes)).to_le_bytes();
            assert_eq!(lowered, bytes.map(|byte| byte.to_ascii_lowercase()));
        }
    }
}

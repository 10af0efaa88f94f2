//! Compares the first eight bytes of a needle at once. For most needles that is all there is.

use crate::simd::leading_word;
use crate::string_set::{Case, Needles};

const WORD: usize = size_of::<u64>();

/// ASCII letters differ from their other case in this bit alone.
const CASE_BIT: u8 = 0x20;

#[derive(Clone)]
pub(super) struct Head {
    pub(super) needle: usize,
    pub(super) len: usize,
    /// Whether a text that is long enough and passes [`Self::admits`] is sure to match.
    pub(super) is_whole: bool,
    /// The bits of the text that matter, and what they must be.
    mask: u64,
    bits: u64,
}

impl Head {
    pub(super) fn new(needles: &Needles, needle: usize) -> Self {
        let bytes = needles.get(needle);
        let mask_of = |byte: &u8| match needles.case() {
            Case::AsciiInsensitive if byte.is_ascii_alphabetic() => !CASE_BIT,
            Case::Sensitive | Case::AsciiInsensitive => u8::MAX,
            // Spellings differ in length, so no byte has a fixed place.
            #[cfg(feature = "unicode")]
            Case::UnicodeInsensitive => 0,
        };
        let mask = leading_word(&Vec::from_iter(bytes.iter().take(WORD).map(mask_of)));
        let is_whole = mask != 0 && bytes.len() <= WORD;
        Self { needle, len: bytes.len(), is_whole, mask, bits: leading_word(bytes) & mask }
    }

    /// Whether a text with this [`leading_word`] can match.
    #[inline(always)]
    pub(super) fn admits(&self, word: u64) -> bool {
        word & self.mask == self.bits
    }
}

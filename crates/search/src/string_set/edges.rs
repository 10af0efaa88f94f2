//! Where a match may start and end.

use std::ops::Range;

use super::unit::{Unit, next_boundary};

/// Each allows less than the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Edges {
    #[default]
    Anywhere,
    /// Not inside a character.
    Characters,
    /// Nor beside a part of a word.
    Words,
}

impl Edges {
    #[inline(always)]
    pub(super) fn allow(self, text: &[u8], range: &Range<usize>) -> bool {
        self.allow_end(text, range.end) && self.allow_start(text, range.start)
    }

    #[inline(always)]
    pub(super) fn allow_start(self, text: &[u8], start: usize) -> bool {
        self == Self::Anywhere || self.allow_beside(Unit::last(&text[..start]), text, start)
    }

    #[inline(always)]
    pub(super) fn allow_end(self, text: &[u8], end: usize) -> bool {
        self == Self::Anywhere || self.allow_beside(Unit::first(&text[end..]), text, end)
    }

    fn allow_beside(self, outside: Option<(Unit, usize)>, text: &[u8], edge: usize) -> bool {
        match outside {
            Some((Unit::Char(it), _)) => self != Self::Words || !continues_a_word(it),
            _ => next_boundary(text, edge) == edge,
        }
    }
}

#[inline]
fn continues_a_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || is_part_of_a_letter(character)
}

/// The common marks that combine with a letter, but that Unicode does not call alphabetic.
fn is_part_of_a_letter(character: char) -> bool {
    match u32::from(character) {
        // Accents, as in decomposed text.
        0x0300..=0x036F | 0x1AB0..=0x1AFF | 0x1DC0..=0x1DFF | 0xFE20..=0xFE2F => true,
        // The scripts from Devanagari to Malayalam keep their nukta and virama in the same places.
        code @ 0x0900..=0x0D7F => matches!(code % 0x80, 0x3C | 0x4D),
        // The viramas of Sinhala, Myanmar and Khmer.
        0x0DCA | 0x1039 | 0x103A | 0x17D2 => true,
        // Hebrew accents, Thai and Lao tones, and the voicing of kana.
        0x0591..=0x05AF | 0x0E47..=0x0E4E | 0x0EC8..=0x0ECB | 0x3099 | 0x309A => true,
        _ => false,
    }
}

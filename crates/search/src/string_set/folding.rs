//! Unicode simple case folding, for the characters that the needles hold.
//!
//! Text is read as *units*: a character where the bytes are valid UTF-8, and a single byte where
//! they are not. A unit folds to the lowest character that it equals, written in UTF-8. A stray byte
//! is written as a surrogate code point, which no character can be. Like UTF-8, the folded form
//! therefore never matches from the middle of a unit.

use std::collections::BTreeMap;
use std::ops::Deref;

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

/// Latin, Greek and Cyrillic lie below this, and are folded by one table read.
const DIRECT: usize = 0x800;

#[derive(Clone, Default)]
pub(super) struct Folding {
    /// What each character below its length folds to.
    direct: Vec<char>,
    /// The higher characters that fold to another.
    sparse: BTreeMap<char, char>,
    /// For each folded character of a needle, all that fold to it.
    variants: BTreeMap<char, Box<[char]>>,
}

#[derive(Clone, Copy)]
enum Unit {
    Char(char),
    Stray(u8),
}

/// The bytes of a unit.
#[derive(Clone, Copy)]
pub(super) struct Encoded {
    bytes: [u8; 4],
    len: usize,
}

impl Folding {
    /// Learns the characters of `needle`, and appends its folded form to `folded`.
    pub(super) fn add_needle(&mut self, mut needle: &[u8], folded: &mut Vec<u8>) {
        while let Some((unit, len)) = Unit::first(needle) {
            if let Unit::Char(character) = unit {
                self.learn(character);
            }
            folded.extend_from_slice(&self.fold(unit));
            needle = &needle[len..];
        }
    }

    fn learn(&mut self, character: char) {
        if self.variants.contains_key(&self.fold_char(character)) {
            return;
        }
        let mut class = ClassUnicode::new([ClassUnicodeRange::new(character, character)]);
        class.case_fold_simple();
        let variants: Box<[char]> =
            class.iter().flat_map(|range| range.start()..=range.end()).collect();
        let lowest = variants[0];
        for &variant in &variants[1..] {
            if (variant as usize) < DIRECT {
                self.direct.extend(('\0'..=variant).skip(self.direct.len()));
                self.direct[variant as usize] = lowest;
            } else {
                self.sparse.insert(variant, lowest);
            }
        }
        self.variants.insert(lowest, variants);
    }

    /// A character that equals none in the needles stays itself, and so still equals none.
    #[inline]
    fn fold_char(&self, character: char) -> char {
        let index = character as usize;
        let folded =
            if index < DIRECT { self.direct.get(index) } else { self.sparse.get(&character) };
        folded.copied().unwrap_or(character)
    }

    #[inline]
    fn fold(&self, unit: Unit) -> Encoded {
        match unit {
            Unit::Char(character) => Encoded::of(self.fold_char(character)),
            Unit::Stray(byte) => {
                Encoded { bytes: [0xED, 0xB0 | byte >> 6, 0x80 | byte & 0x3F, 0], len: 3 }
            }
        }
    }

    /// The folded units of `text` from its start, each with its length in the text.
    #[inline]
    pub(super) fn forwards(&self, mut text: &[u8]) -> impl Iterator<Item = (Encoded, usize)> {
        std::iter::from_fn(move || {
            let (unit, len) = Unit::first(text)?;
            text = &text[len..];
            Some((self.fold(unit), len))
        })
    }

    /// The folded units of `text` from its end, each with its length in the text.
    pub(super) fn backwards(&self, mut text: &[u8]) -> impl Iterator<Item = (Encoded, usize)> {
        std::iter::from_fn(move || {
            let (unit, len) = Unit::last(text)?;
            text = &text[..text.len() - len];
            Some((self.fold(unit), len))
        })
    }

    /// Where the match of a folded needle that starts at `start` ends, if there is one.
    pub(super) fn match_end(&self, mut needle: &[u8], text: &[u8], start: usize) -> Option<usize> {
        let mut end = Some(start).filter(|&start| next_boundary(text, start) == start)?;
        for (folded, len) in self.forwards(&text[start..]) {
            let (expected, rest) = needle.split_at_checked(folded.len)?;
            if !expected.iter().eq(&*folded) {
                return None;
            }
            (needle, end) = (rest, end + len);
            if needle.is_empty() {
                return Some(end);
            }
        }
        None
    }

    /// The fewest and the most bytes that a match of a folded needle can span.
    pub(super) fn match_lens(&self, needle: &[u8]) -> (usize, usize) {
        // Higher characters are never shorter, so the spellings are in order of length.
        let lens = self
            .spellings(needle)
            .map(|spellings| (spellings[0].len, spellings[spellings.len() - 1].len));
        lens.fold((0, 0), |(min, max), (least, most)| (min + least, max + most))
    }

    /// The bytes that a match of a folded needle can have at each of its first `len` offsets.
    ///
    /// Spellings differ in length, so a unit can start at several offsets. Tracking those, and not
    /// whole spellings of the needle, keeps this from growing exponentially.
    pub(super) fn possible_bytes(&self, needle: &[u8], len: usize) -> Vec<Vec<u8>> {
        let mut possible = vec![Vec::new(); len];
        let mut starts = vec![0];
        for spellings in self.spellings(needle).take(len) {
            let mut ends = Vec::new();
            for (&start, spelling) in
                starts.iter().flat_map(|start| spellings.iter().map(move |s| (start, s)))
            {
                possible[start..]
                    .iter_mut()
                    .zip(&**spelling)
                    .for_each(|(bytes, &byte)| bytes.push(byte));
                ends.push(start + spelling.len);
            }
            ends.retain(|&end| end < len);
            ends.sort_unstable();
            ends.dedup();
            starts = ends;
        }
        possible
    }

    /// For each unit of a folded needle, the ways that a text can spell it.
    fn spellings(&self, mut needle: &[u8]) -> impl Iterator<Item = Vec<Encoded>> {
        std::iter::from_fn(move || match Unit::first(needle)? {
            (Unit::Char(character), len) => {
                needle = &needle[len..];
                Some(self.variants[&character].iter().copied().map(Encoded::of).collect())
            }
            (Unit::Stray(_), _) => {
                let byte = needle[1] << 6 | needle[2] & 0x3F;
                needle = &needle[3..];
                Some(vec![Encoded { bytes: [byte, 0, 0, 0], len: 1 }])
            }
        })
    }
}

/// `offset`, or the end of the character that it falls inside.
#[inline]
pub(super) fn next_boundary(text: &[u8], offset: usize) -> usize {
    if !text.get(offset).is_some_and(is_continuation) {
        return offset;
    }
    let starts = offset.saturating_sub(3)..offset;
    let ends = starts.filter_map(|start| Some(start + Unit::first(&text[start..])?.1));
    ends.fold(offset, usize::max)
}

#[inline]
fn is_continuation(byte: &u8) -> bool {
    byte & 0xC0 == 0x80
}

impl Unit {
    #[inline]
    fn first(text: &[u8]) -> Option<(Self, usize)> {
        let &lead = text.first()?;
        if lead.is_ascii() {
            return Some((Self::Char(lead.into()), 1));
        }
        let len = lead.leading_ones() as usize;
        let decode = || {
            let rest =
                text.get(1..len).filter(|rest| len <= 4 && rest.iter().all(is_continuation))?;
            let bits = rest.iter().fold(u32::from(lead) & 0x7F >> len, |bits, byte| {
                bits << 6 | u32::from(byte & 0x3F)
            });
            // A longer form than the character needs is not valid.
            char::from_u32(bits).filter(|character| len > 1 && character.len_utf8() == len)
        };
        Some(decode().map_or((Self::Stray(lead), 1), |character| (Self::Char(character), len)))
    }

    fn last(text: &[u8]) -> Option<(Self, usize)> {
        let whole =
            |len: usize| Self::first(&text[text.len() - len..]).filter(|unit| unit.1 == len);
        (1..=text.len().min(4)).rev().find_map(whole)
    }
}

impl Encoded {
    #[inline]
    fn of(character: char) -> Self {
        let mut bytes = [0; 4];
        let len = character.encode_utf8(&mut bytes).len();
        Self { bytes, len }
    }
}

impl Deref for Encoded {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

impl IntoIterator for Encoded {
    type Item = u8;
    type IntoIter = std::iter::Take<std::array::IntoIter<u8, 4>>;

    fn into_iter(self) -> Self::IntoIter {
        self.bytes.into_iter().take(self.len)
    }
}

//! Reads any bytes as *units*: a character where they are valid UTF-8, and a single byte where not.

use std::ops::Deref;

#[derive(Clone, Copy)]
pub(super) enum Unit {
    Char(char),
    Stray(u8),
}

/// The bytes of a unit.
#[derive(Clone, Copy)]
pub(crate) struct Encoded {
    pub(super) bytes: [u8; 4],
    pub(super) len: usize,
}

/// `offset`, or the end of the character that it falls inside.
#[inline]
pub(crate) fn next_boundary(text: &[u8], offset: usize) -> usize {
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
    pub(super) fn first(text: &[u8]) -> Option<(Self, usize)> {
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

    pub(super) fn last(text: &[u8]) -> Option<(Self, usize)> {
        let whole =
            |len: usize| Self::first(&text[text.len() - len..]).filter(|unit| unit.1 == len);
        (1..=text.len().min(4)).rev().find_map(whole)
    }
}

impl Encoded {
    #[inline]
    pub(super) fn of(character: char) -> Self {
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

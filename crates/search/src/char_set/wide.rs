//! The members that take several bytes, and which byte of each is searched for.

use std::fmt;
use std::ops::Range;

use crate::ByteSet;

/// Within a script, letters share their first byte, so last bytes raise fewer false alarms. There
/// are only 64 of those, though, and beyond this many the first bytes' hint of a script says more.
const MOST_LAST_BYTES: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Anchor {
    FirstByte,
    LastByte,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct WideChars {
    anchor: Anchor,
    /// Bit `i` of `bits` stands for the code point `first + i`.
    first: u32,
    bits: Box<[u64]>,
}

impl WideChars {
    /// Also returns the members' anchor bytes.
    pub(super) fn new(members: &[char]) -> (Self, ByteSet) {
        let code_points = || members.iter().map(|&member| u32::from(member));
        let first = code_points().min().unwrap_or(0);
        let words = code_points().max().map_or(0, |last| (last - first) / 64 + 1);
        let mut bits: Box<[u64]> = vec![0; words as usize].into();
        for index in code_points().map(|code_point| code_point - first) {
            bits[index as usize / 64] |= 1 << (index % 64);
        }

        let anchors =
            |anchor: Anchor| ByteSet::from_iter(members.iter().map(|&member| anchor.of(member)));
        let few_last_bytes = anchors(Anchor::LastByte).len() <= MOST_LAST_BYTES;
        let anchor = if few_last_bytes { Anchor::LastByte } else { Anchor::FirstByte };
        (Self { anchor, first, bits }, anchors(anchor))
    }

    pub(super) fn anchor(&self) -> Anchor {
        self.anchor
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.bits.is_empty()
    }

    #[inline]
    pub(super) fn contains(&self, character: char) -> bool {
        let index = u32::from(character).wrapping_sub(self.first);
        self.bits.get(index as usize / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    pub(super) fn members(&self) -> impl DoubleEndedIterator<Item = char> + Clone {
        let code_points = self.first..self.first + 64 * self.bits.len() as u32;
        code_points.filter_map(char::from_u32).filter(|&character| self.contains(character))
    }

    #[inline]
    pub(super) fn member_at(&self, text: &str, anchor: usize) -> Option<Range<usize>> {
        let (start, character) = match self.anchor {
            Anchor::FirstByte => (anchor, text.get(anchor..)?.chars().next()?),
            Anchor::LastByte => text.get(..anchor + 1)?.char_indices().next_back()?,
        };
        self.contains(character).then(|| start..start + character.len_utf8())
    }
}

impl Anchor {
    fn of(self, character: char) -> u8 {
        let mut bytes = [0; 4];
        let len = character.encode_utf8(&mut bytes).len();
        match self {
            Self::FirstByte => bytes[0],
            Self::LastByte => bytes[len - 1],
        }
    }
}

impl fmt::Display for Anchor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::FirstByte => "first byte",
            Self::LastByte => "last byte",
        })
    }
}

//! Ways to test a whole vector of bytes for membership. Each constructor declines a set that its
//! test cannot express exactly.

use crate::simd::Simd;

pub(super) trait Classifier: Copy {
    /// True in the lanes that hold members.
    fn classify<S: Simd>(&self, simd: S, bytes: S::Vector) -> S::Comparison;
}

/// ASCII members whose low nibbles all differ: a byte is one if it is the entry at its own nibble.
#[derive(Clone, Copy)]
pub(super) struct OneShuffle([u8; 16]);

impl OneShuffle {
    /// No ASCII byte equals this, and the other bytes look up 0.
    const VACANT: u8 = 0x80;

    pub(super) const fn new(table: &[bool; 256]) -> Option<Self> {
        let mut entries = [Self::VACANT; 16];
        let mut byte = 0;
        while byte < 256 {
            if table[byte] {
                if byte >= 128 || entries[byte % 16] != Self::VACANT {
                    return None;
                }
                entries[byte % 16] = byte as u8;
            }
            byte += 1;
        }
        Some(Self(entries))
    }
}

impl Classifier for OneShuffle {
    #[inline(always)]
    fn classify<S: Simd>(&self, simd: S, bytes: S::Vector) -> S::Comparison {
        simd.equal(simd.look_up(&self.0, bytes), bytes)
    }
}

/// Consecutive members. They may wrap from 255 to 0, as the complement of a range does.
#[derive(Clone, Copy)]
pub(super) struct Range {
    first: u8,
    last_less_first: u8,
}

impl Range {
    pub(super) const fn new(table: &[bool; 256]) -> Option<Self> {
        let (mut first, mut runs, mut members) = (0, 0, 0);
        let mut byte = 0;
        while byte < 256 {
            if table[byte] {
                members += 1;
                if !table[(byte + 255) % 256] {
                    (first, runs) = (byte as u8, runs + 1);
                }
            }
            byte += 1;
        }
        if members == 0 || runs > 1 {
            return None;
        }
        Some(Self { first, last_less_first: (members - 1) as u8 })
    }
}

impl Classifier for Range {
    #[inline(always)]
    fn classify<S: Simd>(&self, simd: S, bytes: S::Vector) -> S::Comparison {
        let distances = simd.wrapping_sub(bytes, simd.splat(self.first));
        simd.at_most(distances, simd.splat(self.last_less_first))
    }
}

/// Any ASCII members: the low nibble picks a row of eight bits, and the high nibble one of those.
#[derive(Clone, Copy)]
pub(super) struct AsciiBitmap([u8; 16]);

impl AsciiBitmap {
    pub(super) const fn new(table: &[bool; 256]) -> Option<Self> {
        let FullBitmap([ascii, others]) = FullBitmap::new(table);
        if u128::from_ne_bytes(others) == 0 { Some(Self(ascii)) } else { None }
    }
}

impl Classifier for AsciiBitmap {
    #[inline(always)]
    fn classify<S: Simd>(&self, simd: S, bytes: S::Vector) -> S::Comparison {
        has_own_bit(simd, simd.look_up(&self.0, bytes), bytes)
    }
}

/// Any members: one [`AsciiBitmap`] for the bytes below 128, and one for the rest.
#[derive(Clone, Copy)]
pub(super) struct FullBitmap([[u8; 16]; 2]);

impl FullBitmap {
    pub(super) const fn new(table: &[bool; 256]) -> Self {
        let mut rows = [[0; 16]; 2];
        let mut byte = 0;
        while byte < 256 {
            rows[byte / 128][byte % 16] |= (table[byte] as u8) << (byte / 16 % 8);
            byte += 1;
        }
        Self(rows)
    }
}

impl Classifier for FullBitmap {
    #[inline(always)]
    fn classify<S: Simd>(&self, simd: S, bytes: S::Vector) -> S::Comparison {
        let ascii = simd.look_up(&self.0[0], bytes);
        let others = simd.look_up(&self.0[1], simd.xor(bytes, simd.splat(0x80)));
        has_own_bit(simd, simd.or(ascii, others), bytes)
    }
}

#[inline(always)]
fn has_own_bit<S: Simd>(simd: S, rows: S::Vector, bytes: S::Vector) -> S::Comparison {
    const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
    let bits = simd.look_up(&BITS, simd.high_nibbles(bytes));
    simd.equal(simd.and(rows, bits), bits)
}

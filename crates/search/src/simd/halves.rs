//! Short text for instruction sets that have no masked load: its two ends fill a vector's halves.

use super::{MIN_LOAD, chunk};

#[inline(always)]
pub(super) fn ends(text: &[u8]) -> [[u8; MIN_LOAD]; 2] {
    [*chunk(text, 0), *chunk(text, text.len() - MIN_LOAD)]
}

/// Puts the bits of a mask of the [`ends`] back at their offsets. The ends may overlap.
#[inline(always)]
pub(super) fn spread(mask: u64, len: usize) -> u64 {
    mask & 0xFFFF | mask >> MIN_LOAD << (len - MIN_LOAD)
}

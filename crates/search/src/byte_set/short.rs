//! Classifies text that is too short for a vector.
//!
//! A loop that stops at the first hit mispredicts its exit whenever lengths vary, as those of words
//! do. Overlapping reads cover a whole range of lengths with no such branch.

use super::ByteSet;
use super::blocks::Block;
use crate::simd::{MIN_LOAD, chunk};

/// Text shorter than this cannot be loaded into a vector.
pub(super) const SHORT: usize = MIN_LOAD;

/// How many leading bytes [`first`] tries one by one, which is cheapest for a hit that comes early.
const HEAD: usize = 4;

/// The first hit in text that is [`SHORT`].
#[inline(always)]
pub(super) fn first<const MEMBER: bool>(set: &ByteSet, text: &[u8]) -> Option<usize> {
    for at in 0..HEAD {
        if set.contains(*text.get(at)?) == MEMBER {
            return Some(at);
        }
    }
    if text.len() == HEAD { None } else { block::<MEMBER>(set, text).first() }
}

/// All the hits in text that is [`SHORT`].
#[inline(always)]
pub(super) fn block<const MEMBER: bool>(set: &ByteSet, text: &[u8]) -> Block {
    let hit = |at: usize| u64::from(set.contains(text[at]) == MEMBER) << at;
    let hits = match text.len() {
        0 => 0,
        len @ 1..4 => hit(0) | hit(len / 2) | hit(len - 1),
        4..=8 => up_to_eight::<MEMBER>(set, text),
        _ => up_to_sixteen::<MEMBER>(set, text),
    };
    Block { start: 0, hits }
}

#[inline(always)]
fn up_to_eight<const MEMBER: bool>(set: &ByteSet, text: &[u8]) -> u64 {
    let four = |start: usize| {
        let bytes = chunk::<4>(text, start).iter().rev();
        bytes.fold(0, |hits, &byte| hits * 2 + u64::from(set.contains(byte) == MEMBER)) << start
    };
    four(0) | four(text.len() - 4)
}

#[inline(never)]
fn up_to_sixteen<const MEMBER: bool>(set: &ByteSet, text: &[u8]) -> u64 {
    let last = text.len() - 8;
    up_to_eight::<MEMBER>(set, &text[..8]) | up_to_eight::<MEMBER>(set, &text[last..]) << last
}

//! A minimal perfect hash, by hashing and displacing (Pagh, 1999).
//!
//! The low half of a hash picks a small bucket. The high half is a point on a circle that is cut
//! into one arc for each slot. Each bucket has a *turn*, which rotates its points onto free arcs.
//! Large buckets go first, while the circle is empty, and lone keys then take the arcs that are
//! left. A lookup reads one turn and one slot, and no slot is spare.
//!
//! The crate of the macros compiles this folder too, so that tables made at compile time are laid out by
//! the same code. Nothing here may name the rest of this crate, or depend on the processor.

mod digest;
mod entry;
#[cfg(any(feature = "alloc", not(target_os = "none")))]
mod placement;
#[cfg(any(feature = "alloc", not(target_os = "none")))]
mod search;
#[cfg(any(feature = "alloc", not(target_os = "none")))]
mod source;
#[cfg(any(feature = "alloc", not(target_os = "none")))]
mod strings;

pub(crate) use digest::Hashing;
pub use entry::Entry;
pub(crate) use entry::{Lookup, longest_prefix};
#[cfg(any(feature = "alloc", not(target_os = "none")))]
pub(crate) use {
    digest::{Ends, INLINE_LEN},
    placement::Placement,
    search::{FIRST_SEED, Perfect},
    source::Source,
    strings::{distinct_lengths, find_perfect},
};

/// Mixes two words, by laying the halves of their product over each other.
#[inline(always)]
pub(crate) fn folded_multiply(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// The turn of a few keys, and what a filter remembers of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bucket<F> {
    turn: u32,
    filter: F,
}

impl Bucket<LowBits> {
    /// For generated code.
    #[must_use]
    pub const fn new(turn: u32, filter: u32) -> Self {
        Self { turn, filter: LowBits(filter) }
    }
}

/// What a bucket remembers of its points. `()` remembers nothing.
pub(crate) trait Filter: Copy + Default {
    #[cfg(any(feature = "alloc", not(target_os = "none")))]
    fn add(&mut self, point: u32);
    fn may_hold(self, point: u32) -> bool;
}

impl Filter for () {
    #[cfg(any(feature = "alloc", not(target_os = "none")))]
    fn add(&mut self, _: u32) {}

    #[inline(always)]
    fn may_hold(self, _: u32) -> bool {
        true
    }
}

/// One bit of 32 for each point. About 19 misses in 20 end here without reading a slot, so a
/// mispredicted branch is put right sooner. Integer keys are too quick to compare to repay that.
#[derive(Clone, Copy, Debug, Default)]
pub struct LowBits(u32);

impl Filter for LowBits {
    #[cfg(any(feature = "alloc", not(target_os = "none")))]
    fn add(&mut self, point: u32) {
        self.0 |= 1u32.wrapping_shl(point);
    }

    #[inline(always)]
    fn may_hold(self, point: u32) -> bool {
        self.0 & 1u32.wrapping_shl(point) != 0
    }
}

/// `None` if the filter rules the hash out, or there are no buckets.
#[inline(always)]
fn slot_of<F: Filter>(hash: u64, buckets: &[Bucket<F>], slot_count: usize) -> Option<usize> {
    let Bucket { turn, filter } = *buckets.get(bucket_of(hash, buckets.len()))?;
    let point = point_of(hash);
    filter.may_hold(point).then(|| arc_of(point.wrapping_add(turn), slot_count))
}

#[inline(always)]
fn bucket_of(hash: u64, buckets: usize) -> usize {
    hash as usize & buckets.wrapping_sub(1)
}

#[inline(always)]
fn point_of(hash: u64) -> u32 {
    (hash >> 32) as u32
}

#[inline(always)]
fn arc_of(point: u32, slot_count: usize) -> usize {
    ((u64::from(point) * slot_count as u64) >> 32) as usize
}

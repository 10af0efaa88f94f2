//! What generated code names. It may change in any release.

#[cfg(feature = "macros")]
pub use frozen_map_macros::table;

use crate::StaticStrSet;
pub use crate::perfect::{Bucket, Entry};
use crate::perfect::{Hashing, Lookup, LowBits};

#[must_use]
pub const fn keys(
    seed: u64,
    reads_middle: bool,
    ignores_case: bool,
    lengths: &'static [u32],
    text: &'static str,
    buckets: &'static [Bucket<LowBits>],
    slots: &'static [Entry<()>],
) -> StaticStrSet {
    let hashing = Hashing { seed, reads_middle };
    StaticStrSet { lookup: Lookup { hashing, buckets, slots, text }, lengths, ignores_case }
}

//! Seeded hashing, which is the same in every run.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use crate::layout::number_of;

/// The fraction of the square root of 2, made odd. Seeds serve as multipliers, so they must have no
/// pattern. This one also finds duplicates, and so serves the hash table.
pub(crate) const FIRST_SEED: u64 = 0x6A09_E667_F3BC_C909;

/// The seeds that building tries in turn. Evenly spaced keys often need two or three.
pub(crate) fn seeds() -> impl Iterator<Item = u64> {
    let next = |&seed: &u64| Some(folded_multiply(seed, FIRST_SEED) | 1);
    std::iter::successors(Some(FIRST_SEED), next).take(24)
}

#[inline(always)]
pub(crate) fn hash_of<K: Hash + ?Sized>(key: &K, seed: u64) -> u64 {
    match number_of(key) {
        Some(number) => folded_multiply(number.cast_unsigned(), seed),
        None => FixedState::with_seed(seed).hash_one(key),
    }
}

/// Mixes two words, by laying the halves of their product over each other.
#[inline(always)]
pub(crate) fn folded_multiply(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

//! Seeded hashing, which is the same in every run.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use crate::layout::number_of;

/// The seeds that building tries in turn: the fractions of the square roots of the first primes, made
/// odd. They serve as multipliers, so they must have no pattern.
pub(crate) const SEEDS: [u64; 6] = [
    0x6A09_E667_F3BC_C909,
    0xBB67_AE85_84CA_A73B,
    0x3C6E_F372_FE94_F82B,
    0xA54F_F53A_5F1D_36F1,
    0x510E_527F_ADE6_82D1,
    0x9B05_688C_2B3E_6C1F,
];

/// Also the seed for finding duplicates, and so for the hash table.
pub(crate) const FIRST_SEED: u64 = SEEDS[0];

#[inline(always)]
pub(crate) fn hash_of<K: Hash + ?Sized>(key: &K, seed: u64) -> u64 {
    match number_of(key) {
        Some(number) => folded_multiply(number.cast_unsigned(), seed),
        None => FixedState::with_seed(seed).hash_one(key),
    }
}

/// Mixes two words, so that every bit of either can change the middle bits of the result.
#[inline(always)]
pub(crate) fn folded_multiply(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

//! Turns *grams*, which are runs of up to eight bytes, into slots of a table.

use bytemuck::cast;

use super::BLOCK;
use super::directory::kept_bits;
use crate::simd::{Simd, WIDTH, chunk, leading_word};

pub(super) const MAX_GRAM: usize = 8;

/// Odd, with well mixed bits.
const MULTIPLIERS: [u32; 2] = [0x9E37_79B1, 0x85EB_CA77];

/// The slots of eight grams that are four bytes apart, as a vector holds them.
type Lanes = [u32; WIDTH / 4];

#[derive(Clone, Copy)]
pub(super) struct Hasher {
    /// For each half of a gram.
    kept: [u32; 2],
    shift: u32,
}

impl Hasher {
    /// `slots` is a power of two.
    pub(super) fn new(len: usize, ignored: u8, slots: usize) -> Self {
        let kept = kept_bits(len, ignored);
        // Only a product's top bits depend on every byte.
        Self { kept: [kept as u32, (kept >> 32) as u32], shift: u32::BITS - slots.ilog2() }
    }

    /// For the gram that `bytes` starts with.
    #[inline]
    pub(super) fn slot(self, bytes: &[u8]) -> u32 {
        let word = leading_word(bytes);
        let product = |half: usize| {
            ((word >> (32 * half)) as u32 & self.kept[half]).wrapping_mul(MULTIPLIERS[half])
        };
        product(0).wrapping_add(product(1)) >> self.shift
    }
}

/// A way to hash a vector's worth of grams.
pub(super) trait Hashing: Copy {
    fn slots(self, hasher: Hasher, text: &[u8]) -> Lanes;
}

impl<S: Simd> Hashing for S {
    #[inline(always)]
    fn slots(self, Hasher { kept, shift }: Hasher, text: &[u8]) -> Lanes {
        let low = self.and(self.load(text), cast([kept[0]; WIDTH / 4]));
        let high = self.and(self.load(&text[4..]), cast([kept[1]; WIDTH / 4]));
        cast(self.hash_words(low, high, MULTIPLIERS, shift))
    }
}

#[derive(Clone, Copy)]
pub(super) struct OneByOne;

impl Hashing for OneByOne {
    #[inline]
    fn slots(self, hasher: Hasher, text: &[u8]) -> Lanes {
        std::array::from_fn(|lane| hasher.slot(&text[4 * lane..]))
    }
}

/// For each group of [`WIDTH`] positions in a block, the slots of `N` grams in every four bytes.
pub(super) struct Slots<const N: usize>([[Lanes; N]; BLOCK / WIDTH]);

impl<const N: usize> Slots<N> {
    const STEP: usize = 4 / N;

    #[inline(always)]
    pub(super) fn new() -> Self {
        Self([[Lanes::default(); N]; _])
    }

    /// Hashes the gram at the last position of each step, in so many `groups`.
    #[inline(always)]
    pub(super) fn fill(
        &mut self,
        hashing: impl Hashing,
        hasher: Hasher,
        text: &[u8],
        groups: usize,
    ) {
        for (group, slots) in self.0.iter_mut().enumerate().take(groups) {
            let text = chunk::<{ WIDTH + MAX_GRAM }>(text, group * WIDTH);
            for (step, slots) in (1..).zip(slots) {
                *slots = hashing.slots(hasher, &text[step * Self::STEP - 1..]);
            }
        }
    }

    /// Gives `visit` each position of a group that ends a stride, and its slot. Two short loops are
    /// unrolled where one long one would not be.
    #[inline(always)]
    pub(super) fn for_each<const STRIDE: usize>(
        &self,
        group: usize,
        mut visit: impl FnMut(usize, usize),
    ) {
        for lane in 0..WIDTH / 4 {
            for step in 0..N {
                let end = 4 * lane + (step + 1) * Self::STEP;
                if end.is_multiple_of(STRIDE) {
                    visit(end - 1, self.0[group][step][lane] as usize);
                }
            }
        }
    }
}

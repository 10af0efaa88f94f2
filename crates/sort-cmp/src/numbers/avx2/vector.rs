//! A register of `i32` or `i64`. Shuffles work on its eight 32-bit *words*, so they serve both.
//!
//! Shuffles and blends are written with index vectors. Where those are constant, the compiler picks
//! the cheapest instruction.

use core::arch::x86_64::__m256i;
use core::marker::PhantomData;

use bytemuck::{cast, must_cast_slice, must_cast_slice_mut, pod_read_unaligned};
use pulp::x86::V3;

use crate::numbers::coding::Lane;

const WORD_INDICES: [i32; 8] = [0, 1, 2, 3, 4, 5, 6, 7];

#[derive(Clone, Copy)]
pub(super) struct Vector<L> {
    simd: V3,
    bits: __m256i,
    lane: PhantomData<L>,
}

impl<L: Lane> Vector<L> {
    pub(super) const LANES: usize = 32 / size_of::<L>();
    const WORDS_PER_LANE: usize = size_of::<L>() / 4;
    const IS_WIDE: bool = Self::WORDS_PER_LANE == 2;

    #[inline(always)]
    pub(super) fn splat(simd: V3, value: L) -> Self {
        let value: i64 = value.into();
        let bits = if Self::IS_WIDE { cast([value; 4]) } else { cast([value as i32; 8]) };
        Self { simd, bits, lane: PhantomData }
    }

    #[inline(always)]
    pub(super) fn load(simd: V3, items: &[L]) -> Self {
        let bits = pod_read_unaligned(must_cast_slice(&items[..Self::LANES]));
        Self { simd, bits, lane: PhantomData }
    }

    #[inline(always)]
    pub(super) fn store(self, items: &mut [L]) {
        must_cast_slice_mut(&mut items[..Self::LANES])
            .copy_from_slice(&cast::<_, [u8; 32]>(self.bits));
    }

    #[inline(always)]
    pub(super) fn lanes(&self) -> &[L] {
        must_cast_slice(core::slice::from_ref(&self.bits))
    }

    /// The lesser and the greater of each pair of lanes.
    #[inline(always)]
    pub(super) fn min_max(self, other: Self) -> (Self, Self) {
        let avx2 = self.simd.avx2;
        if Self::IS_WIDE {
            let swaps = self.greater(other);
            (self.blend(other, swaps), other.blend(self, swaps))
        } else {
            let (a, b) = (self.bits, other.bits);
            (self.with(avx2._mm256_min_epi32(a, b)), self.with(avx2._mm256_max_epi32(a, b)))
        }
    }

    #[inline(always)]
    pub(super) fn median(self, second: Self, third: Self) -> Self {
        let (low, high) = self.min_max(second);
        low.min_max(high.min_max(third).0).1
    }

    /// A bit for each lane that is greater than `other`'s.
    #[inline(always)]
    pub(super) fn greater_bits(self, other: Self) -> u8 {
        let (avx, mask) = (self.simd.avx, self.greater(other));
        (if Self::IS_WIDE {
            avx._mm256_movemask_pd(cast(mask))
        } else {
            avx._mm256_movemask_ps(cast(mask))
        }) as u8
    }

    /// Moves the lanes whose bit is set to the end. Both groups keep their order.
    #[inline(always)]
    pub(super) fn split_by(self, bits: u8) -> Self {
        static NARROW: [[u8; 8]; 256] = splits(1);
        static WIDE: [[u8; 8]; 16] = splits(2);
        let order =
            if Self::IS_WIDE { WIDE[usize::from(bits & 15)] } else { NARROW[usize::from(bits)] };
        self.permute(self.simd.avx2._mm256_cvtepu8_epi32(cast([order, [0; 8]])))
    }

    /// Exchanges lane `i` with lane `i ^ flip`.
    #[inline(always)]
    pub(super) fn mirrored(self, flip: usize) -> Self {
        self.permute(self.simd.avx2._mm256_xor_si256(cast(WORD_INDICES), Self::in_words(flip)))
    }

    /// Takes `upper`'s lanes where the index has the bit `bit`.
    #[inline(always)]
    pub(super) fn with_upper(self, upper: Self, bit: usize) -> Self {
        let (avx2, bit) = (self.simd.avx2, Self::in_words(bit));
        self.blend(
            upper,
            avx2._mm256_cmpeq_epi32(avx2._mm256_and_si256(cast(WORD_INDICES), bit), bit),
        )
    }

    /// Puts the greatest value in the first `count` lanes, or in all if there are fewer.
    #[inline(always)]
    pub(super) fn with_first_padded(self, count: usize) -> Self {
        let is_padding =
            self.simd.avx2._mm256_cmpgt_epi32(Self::in_words(count), cast(WORD_INDICES));
        self.blend(Self::splat(self.simd, L::MAX), is_padding)
    }

    /// Moves each lane up by `count`, and the last ones round to the front.
    #[inline(always)]
    pub(super) fn rotated(self, count: usize) -> Self {
        self.permute(self.simd.avx2._mm256_sub_epi32(cast(WORD_INDICES), Self::in_words(count)))
    }

    /// Alternates the lanes of two vectors, within each 128-bit half.
    #[inline(always)]
    pub(super) fn interleave(self, other: Self) -> (Self, Self) {
        let (avx2, a, b) = (self.simd.avx2, self.bits, other.bits);
        if Self::IS_WIDE {
            (
                self.with(avx2._mm256_unpacklo_epi64(a, b)),
                self.with(avx2._mm256_unpackhi_epi64(a, b)),
            )
        } else {
            (
                self.with(avx2._mm256_unpacklo_epi32(a, b)),
                self.with(avx2._mm256_unpackhi_epi32(a, b)),
            )
        }
    }

    /// The low halves of two vectors, and their high halves.
    #[inline(always)]
    pub(super) fn pair_halves(self, other: Self) -> (Self, Self) {
        let (avx2, a, b) = (self.simd.avx2, self.bits, other.bits);
        let low = avx2._mm256_permute2x128_si256::<0x20>(a, b);
        (self.with(low), self.with(avx2._mm256_permute2x128_si256::<0x31>(a, b)))
    }

    #[inline(always)]
    fn with(self, bits: __m256i) -> Self {
        Self { bits, ..self }
    }

    #[inline(always)]
    fn in_words(lanes: usize) -> __m256i {
        cast([(lanes * Self::WORDS_PER_LANE) as i32; 8])
    }

    #[inline(always)]
    fn greater(self, other: Self) -> __m256i {
        let (avx2, a, b) = (self.simd.avx2, self.bits, other.bits);
        if Self::IS_WIDE { avx2._mm256_cmpgt_epi64(a, b) } else { avx2._mm256_cmpgt_epi32(a, b) }
    }

    #[inline(always)]
    fn blend(self, other: Self, mask: __m256i) -> Self {
        self.with(self.simd.avx2._mm256_blendv_epi8(self.bits, other.bits, mask))
    }

    #[inline(always)]
    fn permute(self, word_indices: __m256i) -> Self {
        self.with(self.simd.avx2._mm256_permutevar8x32_epi32(self.bits, word_indices))
    }
}

/// For each set of lanes, the order of words that puts that set last.
const fn splits<const SETS: usize>(words_per_lane: usize) -> [[u8; 8]; SETS] {
    let mut table = [[0; 8]; SETS];
    let mut set = 0;
    while set < SETS {
        let mut next = [0, 8 - set.count_ones() as usize * words_per_lane];
        let mut word = 0;
        while word < 8 {
            let side = set >> (word / words_per_lane) & 1;
            table[set][next[side]] = word as u8;
            next[side] += 1;
            word += 1;
        }
        set += 1;
    }
    table
}

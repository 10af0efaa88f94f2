//! AVX2.

use std::arch::x86_64::__m256i;

use bytemuck::{cast, must_cast_slice};
use pulp::u32x8;
use pulp::x86::V3;

use super::InstructionSet;
use crate::bytes::{self, Byte, Term};

const BYTES: usize = size_of::<__m256i>();

impl InstructionSet for V3 {
    /// pulp's `partial_load` makes an indirect call, which costs as much as a short dot product.
    #[inline(always)]
    #[expect(unsafe_code)]
    fn load_partial(self, words: &[u32]) -> u32x8 {
        let count = self.avx._mm256_set1_epi32(words.len().min(8) as i32);
        let mask = self.avx2._mm256_cmpgt_epi32(count, cast([0, 1, 2, 3, 4, 5, 6, 7i32]));
        // SAFETY: the mask is set only in lanes below `words.len()`, and no other lane is read.
        cast(unsafe { self.avx2._mm256_maskload_epi32(words.as_ptr().cast(), mask) })
    }

    #[inline(always)]
    fn lower(self, register: u32x8, half: usize) -> u32x8 {
        let words = cast(register);
        cast(match half {
            4 => self.avx._mm256_permute2f128_ps::<1>(words, words),
            2 => self.avx._mm256_permute_ps::<0b11_10_11_10>(words),
            _ => self.avx._mm256_movehdup_ps(words),
        })
    }

    #[inline(always)]
    fn sum_of_bytes<B: Byte>(self, term: Term, a: &[B], b: &[B]) -> i32 {
        let (a_bytes, b_bytes): (&[u8], &[u8]) =
            (must_cast_slice(a), must_cast_slice(&b[..a.len()]));
        let (Some(a_last), Some(b_last)) = (a_bytes.last_chunk::<BYTES>(), b_bytes.last_chunk())
        else {
            return bytes::plain_sum(term, a, b);
        };
        let ((a_chunks, rest), (b_chunks, _)) = (a_bytes.as_chunks(), b_bytes.as_chunks());
        let mut sums = self.avx._mm256_setzero_si256();
        for (a, b) in a_chunks.iter().zip(b_chunks) {
            sums = add_terms::<B>(self, term, sums, load(a), load(b));
        }
        if !rest.is_empty() {
            // The last chunk overlaps the one before. Bytes that were counted become zero in both.
            let uncounted = last_lanes(self, rest.len());
            let a = self.avx2._mm256_and_si256(load(a_last), uncounted);
            let b = self.avx2._mm256_and_si256(load(b_last), uncounted);
            sums = add_terms::<B>(self, term, sums, a, b);
        }
        cast::<_, [i32; 8]>(sums).into_iter().sum()
    }
}

#[inline(always)]
fn load(bytes: &[u8; BYTES]) -> __m256i {
    cast(*bytes)
}

/// A mask of the last `count` bytes.
#[inline(always)]
fn last_lanes(simd: V3, count: usize) -> __m256i {
    let from_end: [u8; BYTES] = std::array::from_fn(|at| (BYTES - 1 - at) as u8);
    simd.avx2._mm256_cmpgt_epi8(simd.avx._mm256_set1_epi8(count as i8), load(&from_end))
}

#[inline(always)]
fn add_terms<B: Byte>(simd: V3, term: Term, sums: __m256i, a: __m256i, b: __m256i) -> __m256i {
    let avx2 = simd.avx2;
    let (left, right) = match term {
        Term::Product => (widen(simd, a, B::IS_SIGNED), widen(simd, b, B::IS_SIGNED)),
        Term::SquaredDifference => {
            let (high, low) = if B::IS_SIGNED {
                (avx2._mm256_max_epi8(a, b), avx2._mm256_min_epi8(a, b))
            } else {
                (avx2._mm256_max_epu8(a, b), avx2._mm256_min_epu8(a, b))
            };
            let distance = widen(simd, avx2._mm256_sub_epi8(high, low), false);
            (distance, distance)
        }
    };
    let even = avx2._mm256_madd_epi16(left[0], right[0]);
    let odd = avx2._mm256_madd_epi16(left[1], right[1]);
    avx2._mm256_add_epi32(sums, avx2._mm256_add_epi32(even, odd))
}

/// The even bytes and the odd bytes, as 16-bit numbers. Unlike widening in order, it needs no shuffle.
#[inline(always)]
fn widen(simd: V3, bytes: __m256i, is_signed: bool) -> [__m256i; 2] {
    let avx2 = simd.avx2;
    if is_signed {
        let even = avx2._mm256_slli_epi16::<8>(bytes);
        [avx2._mm256_srai_epi16::<8>(even), avx2._mm256_srai_epi16::<8>(bytes)]
    } else {
        let low_bytes = simd.avx._mm256_set1_epi16(0xFF);
        [avx2._mm256_and_si256(bytes, low_bytes), avx2._mm256_srli_epi16::<8>(bytes)]
    }
}

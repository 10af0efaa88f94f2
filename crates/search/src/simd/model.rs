//! The primitives over plain arrays, with the width, the masks and the short loads of AVX-512.

use std::array;

use bytemuck::cast;

use super::Simd;

type Vector = [u8; 64];

#[derive(Clone, Copy)]
pub(super) struct Model;

fn zip(a: Vector, b: Vector, combine: impl Fn(u8, u8) -> u8) -> Vector {
    array::from_fn(|lane| combine(a[lane], b[lane]))
}

fn lanes_where(is_true: impl Fn(usize) -> bool) -> u64 {
    (0..64).map(|lane| u64::from(is_true(lane)) << lane).sum()
}

impl Simd for Model {
    type Vector = Vector;
    type Comparison = u64;

    fn splat(self, byte: u8) -> Vector {
        [byte; _]
    }

    fn splat_word(self, word: u32) -> Vector {
        cast([word; 16])
    }

    fn load_short(self, text: &[u8]) -> Vector {
        array::from_fn(|lane| text.get(lane).copied().unwrap_or(0))
    }

    fn unpack_short(self, mask: u64, len: usize) -> u64 {
        mask & ((1 << len) - 1)
    }

    fn and(self, a: Vector, b: Vector) -> Vector {
        zip(a, b, |a, b| a & b)
    }

    fn or(self, a: Vector, b: Vector) -> Vector {
        zip(a, b, |a, b| a | b)
    }

    fn xor(self, a: Vector, b: Vector) -> Vector {
        zip(a, b, |a, b| a ^ b)
    }

    fn wrapping_sub(self, a: Vector, b: Vector) -> Vector {
        zip(a, b, u8::wrapping_sub)
    }

    fn high_nibbles(self, bytes: Vector) -> Vector {
        bytes.map(|byte| byte >> 4)
    }

    fn hash_words(self, a: Vector, b: Vector, factors: [u32; 2], shift: u32) -> Vector {
        let [a, b]: [[u32; 16]; 2] = cast([a, b]);
        cast::<[u32; 16], _>(array::from_fn(|at| {
            a[at].wrapping_mul(factors[0]).wrapping_add(b[at].wrapping_mul(factors[1])) >> shift
        }))
    }

    fn look_up(self, table: &[u8; 16], indices: Vector) -> Vector {
        indices.map(|index| if index < 128 { table[usize::from(index % 16)] } else { 0 })
    }

    fn equal(self, a: Vector, b: Vector) -> u64 {
        lanes_where(|lane| a[lane] == b[lane])
    }

    fn at_most(self, a: Vector, b: Vector) -> u64 {
        lanes_where(|lane| a[lane] <= b[lane])
    }

    fn either(self, a: u64, b: u64) -> u64 {
        a | b
    }

    fn not(self, comparison: u64) -> u64 {
        !comparison
    }

    fn mask(self, comparison: u64) -> u64 {
        comparison
    }
}

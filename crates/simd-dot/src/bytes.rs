//! Exact sums over `i8` and `u8`. The order of their additions does not matter.

use bytemuck::Pod;

use crate::simd::{Backend, InstructionSet, Task};

/// This many of the largest term, 255², still fit in an `i32`.
pub(crate) const BLOCK_LEN: usize = 1 << 15;

pub(crate) trait Byte: Pod + Into<i32> {
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    const IS_SIGNED: bool;
}

impl Byte for i8 {
    const IS_SIGNED: bool = true;
}

impl Byte for u8 {
    const IS_SIGNED: bool = false;
}

/// What a pair of elements adds to the sum.
#[derive(Clone, Copy)]
pub(crate) enum Term {
    Product,
    SquaredDifference,
}

#[inline]
pub(crate) fn dot<B: Byte>(backend: Backend, a: &[B], b: &[B]) -> i64 {
    backend.run(Sum::<B, true>(a, b))
}

#[inline]
pub(crate) fn squared_euclidean<B: Byte>(backend: Backend, a: &[B], b: &[B]) -> i64 {
    backend.run(Sum::<B, false>(a, b))
}

/// The term is a constant, so that each gets a loop of its own.
struct Sum<'a, B, const OF_PRODUCTS: bool>(&'a [B], &'a [B]);

impl<B: Byte, const OF_PRODUCTS: bool> Task for Sum<'_, B, OF_PRODUCTS> {
    type Output = i64;

    #[inline(always)]
    fn run<S: InstructionSet>(self, simd: S) -> i64 {
        let term = if OF_PRODUCTS { Term::Product } else { Term::SquaredDifference };
        let (mut a, mut b, mut sum) = (self.0, &self.1[..self.0.len()], 0);
        while a.len() > BLOCK_LEN {
            sum += i64::from(simd.sum_of_bytes(term, &a[..BLOCK_LEN], &b[..BLOCK_LEN]));
            (a, b) = (&a[BLOCK_LEN..], &b[BLOCK_LEN..]);
        }
        sum + i64::from(simd.sum_of_bytes(term, a, b))
    }
}

/// One block's sum, in a loop that the compiler can vectorise.
#[inline(always)]
pub(crate) fn plain_sum<B: Byte>(term: Term, a: &[B], b: &[B]) -> i32 {
    let pairs = a.iter().zip(b).map(|(&a, &b)| (a.into(), b.into()));
    match term {
        Term::Product => pairs.map(|(a, b)| a * b).sum(),
        Term::SquaredDifference => pairs.map(|(a, b)| (a - b) * (a - b)).sum(),
    }
}

//! A register of floats, with operators, so that kernels read as arithmetic.

use std::ops::{Add, Mul, Sub};

use bytemuck::{cast, cast_slice, must_cast_slice, pod_read_unaligned};

use super::InstructionSet;
use crate::real::Real;

#[derive(Clone, Copy)]
pub(crate) struct Vector<T: Real, S: InstructionSet> {
    simd: S,
    lanes: T::Register<S>,
}

impl<T: Real, S: InstructionSet> Vector<T, S> {
    pub(crate) const LANES: usize = size_of::<T::Register<S>>() / size_of::<T>();

    #[inline(always)]
    pub(crate) fn splat(simd: S, value: T) -> Self {
        Self { simd, lanes: T::splat(simd, value) }
    }

    /// Loads the first `LANES` values. If there are fewer, the other lanes are +0.
    #[inline(always)]
    pub(crate) fn load(simd: S, values: &[T]) -> Self {
        let lanes = match values.get(..Self::LANES) {
            Some(values) => pod_read_unaligned(must_cast_slice(values)),
            None => cast(simd.load_partial(must_cast_slice(values))),
        };
        Self { simd, lanes }
    }

    /// Brings the second `half` lanes to the front. What the rest then hold is unspecified.
    #[inline(always)]
    pub(crate) fn lowered(self, half: usize) -> Self {
        let words = half * size_of::<T>() / size_of::<u32>();
        Self { lanes: cast(self.simd.lower(cast(self.lanes), words)), ..self }
    }

    #[inline(always)]
    pub(crate) fn first(self) -> T {
        cast_slice(&[self.lanes])[0]
    }

    #[inline(always)]
    pub(crate) fn scaled(self, factor: T) -> Self {
        self * Self::splat(self.simd, factor)
    }

    /// `self * factor - term`, rounded once.
    #[inline(always)]
    pub(crate) fn mul_sub(self, factor: Self, term: Self) -> Self {
        Self { lanes: T::mul_sub_lanes(self.simd, [self.lanes, factor.lanes, term.lanes]), ..self }
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident => $lanes:ident),+) => {$(
        impl<T: Real, S: InstructionSet> $operator for Vector<T, S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { lanes: T::$lanes(self.simd, [self.lanes, other.lanes]), ..self }
            }
        }
    )+};
}

operators!(Add::add => add_lanes, Sub::sub => sub_lanes, Mul::mul => mul_lanes);

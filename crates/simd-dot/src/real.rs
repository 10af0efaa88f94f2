//! `f32` and `f64`, and pulp's operations on them, under one set of names.

use std::fmt::{Debug, Display};
use std::ops::{Add, Div, Mul, Neg, Sub};

use bytemuck::Pod;
use pulp::Simd;

pub(crate) trait Real:
    Pod
    + Debug
    + Display
    + Default
    + Send
    + Sync
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    const ZERO: Self;
    const ONE: Self;
    const INFINITY: Self;
    const NEG_INFINITY: Self;

    /// The one NaN that results carry. Processors disagree on which NaN an operation gives.
    const CANONICAL_NAN: Self;

    /// Between this and its reciprocal, a sum of squares has lost nothing that matters to
    /// underflow, and two of them can be multiplied.
    const LARGEST_SAFE_SQUARES: Self;

    type Register<S: Simd>: Pod;

    fn is_nan(self) -> bool;
    fn is_normal(self) -> bool;
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;

    /// The normal power of two that brings a magnitude to 1 or just above, or the nearest to that.
    fn scale_to_one(self) -> Self;

    fn splat<S: Simd>(simd: S, value: Self) -> Self::Register<S>;
    fn add_lanes<S: Simd>(simd: S, terms: [Self::Register<S>; 2]) -> Self::Register<S>;
    fn sub_lanes<S: Simd>(simd: S, terms: [Self::Register<S>; 2]) -> Self::Register<S>;
    fn mul_lanes<S: Simd>(simd: S, factors: [Self::Register<S>; 2]) -> Self::Register<S>;
    fn neg_lanes<S: Simd>(simd: S, lanes: Self::Register<S>) -> Self::Register<S>;

    /// `a * b + c`, rounded once.
    fn mul_add_lanes<S: Simd>(simd: S, operands: [Self::Register<S>; 3]) -> Self::Register<S>;

    #[inline(always)]
    fn is_finite(self) -> bool {
        self.abs() < Self::INFINITY
    }

    #[inline(always)]
    fn canonical(self) -> Self {
        if self.is_nan() { canonical_nan() } else { self }
    }
}

/// Out of line, so that the test for it is a branch and adds nothing to a result's latency. Nor can
/// the optimiser then take this NaN for the one that it replaces.
#[cold]
#[inline(never)]
fn canonical_nan<T: Real>() -> T {
    std::hint::black_box(T::CANONICAL_NAN)
}

macro_rules! real {
    (
        $float:ident, nan: $nan:literal, safe_squares: $safe:literal,
        $register:ident, $splat:ident, $add:ident, $sub:ident, $mul:ident, $neg:ident, $fma:ident
    ) => {
        impl Real for $float {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const INFINITY: Self = Self::INFINITY;
            const NEG_INFINITY: Self = Self::NEG_INFINITY;
            const CANONICAL_NAN: Self = Self::from_bits($nan);
            const LARGEST_SAFE_SQUARES: Self = Self::from_bits($safe);

            type Register<S: Simd> = S::$register;

            #[inline(always)]
            fn is_nan(self) -> bool {
                self.is_nan()
            }

            fn is_normal(self) -> bool {
                self.is_normal()
            }

            #[inline(always)]
            fn abs(self) -> Self {
                self.abs()
            }

            #[inline(always)]
            fn sqrt(self) -> Self {
                self.sqrt()
            }

            fn scale_to_one(self) -> Self {
                let exponent_alone = Self::from_bits(self.to_bits() & Self::INFINITY.to_bits());
                exponent_alone.clamp(Self::MIN_POSITIVE, Self::MIN_POSITIVE.recip()).recip()
            }

            #[inline(always)]
            fn splat<S: Simd>(simd: S, value: Self) -> S::$register {
                simd.$splat(value)
            }

            #[inline(always)]
            fn add_lanes<S: Simd>(simd: S, [a, b]: [S::$register; 2]) -> S::$register {
                simd.$add(a, b)
            }

            #[inline(always)]
            fn sub_lanes<S: Simd>(simd: S, [a, b]: [S::$register; 2]) -> S::$register {
                simd.$sub(a, b)
            }

            #[inline(always)]
            fn mul_lanes<S: Simd>(simd: S, [a, b]: [S::$register; 2]) -> S::$register {
                simd.$mul(a, b)
            }

            #[inline(always)]
            fn neg_lanes<S: Simd>(simd: S, lanes: S::$register) -> S::$register {
                simd.$neg(lanes)
            }

            #[inline(always)]
            fn mul_add_lanes<S: Simd>(simd: S, [a, b, c]: [S::$register; 3]) -> S::$register {
                simd.$fma(a, b, c)
            }
        }
    };
}

// The safe squares are 2⁶⁰ and 2⁵⁰⁰.
real! {
    f32, nan: 0x7FC0_0000, safe_squares: 0x5D80_0000,
    f32s, splat_f32s, add_f32s, sub_f32s, mul_f32s, neg_f32s, mul_add_f32s
}
real! {
    f64, nan: 0x7FF8_0000_0000_0000, safe_squares: 0x5F30_0000_0000_0000,
    f64s, splat_f64s, add_f64s, sub_f64s, mul_f64s, neg_f64s, mul_add_f64s
}

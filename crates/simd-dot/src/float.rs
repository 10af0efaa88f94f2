//! pulp's operations on `f32` and `f64` under one set of names.

use std::ops::Add;

use bytemuck::Pod;
use pulp::Simd;

pub(crate) trait Float: Pod + PartialEq + Add<Output = Self> {
    /// The one NaN that results carry. Processors disagree on which NaN an operation gives.
    const CANONICAL_NAN: Self;

    type Register<S: Simd>: Pod;

    fn is_nan(self) -> bool;
    fn add_lanes<S: Simd>(simd: S, a: Self::Register<S>, b: Self::Register<S>)
    -> Self::Register<S>;
    fn mul_lanes<S: Simd>(simd: S, a: Self::Register<S>, b: Self::Register<S>)
    -> Self::Register<S>;

    /// Loads less than a register's worth, and fills the other lanes with +0.
    fn load_partial<S: Simd>(simd: S, values: &[Self]) -> Self::Register<S>;
}

macro_rules! float {
    ($float:ident, $nan:literal, $register:ident, $add:ident, $mul:ident, $load_partial:ident) => {
        impl Float for $float {
            const CANONICAL_NAN: Self = Self::from_bits($nan);

            type Register<S: Simd> = S::$register;

            #[inline(always)]
            fn is_nan(self) -> bool {
                self.is_nan()
            }

            #[inline(always)]
            fn add_lanes<S: Simd>(simd: S, a: S::$register, b: S::$register) -> S::$register {
                simd.$add(a, b)
            }

            #[inline(always)]
            fn mul_lanes<S: Simd>(simd: S, a: S::$register, b: S::$register) -> S::$register {
                simd.$mul(a, b)
            }

            #[inline(always)]
            fn load_partial<S: Simd>(simd: S, values: &[Self]) -> S::$register {
                simd.$load_partial(values)
            }
        }
    };
}

float!(f32, 0x7FC0_0000, f32s, add_f32s, mul_f32s, partial_load_f32s);
float!(f64, 0x7FF8_0000_0000_0000, f64s, add_f64s, mul_f64s, partial_load_f64s);

//! The floats that vectors are stored as, and how each is widened for arithmetic.

use bytemuck::{Pod, must_cast_slice};

use crate::real::Real;
use crate::simd::{InstructionSet, Register};

pub(crate) trait Stored: Pod + Send + Sync {
    /// The type of the arithmetic. It holds every stored value exactly.
    type KernelReal: Real;

    /// Whether no product of two values is ever rounded, so that fusing it changes no bit.
    const HAS_EXACT_PRODUCTS: bool = false;

    /// How many registers one load fills. They take the values in turn.
    const PARTS: usize = 1;

    fn widened(self) -> Self::KernelReal;

    /// One of the [`PARTS`](Self::PARTS) of a load. If there are too few values, the rest is +0.
    fn load_widened<S: InstructionSet>(simd: S, values: &[Self], part: usize) -> Register<S>;
}

impl<T: Real> Stored for T {
    type KernelReal = T;

    #[inline(always)]
    fn widened(self) -> T {
        self
    }

    #[inline(always)]
    fn load_widened<S: InstructionSet>(simd: S, values: &[T], _: usize) -> Register<S> {
        simd.load(must_cast_slice(values))
    }
}

#[cfg(feature = "half")]
impl Stored for half::f16 {
    type KernelReal = f32;

    /// A product has at most 22 significant bits, and lies between 2⁻⁴⁸ and 2³².
    const HAS_EXACT_PRODUCTS: bool = true;

    fn widened(self) -> f32 {
        self.to_f32()
    }

    #[inline(always)]
    fn load_widened<S: InstructionSet>(simd: S, values: &[Self], _: usize) -> Register<S> {
        simd.load_f16(values)
    }
}

/// Its products have few bits too, but they can overflow or underflow.
#[cfg(feature = "half")]
impl Stored for half::bf16 {
    type KernelReal = f32;

    /// A value is the upper half of an `f32`, so the two in each word come apart with no shuffle.
    const PARTS: usize = 2;

    fn widened(self) -> f32 {
        self.to_f32()
    }

    #[inline(always)]
    fn load_widened<S: InstructionSet>(simd: S, values: &[Self], part: usize) -> Register<S> {
        use pulp::Simd;

        let (pulp, pairs) = (simd.pulp(), simd.load(must_cast_slice(values)));
        if part == usize::from(cfg!(target_endian = "big")) {
            pulp.wrapping_dyn_shl_u32s(pairs, pulp.splat_u32s(16))
        } else {
            pulp.and_u32s(pairs, pulp.splat_u32s(0xFFFF_0000))
        }
    }
}

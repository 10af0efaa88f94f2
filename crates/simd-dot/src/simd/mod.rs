//! Instruction sets: what kernels need beyond pulp's portable operations, and the choice among them.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "aarch64")]
mod neon;
mod vector;

use bytemuck::{Zeroable, cast_slice_mut};
pub(crate) use vector::Vector;

use crate::bytes::{self, Byte, Term};

/// The defaults are the portable path.
pub(crate) trait InstructionSet: pulp::Simd {
    /// Loads less than a register's worth, and zeroes the rest.
    #[inline(always)]
    fn load_partial(self, words: &[u32]) -> Self::u32s {
        let mut register = [Self::u32s::zeroed()];
        for (at, lane) in cast_slice_mut::<_, u32>(&mut register).iter_mut().enumerate() {
            *lane = words.get(at).copied().unwrap_or(0);
        }
        register[0]
    }

    /// Brings the second `half` words to the front. What the rest then hold is unspecified.
    #[inline(always)]
    fn lower(self, register: Self::u32s, half: usize) -> Self::u32s {
        let mut register = [register];
        cast_slice_mut::<_, u32>(&mut register).copy_within(half..2 * half, 0);
        register[0]
    }

    /// The sum of `term` over at most [`bytes::BLOCK_LEN`] pairs.
    #[inline(always)]
    fn sum_of_bytes<B: Byte>(self, term: Term, a: &[B], b: &[B]) -> i32 {
        bytes::plain_sum(term, a, b)
    }
}

impl InstructionSet for pulp::Scalar128b {}

/// Work that is written once for every instruction set. `run` must be `#[inline(always)]`, as must
/// all that it calls, so that it is compiled with that set's features.
pub(crate) trait Task {
    type Output;

    fn run<S: InstructionSet>(self, simd: S) -> Self::Output;
}

#[derive(Clone, Copy)]
pub(crate) enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "aarch64")]
    Neon(pulp::aarch64::Neon),
    Portable,
    /// Shows that the order holds at every width.
    #[cfg(test)]
    Portable256,
    #[cfg(test)]
    Portable512,
}

impl Backend {
    #[inline]
    pub(crate) fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = pulp::x86::V3::try_new() {
            return Self::Avx2(avx2);
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(neon) = pulp::aarch64::Neon::try_new() {
            return Self::Neon(neon);
        }
        Self::Portable
    }

    #[inline(always)]
    pub(crate) fn run<K: Task>(self, task: K) -> K::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => vectorized(avx2, task),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(neon) => vectorized(neon, task),
            Self::Portable => out_of_line(pulp::Scalar128b, task),
            #[cfg(test)]
            Self::Portable256 => out_of_line(pulp::Scalar256b, task),
            #[cfg(test)]
            Self::Portable512 => out_of_line(pulp::Scalar512b, task),
        }
    }
}

/// Runs `task` in a function that has the features of `simd`.
#[inline(always)]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn vectorized<S: InstructionSet, K: Task>(simd: S, task: K) -> K::Output {
    simd.vectorize(
        #[inline(always)]
        move || task.run(simd),
    )
}

#[inline(never)]
fn out_of_line<S: InstructionSet, K: Task>(simd: S, task: K) -> K::Output {
    task.run(simd)
}

//! Chooses the instruction set.

use crate::float::Float;
use crate::kernel;

#[derive(Clone, Copy)]
pub(crate) enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "aarch64")]
    Neon(pulp::aarch64::Neon),
    Portable,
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

    #[inline]
    pub(crate) fn dot<T: Float>(self, a: &[T], b: &[T]) -> T {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => kernel::dot::<T, _, 4>(avx2, a, b),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(neon) => kernel::dot::<T, _, 8>(neon, a, b),
            Self::Portable => portable_dot(a, b),
        }
    }

    #[cfg(test)]
    pub(crate) fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "AVX2",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "NEON",
            Self::Portable => "portable",
        }
    }
}

#[inline(never)]
fn portable_dot<T: Float>(a: &[T], b: &[T]) -> T {
    kernel::dot::<T, _, 8>(pulp::Scalar128b, a, b)
}

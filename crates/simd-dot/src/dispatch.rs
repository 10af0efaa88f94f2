//! Chooses the instruction set.

use crate::float::Float;
use crate::kernel;

#[inline]
pub(crate) fn dot<T: Float>(a: &[T], b: &[T]) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = pulp::x86::V3::try_new() {
        return kernel::dot::<T, _, 4>(avx2, a, b);
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(neon) = pulp::aarch64::Neon::try_new() {
        return kernel::dot::<T, _, 8>(neon, a, b);
    }
    portable_dot(a, b)
}

#[inline(never)]
fn portable_dot<T: Float>(a: &[T], b: &[T]) -> T {
    kernel::dot::<T, _, 8>(pulp::Scalar128b, a, b)
}

//! The vector operations that the kernels are written over, and the choice among their backends.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;

use std::fmt;

use bytemuck::{Pod, cast};

/// The bytes in a vector. NEON uses two registers for one, so that kernels know a single width.
pub(crate) const WIDTH: usize = 32;
pub(crate) const HALF: usize = WIDTH / 2;

/// Proof that the processor has an instruction set, and that set's operations on byte lanes.
///
/// Everything that takes a `Simd` must be `#[inline(always)]`, to be compiled for the instruction
/// set that [`Backend::run`] enables. A comparison gives 0xFF in a lane for true, and 0 for false.
pub(crate) trait Simd: Copy {
    type Vector: Pod;

    fn splat(self, byte: u8) -> Self::Vector;
    fn join(self, low: &[u8; HALF], high: &[u8; HALF]) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn wrapping_sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn equal(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn high_nibbles(self, bytes: Self::Vector) -> Self::Vector;

    /// For each four lanes as a `u32`, `(a * factors[0] + b * factors[1]) >> shift`, with wrapping.
    fn hash_words(
        self,
        a: Self::Vector,
        b: Self::Vector,
        factors: [u32; 2],
        shift: u32,
    ) -> Self::Vector;

    /// In each lane, the entry of a [`Self::table`] at the index's low nibble, or 0 from index 128 up.
    fn look_up(self, table: Self::Vector, indices: Self::Vector) -> Self::Vector;

    /// Bit `i` is lane `i` of a comparison.
    fn mask(self, comparison: Self::Vector) -> u32;

    /// Whether any lane of a comparison is true.
    fn any(self, comparison: Self::Vector) -> bool;

    /// The first [`WIDTH`] bytes.
    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Self::Vector {
        cast(*chunk::<WIDTH>(bytes, 0))
    }

    /// [`HALF`] bytes from each of two offsets, for text that is shorter than a vector.
    #[inline(always)]
    fn load_halves(self, bytes: &[u8], low: usize, high: usize) -> Self::Vector {
        self.join(chunk(bytes, low), chunk(bytes, high))
    }

    #[inline(always)]
    fn table(self, entries: &[u8; HALF]) -> Self::Vector {
        self.join(entries, entries)
    }

    #[inline(always)]
    fn low_nibbles(self, bytes: Self::Vector) -> Self::Vector {
        self.and(bytes, self.splat(0x0F))
    }
}

/// The `N` bytes from `start`. Callers' own length checks let the compiler drop the one here.
#[inline(always)]
pub(crate) fn chunk<const N: usize>(bytes: &[u8], start: usize) -> &[u8; N] {
    bytes[start..].first_chunk().expect("a load stays inside its slice")
}

/// The first eight bytes in little-endian order, with zeros for any that are missing.
#[inline(always)]
pub(crate) fn leading_word(bytes: &[u8]) -> u64 {
    let one = |at: usize| u64::from(bytes[at]) << (8 * at);
    let four = |at: usize| u64::from(u32::from_le_bytes(*chunk(bytes, at))) << (8 * at);
    match bytes.len() {
        8.. => u64::from_le_bytes(*chunk(bytes, 0)),
        len @ 4.. => four(0) | four(len - 4),
        len @ 1.. => one(0) | one(len / 2) | one(len - 1),
        0 => 0,
    }
}

/// Puts the bits of a mask from [`Simd::load_halves`] back at their offsets. The halves may overlap.
#[inline(always)]
pub(crate) fn spread_halves(mask: u32, low: usize, high: usize) -> u64 {
    u64::from(mask & 0xFFFF) << low | u64::from(mask >> HALF) << high
}

/// A piece of work on a text that can be done with vectors or without.
pub(crate) trait Kernel {
    type Output;

    fn vectorised<S: Simd>(self, simd: S, text: &[u8]) -> Self::Output;
    fn portable(self, text: &[u8]) -> Self::Output;
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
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
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        if let Some(neon) = pulp::aarch64::Neon::try_new() {
            return Self::Neon(neon);
        }
        Self::Portable
    }

    /// The backends that a test can run here, announced in the form that `cargo xtask backends` reads.
    #[cfg(test)]
    pub(crate) fn under_test() -> impl Iterator<Item = Self> {
        let vectorised = Some(Self::best()).filter(|backend| backend.is_vectorised());
        vectorised
            .into_iter()
            .chain([Self::Portable])
            .inspect(|backend| println!("backend: {backend}"))
    }

    #[inline]
    pub(crate) fn is_vectorised(self) -> bool {
        !matches!(self, Self::Portable)
    }

    #[inline(always)]
    pub(crate) fn run<K: Kernel>(self, kernel: K, text: &[u8]) -> K::Output {
        #[inline(never)]
        fn portable<K: Kernel>(kernel: K, text: &[u8]) -> K::Output {
            kernel.portable(text)
        }

        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.vectorize(
                #[inline(always)]
                move || kernel.vectorised(simd, text),
            ),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon(simd) => simd.vectorize(
                #[inline(always)]
                move || kernel.vectorised(simd, text),
            ),
            Self::Portable => portable(kernel, text),
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "AVX2",
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon(_) => "NEON",
            Self::Portable => "portable",
        })
    }
}

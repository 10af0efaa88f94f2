//! Chooses the instruction set.

use core::ops::Range;

use super::coding::Lane;

#[derive(Clone, Copy)]
pub(crate) enum Backend {
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    Avx2(pulp::x86::V3),
    Portable,
}

impl Backend {
    #[inline]
    pub(crate) fn best() -> Self {
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        if let Some(avx2) = pulp::x86::V3::try_new() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    /// Lets the compiler vectorise `work`, which must be `#[inline(always)]`, with this backend.
    #[inline(always)]
    pub(crate) fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Self::Avx2(avx2) => avx2.vectorize(work),
            Self::Portable => work(),
        }
    }

    /// Sorts in ascending order, as far as the `wanted` places need.
    ///
    /// Moving ranked elements is sound only because this never loses or repeats an item.
    #[inline]
    pub(crate) fn sort<L: Lane>(self, items: &mut [L], wanted: Range<usize>) {
        match self {
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Self::Avx2(avx2) => super::avx2::sort(avx2, items, wanted),
            Self::Portable => sort_with_std(items, wanted),
        }
    }
}

#[inline(never)]
pub(super) fn sort_with_std<L: Lane>(items: &mut [L], wanted: Range<usize>) {
    if wanted.is_empty() {
        return;
    }
    if wanted.end < items.len() {
        items.select_nth_unstable(wanted.end);
    }
    if wanted.start > 0 {
        items[..wanted.end].select_nth_unstable(wanted.start);
    }
    items[wanted].sort_unstable();
}

//! A quicksort on AVX2, after vqsort (Wassenberg and others, 2022) and x86-simd-sort.

mod network;
mod partition;
mod vector;

use core::ops::Range;

use pulp::x86::V3;
use vector::Vector;

use super::backend::sort_with_std;
use super::coding::Lane;

#[inline]
pub(super) fn sort<L: Lane>(simd: V3, items: &mut [L], wanted: Range<usize>) {
    if items.len() <= network::max_len::<L>() {
        return network::sort(simd, items);
    }
    let levels = 2 * items.len().ilog2();
    quicksort(simd, items, wanted, L::MAX, levels);
}

/// No item is above `ceiling`. After `levels` more splits, std's sort takes over, which bounds both
/// the time and the stack.
pub(super) fn quicksort<L: Lane>(
    simd: V3,
    mut items: &mut [L],
    mut wanted: Range<usize>,
    mut ceiling: L,
    mut levels: u32,
) {
    while !wanted.is_empty() {
        if items.len() <= network::max_len::<L>() {
            return network::sort(simd, items);
        }
        if levels == 0 {
            return sort_with_std(items, wanted);
        }
        levels -= 1;
        let Some(pivot) = choose_pivot(simd, items, levels) else { return };

        // A pivot at the ceiling would send nothing right. Its copies go there instead, and are done.
        let is_at_ceiling = pivot == ceiling;
        let threshold = if is_at_ceiling { pivot - L::from(1) } else { pivot };
        let split = partition::partition(simd, items, threshold);
        let (left, right) = items.split_at_mut(split);
        if !is_at_ceiling {
            let wanted = wanted.start.saturating_sub(split)..wanted.end.saturating_sub(split);
            quicksort(simd, right, wanted, ceiling, levels);
        }
        (items, wanted, ceiling) = (left, wanted.start..wanted.end.min(split), threshold);
    }
}

/// From this length, a better pivot repays a sample three times the size.
const LARGE: usize = 2048;

/// About the median, or `None` if all items are equal. Another `salt` samples other places.
fn choose_pivot<L: Lane>(simd: V3, items: &[L], salt: u32) -> Option<L> {
    simd.vectorize(
        #[inline(always)]
        move || {
            let sample = if items.len() < LARGE {
                medians(simd, items, salt)
            } else {
                let third = items.len() / 3;
                let first = medians(simd, &items[..third], salt);
                let second = medians(simd, &items[third..2 * third], salt + 1);
                first.median(second, medians(simd, &items[2 * third..], salt + 2))
            };
            let sorted = network::sort_one(sample);
            let (sorted, last) = (sorted.lanes(), Vector::<L>::LANES - 1);
            let pivot = sorted[last / 2];
            (sorted[0] != sorted[last] || !are_all(items, pivot)).then_some(pivot)
        },
    )
}

/// Lane by lane, the median of a vector from each third of `items`.
#[inline(always)]
fn medians<L: Lane>(simd: V3, items: &[L], salt: u32) -> Vector<L> {
    // Scattering the places keeps a periodic input from showing the same values at each.
    let noise = (items.len() as u64 + (u64::from(salt) << 32)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let third = items.len() / 3;
    let room = (third - Vector::<L>::LANES) as u64;
    let offset = |part: u32| {
        part as usize * third
            + ((u128::from(noise << (16 * part)) * u128::from(room)) >> 64) as usize
    };
    let first = Vector::load(simd, &items[offset(0)..]);
    first.median(Vector::load(simd, &items[offset(1)..]), Vector::load(simd, &items[offset(2)..]))
}

#[inline(always)]
fn are_all<L: Lane>(items: &[L], value: L) -> bool {
    for block in items.chunks(256) {
        if block.iter().fold(false, |differs, &item| differs | (item != value)) {
            return false;
        }
    }
    true
}

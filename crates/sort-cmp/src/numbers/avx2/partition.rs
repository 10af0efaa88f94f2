//! Partitions in place, a vector at a time.
//!
//! Some items from both ends are first set aside, which leaves a gap at each. A vector is shuffled so
//! that its low items come first, and is written whole into both gaps. Each side then keeps only its
//! own part. The next batch is read from beside the smaller gap, so neither ever runs out.

use core::hint::select_unpredictable;

use pulp::x86::V3;

use super::vector::Vector;
use crate::numbers::coding::Lane;

/// How many vectors are read for each choice of side.
const BATCH: usize = 8;

/// Moves the items above `threshold` to the end, and gives how many are not.
///
/// There must be at least two batches of them.
#[expect(unsafe_code)]
pub(super) fn partition<L: Lane>(simd: V3, items: &mut [L], threshold: L) -> usize {
    simd.vectorize(
        #[inline(always)]
        move || {
            let (len, lanes) = (items.len(), Vector::<L>::LANES);
            let batch = BATCH * lanes;
            assert!(len >= 2 * batch);
            let threshold = Vector::splat(simd, threshold);
            let set_aside = [load_batch(simd, items), load_batch(simd, &items[len - batch..])];
            let mut unread = batch..len - batch;
            let mut sides = Sides { items, low_end: 0, high_start: len, threshold };

            // What does not fill a batch goes first. It is less than either gap.
            let odd = unread.len() % lanes;
            let first = Vector::load(simd, &sides.items[unread.start..]);
            // SAFETY: both gaps are a batch long.
            unsafe { sides.write(first, odd) };
            unread.start += odd;
            while unread.len() % batch != 0 {
                let vector = Vector::load(simd, &sides.items[unread.start..]);
                unread.start += lanes;
                // SAFETY: the low gap has grown by all that was written, and the high one has lost
                // less than a batch, this vector included.
                unsafe { sides.write(vector, lanes) };
            }

            // The gaps add up to two batches before each read, so the larger holds a batch already.
            while !unread.is_empty() {
                let reads_low = unread.start - sides.low_end <= batch;
                let start = select_unpredictable(reads_low, unread.start, unread.end - batch);
                unread = select_unpredictable(
                    reads_low,
                    unread.start + batch..unread.end,
                    unread.start..unread.end - batch,
                );
                for vector in load_batch(simd, &sides.items[start..]) {
                    // SAFETY: both gaps held a batch after the read, and at most that is written.
                    unsafe { sides.write(vector, lanes) };
                }
            }

            for half in set_aside {
                for vector in half {
                    // SAFETY: the gaps are now one, as long as the vectors that are still to write.
                    unsafe { sides.write(vector, lanes) };
                }
            }
            sides.low_end
        },
    )
}

#[inline(always)]
fn load_batch<L: Lane>(simd: V3, items: &[L]) -> [Vector<L>; BATCH] {
    let items = &items[..BATCH * Vector::<L>::LANES];
    let mut batch = [Vector::splat(simd, L::MAX); BATCH];
    for (index, vector) in batch.iter_mut().enumerate() {
        *vector = Vector::load(simd, &items[index * Vector::<L>::LANES..]);
    }
    batch
}

/// The low items so far are `..low_end`, and the high ones `high_start..`.
struct Sides<'a, L> {
    items: &'a mut [L],
    low_end: usize,
    high_start: usize,
    threshold: Vector<L>,
}

impl<L: Lane> Sides<'_, L> {
    /// Shares out the first `count` lanes of `vector`, and overwrites a vector's length beside each side.
    ///
    /// # Safety
    ///
    /// The sides must be at least a vector apart, and `count` at most a vector's lanes.
    #[inline(always)]
    #[expect(unsafe_code)]
    unsafe fn write(&mut self, vector: Vector<L>, count: usize) {
        let lanes = Vector::<L>::LANES;
        debug_assert!(
            self.low_end + lanes <= self.high_start && self.high_start <= self.items.len()
        );
        let high = vector.greater_bits(self.threshold) & ((1u16 << count) - 1) as u8;
        let split = vector.split_by(high);
        // SAFETY: the caller keeps the sides a vector apart, and they only ever move inwards.
        split.store(unsafe { self.items.get_unchecked_mut(self.low_end..self.low_end + lanes) });
        // SAFETY: as above.
        split.store(unsafe {
            self.items.get_unchecked_mut(self.high_start - lanes..self.high_start)
        });
        let high_count = high.count_ones() as usize;
        self.low_end += count - high_count;
        self.high_start -= high_count;
    }
}

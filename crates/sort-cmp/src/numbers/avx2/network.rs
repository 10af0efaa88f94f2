//! Sorting networks for up to sixteen registers.
//!
//! The registers are the rows of a table, and the order runs down each column in turn. Most
//! comparisons then fall between whole rows, and need no shuffle. The columns are sorted by Batcher's
//! odd-even network and joined by bitonic merges, and then the table is transposed.
//!
//! Stages are called one by one, since the compiler would not unroll a loop over them.

use pulp::x86::V3;

use super::vector::Vector;
use crate::numbers::coding::Lane;

pub(super) const fn max_len<L: Lane>() -> usize {
    16 * Vector::<L>::LANES
}

/// There must be at most [`max_len`] items.
#[inline]
pub(super) fn sort<L: Lane>(simd: V3, items: &mut [L]) {
    if items.len() < Vector::<L>::LANES {
        return items.sort_unstable();
    }
    match items.len().div_ceil(Vector::<L>::LANES) {
        1 => sort_in::<L, 1>(simd, items),
        2 => sort_in::<L, 2>(simd, items),
        3..=4 => sort_in::<L, 4>(simd, items),
        5..=8 => sort_in::<L, 8>(simd, items),
        _ => sort_in::<L, 16>(simd, items),
    }
}

#[inline(always)]
pub(super) fn sort_one<L: Lane>(vector: Vector<L>) -> Vector<L> {
    let mut table = Table([vector]);
    table.sort();
    table.0[0]
}

/// The items must fill more than half of the rows, and at least one.
fn sort_in<L: Lane, const ROWS: usize>(simd: V3, items: &mut [L]) {
    simd.vectorize(
        #[inline(always)]
        move || {
            let lanes = Vector::<L>::LANES;
            assert!(items.len() >= ROWS.div_ceil(2) * lanes);
            // A row that would pass the end is moved back to touch it, and its repeats become padding.
            let last = items.len() - lanes;
            let overlap = |row: usize| (row * lanes).saturating_sub(last);
            let mut table = Table([Vector::splat(simd, L::MAX); ROWS]);
            for row in 0..ROWS {
                let loaded = Vector::load(simd, &items[(row * lanes).min(last)..]);
                table.0[row] =
                    if row < ROWS / 2 { loaded } else { loaded.with_first_padded(overlap(row)) };
            }
            table.sort();
            // Padding sorts last. Going backwards, whatever of it is stored is then written over.
            for row in (0..ROWS).rev() {
                let sorted =
                    if row < ROWS / 2 { table.0[row] } else { table.0[row].rotated(overlap(row)) };
                sorted.store(&mut items[(row * lanes).min(last)..]);
            }
        },
    );
}

struct Table<L, const ROWS: usize>([Vector<L>; ROWS]);

impl<L: Lane, const ROWS: usize> Table<L, ROWS> {
    #[inline(always)]
    fn sort(&mut self) {
        self.merge_within_columns::<1>();
        self.merge_within_columns::<2>();
        self.merge_within_columns::<4>();
        self.merge_within_columns::<8>();
        self.merge_columns::<1>();
        self.merge_columns::<2>();
        self.merge_columns::<4>();
        self.transpose();
    }

    /// Joins pairs of sorted runs of `RUN` rows.
    #[inline(always)]
    fn merge_within_columns<const RUN: usize>(&mut self) {
        if RUN < ROWS {
            self.compare_rows::<RUN>();
            self.compare_inner_rows::<RUN, 4>();
            self.compare_inner_rows::<RUN, 2>();
            self.compare_inner_rows::<RUN, 1>();
        }
    }

    /// Joins pairs of sorted runs of `RUN` columns.
    #[inline(always)]
    fn merge_columns<const RUN: usize>(&mut self) {
        if RUN >= Vector::<L>::LANES {
            return;
        }
        // Each item meets its mirror image in the other run.
        for row in 0..ROWS.div_ceil(2) {
            let (low, high) = self.0[row].min_max(self.0[ROWS - 1 - row].mirrored(2 * RUN - 1));
            self.0[ROWS - 1 - row] = high.with_upper(low, RUN).mirrored(2 * RUN - 1);
            self.0[row] = low.with_upper(high, RUN);
        }
        if RUN > 2 {
            self.compare_columns::<2>();
        }
        if RUN > 1 {
            self.compare_columns::<1>();
        }
        self.compare_rows::<8>();
        self.compare_rows::<4>();
        self.compare_rows::<2>();
        self.compare_rows::<1>();
    }

    #[inline(always)]
    fn compare_rows<const GAP: usize>(&mut self) {
        for row in 0..ROWS {
            if row & GAP == 0 && row + GAP < ROWS {
                (self.0[row], self.0[row + GAP]) = self.0[row].min_max(self.0[row + GAP]);
            }
        }
    }

    /// A later stage of the odd-even merge, which leaves out the ends of each pair of runs.
    #[inline(always)]
    fn compare_inner_rows<const RUN: usize, const GAP: usize>(&mut self) {
        for row in 0..ROWS {
            if GAP < RUN && row & GAP != 0 && row % (2 * RUN) + GAP < 2 * RUN {
                (self.0[row], self.0[row + GAP]) = self.0[row].min_max(self.0[row + GAP]);
            }
        }
    }

    #[inline(always)]
    fn compare_columns<const GAP: usize>(&mut self) {
        for row in &mut self.0 {
            let (low, high) = row.min_max(row.mirrored(GAP));
            *row = low.with_upper(high, GAP);
        }
    }

    /// Makes the order run along each row in turn.
    #[inline(always)]
    fn transpose(&mut self) {
        self.riffle_if(ROWS > 1);
        self.riffle_if(ROWS > 2);
        self.riffle_if(ROWS > 4);
        self.riffle_if(ROWS > 8);
        // The rows' low halves now hold the first half of the order.
        let rows = self.0;
        for pair in 0..ROWS / 2 {
            (self.0[pair], self.0[pair + ROWS / 2]) =
                rows[2 * pair].pair_halves(rows[2 * pair + 1]);
        }
    }

    /// Interleaves the upper half of the rows with the lower, like a pack of cards.
    #[inline(always)]
    fn riffle_if(&mut self, condition: bool) {
        let rows = self.0;
        for pair in 0..if condition { ROWS / 2 } else { 0 } {
            (self.0[2 * pair], self.0[2 * pair + 1]) = rows[pair].interleave(rows[pair + ROWS / 2]);
        }
    }
}

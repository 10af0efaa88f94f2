//! Sorting networks for up to sixteen registers.
//!
//! The registers are the rows of a table, and the order runs down each column in turn. Most
//! comparisons then fall between whole rows, and need no shuffle. The columns are sorted by Batcher's
//! odd-even network and joined by bitonic merges, and then the table is transposed.
//!
//! Stages are called one by one, since the compiler would not unroll a loop over them.

use core::marker::PhantomData;

use crate::numbers::coding::Lane;
use crate::numbers::simd::{InstructionSet, lanes};

pub(super) const fn max_len<S: InstructionSet, L: Lane>() -> usize {
    16 * lanes::<S, L>()
}

/// There must be at most [`max_len`] items.
#[inline]
pub(super) fn sort<S: InstructionSet, L: Lane>(simd: S, items: &mut [L]) {
    if items.len() < lanes::<S, L>() {
        return items.sort_unstable();
    }
    match items.len().div_ceil(lanes::<S, L>()) {
        1 => sort_in::<S, L, 1>(simd, items),
        2 => sort_in::<S, L, 2>(simd, items),
        3..=4 => sort_in::<S, L, 4>(simd, items),
        5..=8 => sort_in::<S, L, 8>(simd, items),
        _ => sort_in::<S, L, 16>(simd, items),
    }
}

#[inline(always)]
pub(super) fn sort_one<S: InstructionSet, L: Lane>(simd: S, register: S::Register) -> S::Register {
    let mut table = Table::<S, L, 1>::filled_with(simd, register);
    table.sort();
    table.rows[0]
}

/// The items must fill more than half of the rows, and at least one.
fn sort_in<S: InstructionSet, L: Lane, const ROWS: usize>(simd: S, items: &mut [L]) {
    simd.enable(
        #[inline(always)]
        move || {
            let lanes = lanes::<S, L>();
            assert!(items.len() >= ROWS.div_ceil(2) * lanes);
            // A row that would pass the end is moved back to touch it, and its repeats become padding.
            let last = items.len() - lanes;
            let overlap = |row: usize| (row * lanes).saturating_sub(last);
            let mut table = Table::<S, L, ROWS>::filled_with(simd, simd.splat(L::MAX));
            // Each half has a loop of its own, which is short enough to be unrolled.
            for row in 0..ROWS / 2 {
                table.rows[row] = simd.load(&items[row * lanes..]);
            }
            for row in ROWS / 2..ROWS {
                let loaded = simd.load(&items[(row * lanes).min(last)..]);
                table.rows[row] = simd.padded::<L>(loaded, overlap(row));
            }
            table.sort();
            // Padding sorts last. Going backwards, whatever of it is stored is then written over.
            for row in (ROWS / 2..ROWS).rev() {
                let sorted = simd.rotated::<L>(table.rows[row], overlap(row));
                simd.store(sorted, &mut items[(row * lanes).min(last)..]);
            }
            for row in 0..ROWS / 2 {
                simd.store(table.rows[row], &mut items[row * lanes..]);
            }
        },
    );
}

struct Table<S: InstructionSet, L, const ROWS: usize> {
    simd: S,
    rows: [S::Register; ROWS],
    lane: PhantomData<L>,
}

impl<S: InstructionSet, L: Lane, const ROWS: usize> Table<S, L, ROWS> {
    #[inline(always)]
    fn filled_with(simd: S, row: S::Register) -> Self {
        Self { simd, rows: [row; ROWS], lane: PhantomData }
    }

    #[inline(always)]
    fn sort(&mut self) {
        self.merge_within_columns::<1>();
        self.merge_within_columns::<2>();
        self.merge_within_columns::<4>();
        self.merge_within_columns::<8>();
        self.merge_columns::<1>();
        self.merge_columns::<2>();
        self.merge_columns::<4>();
        self.merge_columns::<8>();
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
        if const { RUN >= lanes::<S, L>() } {
            return;
        }
        // Each item meets its mirror image in the other run.
        let Self { simd, rows, .. } = self;
        for row in 0..ROWS.div_ceil(2) {
            let opposite = simd.mirrored::<L>(rows[ROWS - 1 - row], 2 * RUN - 1);
            let [low, high] = simd.min_max::<L>(rows[row], opposite);
            rows[ROWS - 1 - row] = simd.mirrored::<L>(simd.blend::<L>(high, low, RUN), 2 * RUN - 1);
            rows[row] = simd.blend::<L>(low, high, RUN);
        }
        if RUN > 4 {
            self.compare_columns::<4>();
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
                self.compare(row, row + GAP);
            }
        }
    }

    /// A later stage of the odd-even merge, which leaves out the ends of each pair of runs.
    #[inline(always)]
    fn compare_inner_rows<const RUN: usize, const GAP: usize>(&mut self) {
        for row in 0..ROWS {
            if GAP < RUN && row & GAP != 0 && row % (2 * RUN) + GAP < 2 * RUN {
                self.compare(row, row + GAP);
            }
        }
    }

    #[inline(always)]
    fn compare(&mut self, low: usize, high: usize) {
        [self.rows[low], self.rows[high]] = self.simd.min_max::<L>(self.rows[low], self.rows[high]);
    }

    #[inline(always)]
    fn compare_columns<const GAP: usize>(&mut self) {
        for row in &mut self.rows {
            let [low, high] = self.simd.min_max::<L>(*row, self.simd.mirrored::<L>(*row, GAP));
            *row = self.simd.blend::<L>(low, high, GAP);
        }
    }

    /// Makes the order run along each row in turn.
    #[inline(always)]
    fn transpose(&mut self) {
        self.riffle_if(ROWS > 1);
        self.riffle_if(ROWS > 2);
        self.riffle_if(ROWS > 4);
        self.riffle_if(ROWS > 8);
        if S::INTERLEAVES_HALVES {
            // The rows' low halves now hold the first half of the order.
            let rows = self.rows;
            for pair in 0..ROWS / 2 {
                [self.rows[pair], self.rows[pair + ROWS / 2]] =
                    self.simd.pair_halves(rows[2 * pair], rows[2 * pair + 1]);
            }
        }
    }

    /// Interleaves the upper half of the rows with the lower, like a pack of cards.
    #[inline(always)]
    fn riffle_if(&mut self, condition: bool) {
        let rows = self.rows;
        for pair in 0..if condition { ROWS / 2 } else { 0 } {
            [self.rows[2 * pair], self.rows[2 * pair + 1]] =
                self.simd.interleave::<L>(rows[pair], rows[pair + ROWS / 2]);
        }
    }
}

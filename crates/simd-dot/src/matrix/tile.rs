//! The kernel that scores one query against a few rows.

use super::rows::Rows;
use super::{Matrix, Metric};
use crate::geometry;
use crate::order::{BLOCK_LEN, block_sums, sum, sums};
use crate::real::Real;
use crate::simd::{Backend, InstructionSet, Task};
use crate::terms::{AngleToKnown, Products, SquaredDifferences, Squares, Terms};

/// How many rows share each load of the query. Their sums fill twelve of AVX2's sixteen registers.
pub(super) const ROWS_AT_ONCE: usize = 3;

pub(super) struct Tile<'a, T> {
    pub(super) backend: Backend,
    pub(super) matrix: Matrix<'a, T>,
    pub(super) rows: &'a Rows<'a>,
    pub(super) query: &'a [T],
}

/// Writes a score for each row of the tile.
pub(super) struct Score<'a, T> {
    pub(super) tile: Tile<'a, T>,
    pub(super) metric: Metric,
    pub(super) scores: &'a mut [T],
    /// Each row's sum of squares, for cosines. The first query works them out for the others.
    pub(super) squares: &'a mut [T],
    pub(super) is_first_query: bool,
}

impl<T: Real> Task for Score<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<S: InstructionSet>(self, simd: S) {
        let Self { tile, metric, scores, squares, is_first_query } = self;
        match metric {
            Metric::SquaredEuclidean => {
                tile.sums::<_, _, ROWS_AT_ONCE>(simd, SquaredDifferences, [scores]);
            }
            // Each row has two sums, so fewer fit.
            Metric::Cosine if is_first_query => {
                tile.sums::<_, _, 2>(simd, AngleToKnown, [scores, squares])
            }
            Metric::Dot | Metric::Cosine => {
                tile.sums::<_, _, ROWS_AT_ONCE>(simd, Products, [scores])
            }
        }
        if metric == Metric::Cosine {
            let query_squares = sum(tile.backend, Squares, tile.query, tile.query);
            geometry::finish_cosines(scores, query_squares, squares, |at| {
                [tile.query, tile.row(at)]
            });
        } else if scores.iter().fold(false, |found, score| found | score.is_nan()) {
            scores.iter_mut().for_each(|score| *score = score.canonical());
        }
    }
}

impl<'a, T: Real> Tile<'a, T> {
    #[inline(always)]
    fn row(&self, position: usize) -> &'a [T] {
        let dimension = self.query.len();
        &self.matrix.cells[self.rows.index(position) * dimension..][..dimension]
    }

    /// Writes each of a row's `N` sums to one of the `outputs`.
    #[inline(always)]
    fn sums<S: InstructionSet, const N: usize, const ROWS: usize>(
        &self,
        simd: S,
        terms: impl Terms<T, N>,
        mut outputs: [&mut [T]; N],
    ) {
        // Rows that go together lie far apart, so that each is part of a long stream for the processor
        // to prefetch. Beyond the cache, that is half as fast again as neighbouring rows with hints.
        let count = self.rows.len();
        let stride = count.div_ceil(ROWS);
        for first in 0..stride {
            // A group that is short repeats the last row, which spares a second kernel.
            let position = |member: usize| (first + member * stride).min(count - 1);
            let mut rows = [self.query; ROWS];
            for (member, row) in rows.iter_mut().enumerate() {
                *row = self.row(position(member));
            }
            let group = if self.query.len() <= BLOCK_LEN {
                block_sums(simd, terms, self.query, rows)
            } else {
                rows.map(|row| sums(self.backend, terms, self.query, row))
            };
            for (member, sums) in group.iter().enumerate() {
                for (output, &sum) in outputs.iter_mut().zip(sums) {
                    output[position(member)] = sum;
                }
            }
        }
    }
}

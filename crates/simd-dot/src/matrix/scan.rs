//! One pass over a matrix for any number of queries. Rows are taken in tiles, and every query visits
//! a tile while it is in the cache.

use super::best::Best;
use super::rows::Rows;
use super::tile::{ROWS_AT_ONCE, Score, Tile};
use super::{Hit, Matrix, Metric};
use crate::ShapeError;
use crate::real::Real;
use crate::simd::Backend;

/// For several queries. It fits a second-level cache, and is no slower than a size that fits the first.
const TILE_BYTES: usize = 96 << 10;
const MIN_TILE_ROWS: usize = 2 * ROWS_AT_ONCE;
const MAX_TILE_ROWS: usize = 128 * ROWS_AT_ONCE;

#[derive(Clone, Copy)]
pub(super) struct Scan<'a, T> {
    pub(super) backend: Backend,
    matrix: Matrix<'a, T>,
    metric: Metric,
    pub(super) queries: Matrix<'a, T>,
}

impl<'a, T: Real> Scan<'a, T> {
    pub(super) fn one(
        matrix: Matrix<'a, T>,
        query: &'a [T],
        metric: Metric,
    ) -> Result<Self, ShapeError> {
        Self::batch(matrix, Matrix { cells: query, dimension: query.len() }, metric)
    }

    pub(super) fn batch(
        matrix: Matrix<'a, T>,
        queries: Matrix<'a, T>,
        metric: Metric,
    ) -> Result<Self, ShapeError> {
        let (len, dimension) = (queries.dimension, matrix.dimension);
        if len != dimension {
            return Err(ShapeError::QueryLength { len, dimension });
        }
        Ok(Self { backend: Backend::best(), matrix, metric, queries })
    }

    pub(super) fn check_output(&self, rows: &Rows, scores: &[T]) -> Result<(), ShapeError> {
        let (len, needed) = (scores.len(), self.queries.len().saturating_mul(rows.len()));
        if len == needed { Ok(()) } else { Err(ShapeError::OutputLength { len, needed }) }
    }

    /// Writes the scores of `rows` for the first query, then for the second, and so on.
    pub(super) fn scores(&self, rows: &Rows, scores: &mut [T]) -> Result<(), ShapeError> {
        self.check_output(rows, scores)?;
        self.visit(rows, |query, start, tile_scores| {
            scores[query * rows.len() + start..][..tile_scores.len()].copy_from_slice(tile_scores);
        });
        Ok(())
    }

    /// The best `k` of `rows` for each query.
    pub(super) fn top_k(&self, rows: &Rows, k: usize) -> Vec<Best<T>> {
        let mut best = self.no_hits(k);
        self.rank(rows, &mut best);
        best
    }

    pub(super) fn no_hits(&self, k: usize) -> Vec<Best<T>> {
        self.queries.rows().map(|_| Best::new(k, self.metric)).collect()
    }

    pub(super) fn rank(&self, rows: &Rows, best: &mut [Best<T>]) {
        self.visit(rows, |query, start, scores| {
            let best = &mut best[query];
            for (position, &score) in (start..).zip(scores) {
                if best.may_take(score) {
                    best.add(Hit { index: rows.index(position), score });
                }
            }
        });
    }

    pub(super) fn rank_where(
        &self,
        rows: &Rows,
        mut keep: impl FnMut(usize) -> bool,
        best: &mut [Best<T>],
    ) {
        let mut indices =
            (0..rows.len()).map(|position| rows.index(position)).filter(|&index| keep(index));
        let mut kept = Vec::with_capacity(MAX_TILE_ROWS);
        loop {
            kept.clear();
            kept.extend(indices.by_ref().take(MAX_TILE_ROWS));
            if kept.is_empty() {
                return;
            }
            self.rank(&Rows::Listed(&kept), best);
        }
    }

    /// For each tile and query, gives `take` the query's index, the position among `rows` where the
    /// tile starts, and its scores.
    pub(super) fn visit(&self, rows: &Rows, mut take: impl FnMut(usize, usize, &[T])) {
        let Self { backend, matrix, metric, queries } = *self;
        let size = if queries.len() == 1 {
            MAX_TILE_ROWS
        } else {
            self.rows_in(TILE_BYTES).min(MAX_TILE_ROWS)
        };
        let [mut scores, mut squares] = [[T::ZERO; MAX_TILE_ROWS]; 2];
        for (number, rows) in rows.parts(size).enumerate() {
            let (scores, squares) = (&mut scores[..rows.len()], &mut squares[..rows.len()]);
            for (index, query) in queries.rows().enumerate() {
                let tile = Tile { backend, matrix, rows: &rows, query };
                backend.run(Score { tile, metric, scores, squares, is_first_query: index == 0 });
                take(index, number * size, scores);
            }
        }
    }

    /// How many rows fill about `bytes`.
    pub(super) fn rows_in(&self, bytes: usize) -> usize {
        let groups = bytes / size_of::<T>() / self.matrix.dimension / ROWS_AT_ONCE;
        (groups * ROWS_AT_ONCE).max(MIN_TILE_ROWS)
    }
}

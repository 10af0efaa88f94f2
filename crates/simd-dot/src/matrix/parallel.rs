//! The scans, shared out among rayon's threads. A row's score is worked out by one thread and the
//! ranking is a total order, so the results cannot depend on how the rows are shared.

use rayon::prelude::*;

use super::{Best, Hit, Matrix, Metric, Rows, Scan, each, only};
use crate::{Float, ShapeError};

/// Some tens of microseconds of work, which repays handing it to another thread.
const SHARD_BYTES: usize = 512 << 10;

/// With the `rayon` feature. Each gives exactly the result of the method without `par_`.
#[expect(clippy::missing_errors_doc, reason = "they are those of the method that each links to")]
impl<T: Float> Matrix<'_, T> {
    /// [`scores`](Self::scores), in parallel.
    pub fn par_scores(
        &self,
        query: &[T],
        metric: Metric,
        scores: &mut [T],
    ) -> Result<(), ShapeError> {
        fill(&Scan::one(*self, query, metric)?, &self.all(), scores)
    }

    /// [`scores_among`](Self::scores_among), in parallel.
    pub fn par_scores_among(
        &self,
        query: &[T],
        metric: Metric,
        rows: &[usize],
        scores: &mut [T],
    ) -> Result<(), ShapeError> {
        fill(&Scan::one(*self, query, metric)?, &self.listed(rows)?, scores)
    }

    /// [`scores_batch`](Self::scores_batch), in parallel.
    pub fn par_scores_batch(
        &self,
        queries: Matrix<'_, T>,
        metric: Metric,
        scores: &mut [T],
    ) -> Result<(), ShapeError> {
        fill(&Scan::batch(*self, queries, metric)?, &self.all(), scores)
    }

    /// [`top_k`](Self::top_k), in parallel.
    pub fn par_top_k(
        &self,
        query: &[T],
        metric: Metric,
        k: usize,
    ) -> Result<Vec<Hit<T>>, ShapeError> {
        Ok(only(rank(&Scan::one(*self, query, metric)?, &self.all(), k, Scan::rank)))
    }

    /// [`top_k_among`](Self::top_k_among), in parallel.
    pub fn par_top_k_among(
        &self,
        query: &[T],
        metric: Metric,
        k: usize,
        rows: &[usize],
    ) -> Result<Vec<Hit<T>>, ShapeError> {
        Ok(only(rank(&Scan::one(*self, query, metric)?, &self.listed(rows)?, k, Scan::rank)))
    }

    /// [`top_k_where`](Self::top_k_where), in parallel. `keep` is asked in no particular order.
    pub fn par_top_k_where(
        &self,
        query: &[T],
        metric: Metric,
        k: usize,
        keep: impl Fn(usize) -> bool + Sync,
    ) -> Result<Vec<Hit<T>>, ShapeError> {
        let scan = Scan::one(*self, query, metric)?;
        Ok(only(rank(&scan, &self.all(), k, |scan, shard, best| {
            scan.rank_where(shard, &keep, best)
        })))
    }

    /// [`top_k_batch`](Self::top_k_batch), in parallel.
    pub fn par_top_k_batch(
        &self,
        queries: Matrix<'_, T>,
        metric: Metric,
        k: usize,
    ) -> Result<Vec<Vec<Hit<T>>>, ShapeError> {
        Ok(each(rank(&Scan::batch(*self, queries, metric)?, &self.all(), k, Scan::rank)))
    }
}

fn fill<T: Float>(scan: &Scan<T>, rows: &Rows, scores: &mut [T]) -> Result<(), ShapeError> {
    scan.check_output(rows, scores)?;
    let size = shard_rows(scan, rows);
    let mut shards = Vec::from_iter(rows.parts(size).map(|shard| (shard, Vec::new())));
    for output in scores.chunks_mut(rows.len().max(1)) {
        for ((_, outputs), part) in shards.iter_mut().zip(output.chunks_mut(size)) {
            outputs.push(part);
        }
    }
    shards.into_par_iter().for_each(|(shard, mut outputs)| {
        scan.visit(&shard, |query, start, scores| {
            outputs[query][start..][..scores.len()].copy_from_slice(scores);
        });
    });
    Ok(())
}

fn rank<'a, T: Float>(
    scan: &Scan<'a, T>,
    rows: &Rows,
    k: usize,
    rank_shard: impl Fn(&Scan<'a, T>, &Rows, &mut [Best<T>]) + Sync,
) -> Vec<Best<T>> {
    Vec::from_iter(rows.parts(shard_rows(scan, rows)))
        .into_par_iter()
        .fold(
            || scan.no_hits(k),
            |mut best, shard| {
                rank_shard(scan, &shard, &mut best);
                best
            },
        )
        .reduce_with(|mut best, others| {
            best.iter_mut().zip(others).for_each(|(best, other)| best.absorb(other));
            best
        })
        .unwrap_or_else(|| scan.no_hits(k))
}

/// Enough shards to keep every thread busy, and no more however large the matrix is.
fn shard_rows<T: Float>(scan: &Scan<T>, rows: &Rows) -> usize {
    let least = scan.rows_in(SHARD_BYTES / scan.queries.len().max(1));
    least.max(rows.len() / (16 * rayon::current_num_threads()))
}

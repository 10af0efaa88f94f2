//! Keeps the best hits among those that it is offered.

use std::cmp::Ordering;

use super::{Hit, Metric};
use crate::real::Real;

/// Gathers up to twice `k` hits, and then sorts them and drops the worse half.
///
/// Unlike a heap, this drops a row that was offered twice at no cost. Hits may come in any order.
pub(super) struct Best<T> {
    k: usize,
    /// −1 where a low score is good, so that a score times this is a *merit*.
    sign: T,
    /// Less merit than this cannot be among the best.
    bar: T,
    hits: Vec<Hit<T>>,
}

impl<T: Real> Best<T> {
    pub(super) fn new(k: usize, metric: Metric) -> Self {
        let sign = if metric.prefers_low() { -T::ONE } else { T::ONE };
        // `k` may be far beyond the number of rows.
        let hits = Vec::with_capacity(2 * k.min(64));
        Self { k, sign, bar: -T::INFINITY, hits }
    }

    /// Rules out most hits. NaN is never ruled out, and is then sorted last.
    #[inline]
    pub(super) fn may_take(&self, score: T) -> bool {
        (score * self.sign).partial_cmp(&self.bar) != Some(Ordering::Less)
    }

    pub(super) fn add(&mut self, hit: Hit<T>) {
        self.hits.push(hit);
        if self.hits.len() / 2 >= self.k {
            self.trim();
        }
    }

    #[cfg(feature = "rayon")]
    pub(super) fn absorb(&mut self, other: Self) {
        other.hits.into_iter().for_each(|hit| self.add(hit));
    }

    pub(super) fn into_hits(mut self) -> Vec<Hit<T>> {
        self.trim();
        self.hits
    }

    fn trim(&mut self) {
        let sign = self.sign;
        // The stable sort finds the half that is already in order.
        self.hits.sort_by(|a, b| {
            better_first(a.score * sign, b.score * sign).then(a.index.cmp(&b.index))
        });
        self.hits.dedup_by_key(|hit| hit.index);
        self.hits.truncate(self.k);
        if let Some(worst) = self.hits.last().filter(|_| self.hits.len() == self.k) {
            self.bar = worst.score * sign;
        }
    }
}

#[inline]
fn better_first<T: Real>(a: T, b: T) -> Ordering {
    b.partial_cmp(&a).unwrap_or_else(|| a.is_nan().cmp(&b.is_nan()))
}

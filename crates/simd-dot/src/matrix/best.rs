//! Keeps the best hits among those that it is offered.

use std::cmp::Ordering;

use super::{Hit, Metric};
use crate::real::Real;

/// Up to this `k`, moving a few hits aside for each new one is quicker than sorting now and then.
const MAX_K_TO_INSERT: usize = 32;

/// Hits may come in any order, and a row that comes twice is kept once, which a heap could not do.
///
/// For a small `k` they are kept in order. Otherwise they gather until there are twice `k`, and
/// then are sorted and lose the worse half.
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
        Self { k, sign, bar: if k == 0 { T::INFINITY } else { -T::INFINITY }, hits }
    }

    /// Rules out most hits. NaN is never ruled out, and is then sorted last.
    #[inline]
    pub(super) fn may_take(&self, score: T) -> bool {
        (score * self.sign).partial_cmp(&self.bar) != Some(Ordering::Less)
    }

    pub(super) fn add(&mut self, hit: Hit<T>) {
        if self.k <= MAX_K_TO_INSERT {
            return self.insert(hit);
        }
        self.hits.push(hit);
        if self.hits.len() / 2 >= self.k {
            self.sort();
        }
    }

    #[cfg(feature = "rayon")]
    pub(super) fn absorb(&mut self, other: Self) {
        other.hits.into_iter().for_each(|hit| self.add(hit));
    }

    pub(super) fn into_hits(mut self) -> Vec<Hit<T>> {
        self.sort();
        self.hits
    }

    fn insert(&mut self, hit: Hit<T>) {
        let better = self.hits.iter().rposition(|kept| best_first(self.sign, kept, &hit).is_le());
        if better.is_none_or(|at| self.hits[at].index != hit.index) {
            self.hits.insert(better.map_or(0, |at| at + 1), hit);
            self.drop_all_but_k();
        }
    }

    fn sort(&mut self) {
        // The stable sort finds the part that is already in order.
        self.hits.sort_by(|a, b| best_first(self.sign, a, b));
        self.hits.dedup_by_key(|hit| hit.index);
        self.drop_all_but_k();
    }

    fn drop_all_but_k(&mut self) {
        self.hits.truncate(self.k);
        if let Some(worst) = self.hits.last().filter(|_| self.hits.len() == self.k) {
            self.bar = worst.score * self.sign;
        }
    }
}

#[inline]
fn best_first<T: Real>(sign: T, a: &Hit<T>, b: &Hit<T>) -> Ordering {
    let by_merit = (b.score * sign).partial_cmp(&(a.score * sign));
    by_merit.unwrap_or_else(|| a.score.is_nan().cmp(&b.score.is_nan())).then(a.index.cmp(&b.index))
}

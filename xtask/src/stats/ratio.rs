//! Compares a case with its baseline, round by round.

use statrs::statistics::Statistics;

use super::{Schedule, median};
use crate::results::Verdict;

/// A case's cost over its baseline's, with an interval of at least 95% confidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ratio {
    pub(crate) estimate: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
    pub(crate) stddev: f64,
}

impl Ratio {
    pub(crate) const ONE: Self = Self { estimate: 1.0, low: 1.0, high: 1.0, stddev: 0.0 };

    /// Pairs the samples of each round, so that whatever slowed the whole round cancels. The number of
    /// rounds that both have must be within `schedule`.
    pub(crate) fn of(case: &[f64], baseline: &[f64], schedule: &Schedule) -> Self {
        let mut ratios = Vec::from_iter(case.iter().zip(baseline).map(|(case, base)| case / base));
        ratios.sort_by(f64::total_cmp);
        let logs = Vec::from_iter(ratios.iter().map(|ratio| ratio.ln()));
        let trimmed = schedule.trimmed(ratios.len());
        let (low, high) = (ratios[trimmed], ratios[ratios.len() - 1 - trimmed]);
        // The clamp only undoes the rounding of `ln` and `exp`.
        Self { estimate: median(&logs).exp().clamp(low, high), low, high, stddev: ratios.std_dev() }
    }

    /// Allows for an error of this fraction that is the same in every round.
    pub(crate) fn widened(self, fraction: f64) -> Self {
        Self { low: self.low / (1.0 + fraction), high: self.high * (1.0 + fraction), ..self }
    }

    /// `noise` is the fraction below which a difference is not believed.
    pub(crate) fn verdict(&self, noise: f64) -> Verdict {
        let band = 1.0 + noise;
        if self.high < 1.0 / band {
            Verdict::Faster
        } else if self.low > band {
            Verdict::Slower
        } else if self.low >= 1.0 / band && self.high <= band {
            Verdict::Same
        } else {
            Verdict::Unclear
        }
    }
}

//! Compares a case with its baseline, round by round.

use statrs::distribution::{Binomial, DiscreteCDF};
use statrs::statistics::Statistics;

use super::median;
use crate::results::Verdict;

/// An interval that does not show a difference reads "same" if it lies within this many noise bands.
const SAME_BANDS: f64 = 2.5;

/// A case's time over its baseline's, with an interval of at least 95% confidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ratio {
    pub(crate) estimate: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
    pub(crate) stddev: f64,
}

impl Ratio {
    pub(crate) const ONE: Self = Self { estimate: 1.0, low: 1.0, high: 1.0, stddev: 0.0 };

    /// Pairs the samples of each round, so that whatever slowed the whole round cancels.
    pub(crate) fn of(case: &[f64], baseline: &[f64]) -> Self {
        let mut ratios = Vec::from_iter(case.iter().zip(baseline).map(|(case, base)| case / base));
        ratios.sort_by(f64::total_cmp);
        let logs = Vec::from_iter(ratios.iter().map(|ratio| ratio.ln()));
        let trimmed = trimmed_from_each_end(ratios.len());
        let (low, high) = (ratios[trimmed], ratios[ratios.len() - 1 - trimmed]);
        // The clamp only undoes the rounding of `ln` and `exp`.
        Self { estimate: median(&logs).exp().clamp(low, high), low, high, stddev: ratios.std_dev() }
    }

    /// `noise` is the fraction below which a difference is not believed.
    pub(crate) fn verdict(&self, noise: f64) -> Verdict {
        let (band, same) = (1.0 + noise, 1.0 + noise * SAME_BANDS);
        if self.high < 1.0 / band {
            Verdict::Faster
        } else if self.low > band {
            Verdict::Slower
        } else if self.low >= 1.0 / same && self.high <= same {
            Verdict::Same
        } else {
            Verdict::Unclear
        }
    }
}

/// Each ratio falls below the true median like a tossed coin, whatever the noise looks like. This is
/// the most that can be cut from each end while the median stays inside 95% of the time.
fn trimmed_from_each_end(count: usize) -> usize {
    let tosses = Binomial::new(0.5, count as u64).expect("a half is a probability");
    (1..count as u64).take_while(|&heads| tosses.cdf(heads) <= 0.025).count()
}

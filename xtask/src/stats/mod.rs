//! Statistics, as pure functions of the samples. `docs/method.md` gives the reasoning.
//!
//! Every function expects positive, finite samples, and at least [`MIN_ROUNDS`] of them unless it
//! says otherwise.

mod batches;
mod ratio;
mod schedule;
mod shape;
#[cfg(test)]
mod tests;

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::{Data, Median, Statistics};

pub(crate) use batches::{Batch, Stalls};
pub(crate) use ratio::Ratio;
pub(crate) use schedule::Schedule;
pub(crate) use shape::{drifts, has_several_modes};

/// With five rounds, even the range from the least ratio to the greatest covers only 93.75%.
pub(crate) const MIN_ROUNDS: usize = 6;

pub(crate) struct Summary {
    pub(crate) mean: f64,
    /// Half the 99.9% confidence interval of the mean, as in BenchmarkDotNet.
    pub(crate) error: f64,
    pub(crate) stddev: f64,
    pub(crate) median: f64,
}

impl Summary {
    pub(crate) fn of(samples: &[f64]) -> Self {
        let (count, stddev) = (samples.len() as f64, samples.std_dev());
        let t = StudentsT::new(0.0, 1.0, count - 1.0).expect("there are several samples");
        let error = t.inverse_cdf(0.9995) * stddev / count.sqrt();
        Self { mean: samples.mean(), error, stddev, median: median(samples) }
    }
}

/// The median of one value or more.
pub(crate) fn median(values: &[f64]) -> f64 {
    Data::new(values.to_vec()).median()
}

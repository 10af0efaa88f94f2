//! Takes the samples: a pilot for each benchmark, then rounds for each group.

mod pilot;
mod plan;
mod rounds;
mod rows;

use std::time::Duration;

pub(crate) use plan::plan;

use crate::catalog::Benchmark;
use crate::criterion::{Inspection, Name, Outcome, Timing};
use crate::results::Throughput;

/// How much to measure.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub(crate) rounds: usize,
    /// The least that a process warms up and measures. The pilot gives slow code more.
    pub(crate) timing: Timing,
}

impl Effort {
    pub(crate) const DEFAULT: Self = Self {
        rounds: 20,
        timing: Timing {
            warm_up: Duration::from_millis(2),
            measurement: Duration::from_millis(10),
        },
    };

    /// Nine is the fewest rounds whose interval leaves out the most extreme one on each side.
    pub(crate) const QUICK: Self = Self {
        rounds: 9,
        timing: Timing { warm_up: Duration::from_millis(1), measurement: Duration::from_millis(4) },
    };
}

/// The benchmarks that share a table.
pub(crate) struct Group<'a> {
    comparisons: Vec<Comparison<'a>>,
}

/// The cases of one group on one input. The first is the baseline.
type Comparison<'a> = Vec<Subject<'a>>;

/// A benchmark, and what is known of it so far.
struct Subject<'a> {
    benchmark: &'a Benchmark<'a>,
    name: Name,
    series: Outcome<Series>,
}

/// The samples of a benchmark that has not failed.
struct Series {
    timing: Timing,
    /// How long a process is expected to take, for the progress bar.
    cost: Duration,
    throughput: Option<Throughput>,
    inspection: Inspection,
    samples_ns: Vec<f64>,
    /// For each sample, the time of its process's first batches over that of its last.
    early_over_late: Vec<f64>,
}

//! Takes the samples: a pilot for each benchmark, then rounds for each group.

mod pairing;
mod pilot;
mod plan;
mod rounds;
mod rows;

use std::time::Duration;

pub(crate) use pairing::Pairing;
pub(crate) use plan::plan;

use crate::catalog::Benchmark;
use crate::criterion::{Inspection, Name, Outcome, Timing};
use crate::results::{Recheck, Throughput};

/// How much to measure.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub(crate) rounds: usize,
    /// The least that a process warms up. The pilot gives slow code more.
    pub(crate) warm_up: Duration,
    pub(crate) measurement: Duration,
}

impl Effort {
    pub(crate) const DEFAULT: Self = Self {
        rounds: 20,
        warm_up: Duration::from_millis(2),
        measurement: Duration::from_millis(10),
    };

    /// Nine is the fewest rounds whose interval leaves out the most extreme one on each side.
    pub(crate) const QUICK: Self = Self {
        rounds: 9,
        warm_up: Duration::from_millis(1),
        measurement: Duration::from_millis(4),
    };
}

/// The benchmarks that share a table.
pub(crate) struct Group<'a> {
    comparisons: Vec<Comparison<'a>>,
}

impl<'a> Group<'a> {
    pub(crate) fn name(&self) -> &str {
        self.comparisons[0].subjects[0].name.table().unwrap_or("ungrouped benchmarks")
    }

    /// How long one round is expected to take.
    pub(crate) fn round_time(&self) -> Duration {
        self.subjects().flat_map(|subject| &subject.series).map(|series| series.cost).sum()
    }

    /// The name of a benchmark that has failed, and why.
    pub(crate) fn failure(&self) -> Option<String> {
        self.subjects()
            .find_map(|it| Some(format!("`{}` {}", it.benchmark.id, it.series.as_ref().err()?)))
    }

    fn subjects(&self) -> impl Iterator<Item = &Subject<'a>> {
        self.comparisons.iter().flat_map(|comparison| &comparison.subjects)
    }
}

/// Benchmarks that run back to back in each round.
struct Comparison<'a> {
    subjects: Vec<Subject<'a>>,
    /// Whether the first is the baseline of them all. Otherwise there is no ratio to give.
    has_baseline: bool,
    /// The second measurement of the last subject, if `--fail-above` called for one.
    recheck: Option<Recheck>,
}

impl<'a> Comparison<'a> {
    /// Samples are comparable only if they were taken the same way, so one fallback applies to all.
    fn new(has_baseline: bool, mut subjects: Vec<Subject<'a>>) -> Self {
        let series = subjects.iter().flat_map(|subject| &subject.series);
        let quick = series.filter(|series| series.timing == Timing::Quick).map(|it| it.cost).min();
        for series in subjects.iter_mut().flat_map(|subject| &mut subject.series) {
            if let Some(cost) = quick {
                (series.timing, series.cost) = (Timing::Quick, series.cost.max(cost));
            }
        }
        Self { subjects, has_baseline, recheck: None }
    }
}

/// A benchmark, and what is known of it so far.
struct Subject<'a> {
    benchmark: &'a Benchmark<'a>,
    /// Its place in the catalog.
    position: usize,
    name: Name,
    series: Outcome<Series>,
}

/// The samples of a benchmark that has not failed.
struct Series {
    timing: Timing,
    /// How long a process is expected to take.
    cost: Duration,
    throughput: Option<Throughput>,
    inspection: Inspection,
    samples_ns: Vec<f64>,
    /// For each sample, the time of its process's first batches over that of its last.
    early_over_late: Vec<f64>,
}

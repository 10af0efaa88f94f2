//! Sizes a benchmark's warm-up and measurement.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::Series;
use crate::catalog::Benchmark;
use crate::criterion::{Harness, Inspection, Name, Outcome, Timing};

/// A process whose first batches are this much slower than its last was still warming up.
pub(super) const STILL_WARMING: f64 = 1.2;

/// Each further attempt warms up for four times as long.
const ATTEMPTS: usize = 4;

/// Slow code gets this many calls of warm-up, up to `MAX_WARM_UP`.
const WARM_UP_CALLS: f64 = 8.0;
const MAX_WARM_UP: Duration = Duration::from_millis(250);

pub(super) fn run(
    benchmark: &Benchmark,
    least: Timing,
    harness: &Harness,
) -> Result<Outcome<(Name, Series)>> {
    let mut timing = least;
    let mut attempts_left = ATTEMPTS;
    loop {
        let start = Instant::now();
        let measurement = match harness.measure(benchmark.target, &benchmark.id, timing)? {
            Ok(measurement) => measurement,
            Err(failure) => return Ok(Err(failure)),
        };
        attempts_left -= 1;
        if measurement.early_over_late() >= STILL_WARMING && attempts_left > 0 {
            timing.warm_up *= 4;
            continue;
        }
        let calls = (measurement.sample_ns() * 1e-9 * WARM_UP_CALLS).min(MAX_WARM_UP.as_secs_f64());
        let extra = Duration::from_secs_f64(calls).saturating_sub(timing.warm_up);
        timing.warm_up += extra;
        let series = Series {
            timing,
            cost: start.elapsed() + extra,
            throughput: measurement.throughput,
            inspection: Inspection::default(),
            samples_ns: Vec::new(),
            early_over_late: Vec::new(),
        };
        return Ok(Ok((measurement.name, series)));
    }
}

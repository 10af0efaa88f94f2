//! Sizes a benchmark's warm-up and measurement.

use std::time::Duration;

use anyhow::Result;

use super::{Effort, Series};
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
    effort: Effort,
    harness: &Harness,
) -> Result<Outcome<(Name, Series)>> {
    let Effort { mut warm_up, measurement, .. } = effort;
    let mut attempts_left = ATTEMPTS;
    loop {
        let asked = Timing::Fixed { warm_up, measurement };
        let found = match harness.measure(benchmark.target, &benchmark.id, asked)? {
            Ok(found) => found,
            Err(failure) => return Ok(Err(failure)),
        };
        let (mut timing, mut cost) = (found.timing, found.cost);
        attempts_left -= 1;
        if timing == asked {
            if found.early_over_late() >= STILL_WARMING && attempts_left > 0 {
                warm_up *= 4;
                continue;
            }
            let calls = (found.sample_ns() * 1e-9 * WARM_UP_CALLS).min(MAX_WARM_UP.as_secs_f64());
            let extra = Duration::from_secs_f64(calls).saturating_sub(warm_up);
            timing = Timing::Fixed { warm_up: warm_up + extra, measurement };
            cost += extra;
        }
        let series = Series {
            timing,
            cost,
            throughput: found.throughput,
            inspection: Inspection::default(),
            samples_ns: Vec::new(),
            early_over_late: Vec::new(),
        };
        return Ok(Ok((found.name, series)));
    }
}

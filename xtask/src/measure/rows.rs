//! Turns a group's samples into rows of results.

use super::pilot::STILL_WARMING;
use super::{Comparison, Group, Series, Subject};
use crate::criterion::Timing;
use crate::results::{Results, Row, Verdict};
use crate::stats::{self, Ratio, Summary};

/// A time below this many empty benchmarks may be nothing but the loop around it.
const EMPTY_BENCHMARKS: f64 = 2.0;

impl Group<'_> {
    /// The rows of a group that has run, for adding to `results`.
    pub(crate) fn rows(&self, results: &Results) -> Vec<Row> {
        let rows_of = |comparison: &Comparison| {
            let baseline = comparison.subjects.first().filter(|_| comparison.has_baseline);
            let mut rows =
                Vec::from_iter(comparison.subjects.iter().map(|it| row(it, baseline, results)));
            if let Some(last) = rows.last_mut() {
                last.recheck.clone_from(&comparison.recheck);
            }
            rows
        };
        self.comparisons.iter().flat_map(rows_of).collect()
    }
}

fn row(subject: &Subject, baseline: Option<&Subject>, results: &Results) -> Row {
    let target = subject.benchmark.target;
    let row = Row {
        package: target.package.clone(),
        target: target.name.clone(),
        id: subject.benchmark.id.clone(),
        name: subject.name.clone(),
        job: results.builds[target.build].job.clone(),
        revision: results.builds[target.build].revision.clone(),
        build: target.build,
        baseline: baseline.map(|baseline| baseline.benchmark.id.clone()),
        baseline_build: baseline.unwrap_or(subject).benchmark.target.build,
        ..Row::default()
    };
    let series = match &subject.series {
        Ok(series) => series,
        Err(failure) => {
            return Row { verdict: Verdict::Failed, failure: Some(failure.to_string()), ..row };
        }
    };

    let summary = Summary::of(&series.samples_ns);
    let mut warnings = warnings(series, summary.median, results.environment.empty_benchmark_ns);
    let (ratio, verdict) = match baseline {
        None => (None, Verdict::Baseline),
        Some(baseline) if std::ptr::eq(subject, baseline) => (Some(Ratio::ONE), Verdict::Baseline),
        Some(Subject { series: Ok(baseline), .. }) => {
            let ratio = Ratio::of(&series.samples_ns, &baseline.samples_ns);
            (Some(ratio), ratio.verdict(results.settings.noise_percent / 100.0))
        }
        Some(_) => {
            warnings.push("not compared, because the baseline failed".to_owned());
            (None, Verdict::Unclear)
        }
    };
    Row {
        median_ns: Some(summary.median),
        mean_ns: Some(summary.mean),
        error_ns: Some(summary.error),
        stddev_ns: Some(summary.stddev),
        throughput: series.throughput,
        ratio: ratio.map(|ratio| ratio.estimate),
        ratio_low: ratio.map(|ratio| ratio.low),
        ratio_high: ratio.map(|ratio| ratio.high),
        ratio_stddev: ratio.map(|ratio| ratio.stddev),
        verdict,
        criterion_quick: series.timing == Timing::Quick,
        answer_checked: series.inspection.checked,
        allocated_bytes: series.inspection.allocated_bytes,
        allocations: series.inspection.allocations,
        samples_ns: series.samples_ns.clone(),
        warnings,
        notes: series.inspection.notes.clone(),
        ..row
    }
}

fn warnings(series: &Series, median_ns: f64, empty_ns: f64) -> Vec<String> {
    let signs = [
        (stats::has_several_modes(&series.samples_ns), "the samples have several modes"),
        (stats::drifts(&series.samples_ns), "the time drifted between early and late rounds"),
        (
            stats::median(&series.early_over_late) >= STILL_WARMING,
            "still speeding up after its warm-up",
        ),
        (
            median_ns < empty_ns * EMPTY_BENCHMARKS,
            "the time cannot be told from an empty benchmark's",
        ),
    ];
    signs.into_iter().filter(|&(seen, _)| seen).map(|(_, warning)| warning.to_owned()).collect()
}

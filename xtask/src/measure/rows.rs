//! Turns a group's samples into rows of results.

use super::{Comparison, Group, Rules, Series, Subject};
use crate::results::{Results, Row, Verdict};
use crate::stats::{self, Ratio, Summary};

/// A time below this many empty benchmarks may be nothing but the loop around it.
const EMPTY_BENCHMARKS: f64 = 2.0;

/// A recurring cost that widens an interval by this fraction earns a warning.
const NOTABLE_COARSENESS: f64 = 0.01;

impl Group<'_> {
    /// The rows of a group that has run, for adding to `results`.
    pub(crate) fn rows(&self, rules: &Rules, results: &Results) -> Vec<Row> {
        let rows_of = |comparison: &Comparison| {
            let baseline = comparison.baseline();
            let mut rows = Vec::from_iter(
                comparison.subjects.iter().map(|it| row(it, baseline, rules, results)),
            );
            if let Some(last) = rows.last_mut() {
                last.recheck.clone_from(&comparison.recheck);
            }
            rows
        };
        self.comparisons.iter().flat_map(rows_of).collect()
    }
}

fn row(subject: &Subject, baseline: Option<&Subject>, rules: &Rules, results: &Results) -> Row {
    let target = subject.benchmark.target;
    let position = |subject: &Subject| subject.benchmark.target.build.position(&results.builds);
    let build = position(subject);
    let row = Row {
        package: target.package.clone(),
        target: target.name.clone(),
        id: subject.benchmark.id.clone(),
        name: subject.name.clone(),
        job: results.builds[build].job.clone(),
        revision: results.builds[build].revision.clone(),
        build,
        baseline: baseline.map(|baseline| baseline.benchmark.id.clone()),
        baseline_build: position(baseline.unwrap_or(subject)),
        ..Row::default()
    };
    let series = match &subject.series {
        Ok(series) => series,
        Err(failure) => {
            return Row { verdict: Verdict::Failed, failure: Some(failure.to_string()), ..row };
        }
    };

    let summary = Summary::of(&series.samples);
    let mut warnings = warnings(series, summary.median, results.environment.empty_benchmark_ns);
    let (ratio, verdict) = match baseline {
        None => (None, Verdict::Baseline),
        Some(baseline) if std::ptr::eq(subject, baseline) => (Some(Ratio::ONE), Verdict::Baseline),
        Some(Subject { series: Ok(baseline), .. }) if baseline.unit != series.unit => {
            warnings.push("not compared, because the baseline has another unit".to_owned());
            (None, Verdict::Unclear)
        }
        Some(Subject { series: Ok(baseline), .. }) => {
            let ratio = series.over(baseline, &rules.schedule);
            let either = |is_so: fn(&Series) -> bool| is_so(series) || is_so(baseline);
            let may_hide_a_cost = either(|it| it.survey.has_stray_stalls || it.survey.has_failed);
            match ratio.verdict(rules.noise) {
                _ if either(|it| it.is_mostly_clock) => (Some(ratio), Verdict::Unclear),
                Verdict::Same if may_hide_a_cost => (Some(ratio), Verdict::Unclear),
                verdict => (Some(ratio), verdict),
            }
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
        criterion_quick: series.timing.is_quick(),
        unit: series.unit.clone(),
        calls_surveyed: series.survey.calls,
        answer_checked: series.inspection.checked,
        allocated_bytes: series.inspection.allocated_bytes,
        allocations: series.inspection.allocations,
        samples_ns: series.samples.clone(),
        warnings,
        notes: series.inspection.notes.clone(),
        ..row
    }
}

fn warnings(series: &Series, median_ns: f64, empty_ns: f64) -> Vec<String> {
    let signs = [
        (
            series.is_mostly_clock,
            "the first call outlasts the warm-up, so too few calls were timed",
        ),
        (series.survey.has_failed, "long runs fail, so a cost that recurs may not be counted"),
        (
            series.survey.has_stray_stalls,
            "long runs stall at random, which may be a cost that is not counted",
        ),
        (
            series.coarseness() > NOTABLE_COARSENESS,
            "a large cost recurs too seldom to be measured closely",
        ),
        (stats::has_several_modes(&series.samples), "the samples have several modes"),
        (stats::drifts(&series.samples), "the time drifted between early and late rounds"),
        (series.is_still_warming(), "still speeding up after its warm-up"),
        (
            series.unit.is_none() && median_ns < empty_ns * EMPTY_BENCHMARKS,
            "the time cannot be told from an empty benchmark's",
        ),
    ];
    signs.into_iter().filter(|&(seen, _)| seen).map(|(_, warning)| warning.to_owned()).collect()
}

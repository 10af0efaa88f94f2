//! Counts the benchmarks of a group, and compares and explains their counts.

use anyhow::Result;

use super::explain::Functions;
use super::{Count, Counter};
use crate::criterion::{Failure, Outcome};
use crate::measure::rows::{BASELINE_FAILED, failed, set_ratio, unmeasured};
use crate::measure::{Comparison, Group, Rules, Subject};
use crate::results::{Recheck, Results, Row, Verdict};
use crate::stats::Ratio;

/// A count that does not repeat is taken this many times. Five of one build are all above five of an
/// identical one once in 252 times.
const MAX_COUNTS: usize = 5;

/// The counts of one benchmark.
struct Counts {
    first: Count,
    /// For one call, in each process.
    all: Vec<f64>,
}

impl Counts {
    fn range(&self) -> [f64; 2] {
        [f64::min, f64::max].map(|pick| self.all.iter().copied().fold(self.all[0], pick))
    }

    fn varies(&self) -> bool {
        self.all.iter().any(|&count| count != self.all[0])
    }

    fn over(&self, baseline: &Self) -> Ratio {
        let ([least, most], [base_least, base_most]) = (self.range(), baseline.range());
        let estimate = self.all[0] / baseline.all[0];
        Ratio { estimate, low: least / base_most, high: most / base_least, stddev: 0.0 }
    }
}

impl Counter<'_> {
    /// Checks answers, and gives the rows of `group` with counts in place of times.
    pub(crate) fn rows(
        &self,
        group: &mut Group,
        rules: &Rules,
        results: &Results,
    ) -> Result<Vec<Row>> {
        group.inspect(self.harness)?;
        let mut rows = Vec::new();
        for comparison in &group.comparisons {
            let counts = comparison.subjects.iter().map(|subject| self.first_count(subject));
            let mut counts: Vec<_> = counts.collect::<Result<_>>()?;
            self.confirm(comparison, &mut counts, rules)?;
            let start = rows.len();
            rows.extend((0..counts.len()).map(|at| row(comparison, &counts, at, rules, results)));
            if results.settings.explain {
                let first = |at: usize| {
                    Ok(counts[at].as_ref().map(|it| it.first.clone()).map_err(Clone::clone))
                };
                explain(comparison, &mut rows[start..], first)?;
            }
        }
        Ok(rows)
    }

    /// Adds to the timed `rows` of `group` the functions that changed.
    pub(crate) fn explain(&self, group: &Group, mut rows: &mut [Row]) -> Result<()> {
        for comparison in &group.comparisons {
            let own = rows.split_off_mut(..comparison.subjects.len()).expect("each has a row");
            let count = |at| Ok(self.first_count(&comparison.subjects[at])?.map(|it| it.first));
            explain(comparison, own, count)?;
        }
        Ok(())
    }

    fn first_count(&self, subject: &Subject) -> Result<Outcome<Counts>> {
        let Subject { benchmark, series, .. } = subject;
        if let Err(failure) = series {
            return Ok(Err(failure.clone()));
        }
        if benchmark.is_repeat {
            let why = "cannot be counted apart from an earlier benchmark of that name; rename it";
            return Ok(Err(Failure(why.to_owned())));
        }
        let first = attempt!(self.count(benchmark));
        Ok(Ok(Counts { all: vec![first.per_call()], first }))
    }

    /// Where two builds of a benchmark differ, counts both again, to see whether the counts repeat.
    fn confirm(
        &self,
        comparison: &Comparison,
        counts: &mut [Outcome<Counts>],
        rules: &Rules,
    ) -> Result<()> {
        let (subjects, Some(baseline)) = (&comparison.subjects, comparison.baseline()) else {
            return Ok(());
        };
        for at in
            (1..subjects.len()).filter(|&at| subjects[at].benchmark.id == baseline.benchmark.id)
        {
            while let (Ok(old), Ok(new)) = (&counts[0], &counts[at]) {
                let ratio = new.over(old);
                let matters = ratio.verdict(rules.noise) != Verdict::Same
                    || rules.is_beyond_gate(ratio.estimate);
                let wanted = if old.varies() || new.varies() { MAX_COUNTS } else { 2 };
                if !matters || new.all.len() >= wanted {
                    break;
                }
                for side in [0, at] {
                    match (self.count(subjects[side].benchmark)?, &mut counts[side]) {
                        (Ok(again), Ok(counts)) => counts.all.push(again.per_call()),
                        (Err(failure), counts) => *counts = Err(failure),
                        (Ok(_), Err(_)) => {}
                    }
                }
            }
        }
        Ok(())
    }
}

fn row(
    comparison: &Comparison,
    counts: &[Outcome<Counts>],
    at: usize,
    rules: &Rules,
    results: &Results,
) -> Row {
    let mut row = unmeasured(&comparison.subjects[at], comparison.baseline(), results);
    let own = match &counts[at] {
        Ok(own) => own,
        Err(failure) => return failed(row, failure),
    };
    row.instructions = Some(own.all[0]);
    row.warnings.extend(own.first.warnings.iter().map(|&warning| warning.to_owned()));
    row.warnings
        .extend(own.varies().then(|| "the count differs from one process to the next".to_owned()));
    match &counts[0] {
        _ if !comparison.has_baseline => row.verdict = Verdict::Baseline,
        _ if at == 0 => set_ratio(&mut row, Ratio::ONE, Verdict::Baseline),
        Ok(baseline) => {
            let ratio = own.over(baseline);
            set_ratio(&mut row, ratio, ratio.verdict(rules.noise));
            row.recheck = rules.is_beyond_gate(ratio.estimate).then(|| Recheck {
                ratio: ratio.estimate,
                ratio_low: ratio.low,
                ratio_high: ratio.high,
                regressed: rules.is_beyond_gate(ratio.low),
                samples_ns: Vec::new(),
                baseline_samples_ns: Vec::new(),
            });
        }
        Err(_) => row.warnings.push(BASELINE_FAILED.to_owned()),
    }
    row
}

/// Fills in the changes of each of `rows` that differs from the first. `count` is given a position.
fn explain(
    comparison: &Comparison,
    rows: &mut [Row],
    count: impl Fn(usize) -> Result<Outcome<Count>>,
) -> Result<()> {
    let functions = |at: usize| -> Result<Outcome<Functions>> {
        let program = &comparison.subjects[at].benchmark.target.executable;
        Ok(Ok(Functions::of(&attempt!(count(at)), program)?))
    };
    let mut changed = rows.iter_mut().enumerate().filter(|(_, row)| row.has_changed()).peekable();
    if changed.peek().is_none() {
        return Ok(());
    }
    let before = functions(0)?;
    for (at, row) in changed {
        match (&before, &functions(at)?) {
            (Ok(before), Ok(after)) => row.changes = Some(after.changes_from(before)),
            (Err(failure), _) | (_, Err(failure)) => {
                row.warnings.push(format!("not explained: {failure}"))
            }
        }
    }
    Ok(())
}

//! Runs a group in shuffled, interleaved rounds, and goes on with those that are undecided.

use std::mem;
use std::time::{Duration, Instant};

use anyhow::Result;
use fastrand::Rng;

use super::{Comparison, Group, Series, Subject};
use crate::criterion::Harness;
use crate::results::{Recheck, Settings, Verdict};
use crate::stats::{Ratio, Schedule};
use crate::ui::Progress;

/// When a comparison has been measured enough.
pub(crate) struct Rules {
    pub(super) schedule: Schedule,
    pub(super) noise: f64,
    /// The ratio above which `--fail-above` fails.
    gate: Option<f64>,
}

impl Rules {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            schedule: Schedule::new(
                settings.rounds,
                settings.max_rounds.unwrap_or(settings.rounds),
            ),
            noise: settings.noise_percent / 100.0,
            gate: settings.fail_above_percent.map(|percent| 1.0 + percent / 100.0),
        }
    }

    pub(super) fn is_beyond_gate(&self, ratio: f64) -> bool {
        self.gate.is_some_and(|gate| ratio > gate)
    }

    fn seems_to_differ(&self, case: &Series, baseline: &Series) -> bool {
        let estimate = case.over(baseline, &self.schedule).estimate;
        estimate.max(estimate.recip()) > 1.0 + self.noise
    }

    /// Whether further rounds could change what is said of `case`.
    fn is_undecided(&self, case: &Series, baseline: &Series) -> bool {
        let ratio = case.over(baseline, &self.schedule);
        // They would only narrow the interval down to this.
        let narrowest = Ratio { low: ratio.estimate, high: ratio.estimate, ..ratio }
            .widened(case.coarseness() + baseline.coarseness());
        let is_open = |it: Ratio| it.verdict(self.noise) == Verdict::Unclear;
        let spans_gate =
            |it: Ratio| self.gate.is_some_and(|gate| (it.low..it.high).contains(&gate));
        is_open(ratio) && !is_open(narrowest) || spans_gate(ratio) && !spans_gate(narrowest)
    }
}

impl Group<'_> {
    /// Checks answers, then gives each benchmark one process in each of the first rounds.
    pub(crate) fn run(
        &mut self,
        rules: &Rules,
        harness: &Harness,
        progress: &Progress,
    ) -> Result<()> {
        self.inspect(harness)?;
        let mut rng = Rng::new();
        let mut comparisons = Vec::from_iter(&mut self.comparisons);
        for _ in 0..rules.schedule.least() {
            rng.shuffle(&mut comparisons);
            for comparison in &mut comparisons {
                comparison.round(|_| true, harness, &mut rng)?;
                progress.advance(comparison.round_time().as_micros() as u64);
            }
        }
        Ok(())
    }

    /// Gives further rounds to the cases that are undecided, for about `allowance` at most.
    ///
    /// Those that seem to differ go first. They matter most, and proving sameness takes much longer.
    pub(crate) fn decide(
        &mut self,
        rules: &Rules,
        allowance: Duration,
        harness: &Harness,
    ) -> Result<()> {
        let (start, mut rng) = (Instant::now(), Rng::new());
        for is_urgent_only in [true, false] {
            let mut open = Vec::from_iter(&mut self.comparisons);
            while !open.is_empty() {
                for comparison in mem::take(&mut open) {
                    let undecided = comparison.undecided(rules, is_urgent_only);
                    if !undecided.is_empty() && start.elapsed() < allowance {
                        let is_chosen = |at| at == 0 || undecided.contains(&at);
                        comparison.round(is_chosen, harness, &mut rng)?;
                        open.push(comparison);
                    }
                }
            }
        }
        Ok(())
    }

    /// Measures afresh each pair whose whole interval is beyond the gate, in as many rounds again.
    pub(crate) fn recheck(
        &mut self,
        rules: &Rules,
        harness: &Harness,
        progress: &Progress,
    ) -> Result<()> {
        let (Some(gate), mut rng) = (rules.gate, Rng::new()) else { return Ok(()) };
        for comparison in &mut self.comparisons {
            if comparison.ratio(&rules.schedule).is_none_or(|ratio| ratio.low <= gate) {
                continue;
            }
            progress.stage(format!("Measuring {} again", comparison.subjects[0].benchmark.id));
            let first = comparison.replace_samples(Default::default());
            let rounds = first[1].len();
            (0..rounds).try_for_each(|_| comparison.round(|_| true, harness, &mut rng))?;
            let ratio = comparison.ratio(&Schedule::fixed(rounds));
            let [baseline_samples_ns, samples_ns] = comparison.replace_samples(first);
            comparison.recheck = ratio.map(|ratio| Recheck {
                ratio: ratio.estimate,
                ratio_low: ratio.low,
                ratio_high: ratio.high,
                regressed: ratio.low > gate,
                samples_ns,
                baseline_samples_ns,
            });
        }
        Ok(())
    }

    /// A check calls the case that was declared first, whichever is compared with which here.
    pub(super) fn inspect(&mut self, harness: &Harness) -> Result<()> {
        let mut subjects =
            Vec::from_iter(self.comparisons.iter_mut().flat_map(|it| &mut it.subjects));
        subjects.sort_by_key(|subject| subject.position);
        for at in 0..subjects.len() {
            let Subject { benchmark, name, .. } = &*subjects[at];
            let is_peer = |other: &&&mut Subject| {
                other.benchmark.target == benchmark.target && other.name.is_peer_of(name)
            };
            let reference_failed =
                subjects.iter().find(is_peer).is_some_and(|it| it.series.is_err());
            subjects[at].inspect(harness, reference_failed)?;
        }
        Ok(())
    }
}

impl Comparison<'_> {
    /// Runs the subjects at the chosen positions back to back, so that they meet the same machine.
    fn round(
        &mut self,
        is_chosen: impl Fn(usize) -> bool,
        harness: &Harness,
        rng: &mut Rng,
    ) -> Result<()> {
        let mut chosen = Vec::from_iter((0..self.subjects.len()).filter(|&at| is_chosen(at)));
        rng.shuffle(&mut chosen);
        chosen.into_iter().try_for_each(|at| self.subjects[at].sample(harness))
    }

    /// The positions of the cases that have been in every round so far, and need more. There are none
    /// if `is_urgent_only` and none of them seems to differ.
    fn undecided(&self, rules: &Rules, is_urgent_only: bool) -> Vec<usize> {
        let Some(Ok(baseline)) = self.baseline().map(|it| &it.series) else { return Vec::new() };
        let rounds = baseline.samples.len();
        let cases = (1..).zip(&self.subjects[1..]);
        let cases = cases.filter_map(|(at, it)| Some((at, it.series.as_ref().ok()?)));
        let open = Vec::from_iter(cases.filter(|(_, case)| {
            rounds < rules.schedule.most()
                && case.samples.len() == rounds
                && case.unit == baseline.unit
                && rules.is_undecided(case, baseline)
        }));
        if is_urgent_only && !open.iter().any(|(_, case)| rules.seems_to_differ(case, baseline)) {
            return Vec::new();
        }
        open.into_iter().map(|(at, _)| at).collect()
    }

    /// The ratio of a pair that can be compared.
    fn ratio(&self, schedule: &Schedule) -> Option<Ratio> {
        let [Subject { series: Ok(old), .. }, Subject { series: Ok(new), .. }] = &self.subjects[..]
        else {
            return None;
        };
        (new.unit == old.unit).then(|| new.over(old, schedule))
    }

    fn replace_samples(&mut self, mut samples: [Vec<f64>; 2]) -> [Vec<f64>; 2] {
        for (subject, samples) in self.subjects.iter_mut().zip(&mut samples) {
            if let Ok(series) = &mut subject.series {
                mem::swap(&mut series.samples, samples);
            }
        }
        samples
    }
}

impl Subject<'_> {
    fn inspect(&mut self, harness: &Harness, baseline_failed: bool) -> Result<()> {
        let Ok(series) = &mut self.series else { return Ok(()) };
        match harness.inspect(self.benchmark.target, &self.benchmark.id, baseline_failed)? {
            Ok(inspection) => series.inspection = inspection,
            Err(failure) => self.series = Err(failure),
        }
        Ok(())
    }

    fn sample(&mut self, harness: &Harness) -> Result<()> {
        if let Ok(series) = &mut self.series
            && let Err(failure) = series.add_sample(self.benchmark, harness)?
        {
            self.series = Err(failure);
        }
        Ok(())
    }
}

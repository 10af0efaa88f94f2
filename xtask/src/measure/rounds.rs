//! Runs a group in shuffled, interleaved rounds.

use std::mem;

use anyhow::Result;
use fastrand::Rng;

use super::{Comparison, Group, Subject};
use crate::criterion::Harness;
use crate::results::Recheck;
use crate::stats::Ratio;
use crate::ui::Progress;

impl Group<'_> {
    /// Checks answers, then gives each benchmark one process in each round.
    pub(crate) fn run(
        &mut self,
        rounds: usize,
        harness: &Harness,
        progress: &Progress,
    ) -> Result<()> {
        self.inspect(harness)?;
        let mut rng = Rng::new();
        let mut comparisons = Vec::from_iter(&mut self.comparisons);
        for _ in 0..rounds {
            rng.shuffle(&mut comparisons);
            for comparison in &mut comparisons {
                comparison.round(harness, &mut rng)?;
                let series = comparison.subjects.iter().flat_map(|subject| &subject.series);
                progress.advance(series.map(|series| series.cost.as_micros() as u64).sum());
            }
        }
        Ok(())
    }

    /// Measures afresh each pair whose whole interval is more than `limit_percent` slower.
    pub(crate) fn recheck(
        &mut self,
        limit_percent: f64,
        rounds: usize,
        harness: &Harness,
        progress: &Progress,
    ) -> Result<()> {
        let (limit, mut rng) = (1.0 + limit_percent / 100.0, Rng::new());
        for comparison in &mut self.comparisons {
            if comparison.ratio().is_none_or(|ratio| ratio.low <= limit) {
                continue;
            }
            progress.stage(format!("Measuring {} again", comparison.subjects[0].benchmark.id));
            let first = comparison.replace_samples(Default::default());
            (0..rounds).try_for_each(|_| comparison.round(harness, &mut rng))?;
            let ratio = comparison.ratio();
            let [baseline_samples_ns, samples_ns] = comparison.replace_samples(first);
            comparison.recheck = ratio.map(|ratio| Recheck {
                ratio: ratio.estimate,
                ratio_low: ratio.low,
                ratio_high: ratio.high,
                regressed: ratio.low > limit,
                samples_ns,
                baseline_samples_ns,
            });
        }
        Ok(())
    }

    /// A check calls the case that was declared first, whichever is compared with which here.
    fn inspect(&mut self, harness: &Harness) -> Result<()> {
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
    /// The subjects run back to back, so that they meet the same machine.
    fn round(&mut self, harness: &Harness, rng: &mut Rng) -> Result<()> {
        let mut subjects = Vec::from_iter(&mut self.subjects);
        rng.shuffle(&mut subjects);
        subjects.into_iter().try_for_each(|subject| subject.sample(harness))
    }

    /// The ratio of a pair that has not failed.
    fn ratio(&self) -> Option<Ratio> {
        let [Subject { series: Ok(old), .. }, Subject { series: Ok(new), .. }] = &self.subjects[..]
        else {
            return None;
        };
        Some(Ratio::of(&new.samples_ns, &old.samples_ns))
    }

    fn replace_samples(&mut self, mut samples: [Vec<f64>; 2]) -> [Vec<f64>; 2] {
        for (subject, samples) in self.subjects.iter_mut().zip(&mut samples) {
            if let Ok(series) = &mut subject.series {
                mem::swap(&mut series.samples_ns, samples);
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
        let Ok(series) = &mut self.series else { return Ok(()) };
        match harness.measure(self.benchmark.target, &self.benchmark.id, series.timing)? {
            Ok(measurement) => {
                series.samples_ns.push(measurement.sample_ns());
                series.early_over_late.push(measurement.early_over_late());
            }
            Err(failure) => self.series = Err(failure),
        }
        Ok(())
    }
}

//! Runs a group in shuffled, interleaved rounds.

use anyhow::Result;
use fastrand::Rng;

use super::{Group, Subject};
use crate::criterion::Harness;
use crate::ui::Progress;

impl Group<'_> {
    pub(crate) fn name(&self) -> &str {
        &self.comparisons[0][0].name.group
    }

    /// The progress steps of one round.
    pub(crate) fn steps(&self) -> u64 {
        self.comparisons.iter().flatten().map(Subject::steps).sum()
    }

    /// Checks answers, then gives each benchmark one process in each round.
    pub(crate) fn run(
        &mut self,
        rounds: usize,
        harness: &Harness,
        progress: &Progress,
    ) -> Result<()> {
        let steps = Vec::from_iter(
            self.comparisons.iter().map(|cases| Vec::from_iter(cases.iter().map(Subject::steps))),
        );
        for cases in &mut self.comparisons {
            for case in 0..cases.len() {
                let baseline_failed = cases[0].series.is_err();
                cases[case].inspect(harness, baseline_failed)?;
            }
        }

        let mut rng = Rng::new();
        for _ in 0..rounds {
            // The cases of one input run back to back, so that they meet the same machine.
            for input in shuffled(self.comparisons.len(), &mut rng) {
                for case in shuffled(self.comparisons[input].len(), &mut rng) {
                    self.comparisons[input][case].sample(harness)?;
                    progress.advance(steps[input][case]);
                }
            }
        }
        Ok(())
    }
}

fn shuffled(len: usize, rng: &mut Rng) -> Vec<usize> {
    let mut order = Vec::from_iter(0..len);
    rng.shuffle(&mut order);
    order
}

impl Subject<'_> {
    fn steps(&self) -> u64 {
        self.series.as_ref().map_or(0, |series| series.cost.as_micros() as u64)
    }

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

//! Counts the instructions of one call under valgrind's callgrind. `docs/instructions.md` gives the method.

mod batches;
mod callgrind;
mod dump;
mod explain;
mod rows;
mod symbols;

use std::cell::RefCell;

use anyhow::Result;

use batches::{Batches, Cuts, Stop};
pub(crate) use callgrind::Callgrind;
use dump::{Dumps, Profile};

use crate::criterion::{Benchmark, Failure, Harness, Outcome};

/// What one call of a benchmark runs.
#[derive(Clone)]
struct Count {
    /// Of all the `calls` together.
    profile: Profile,
    calls: u64,
    warnings: Vec<&'static str>,
}

impl Count {
    fn per_call(&self) -> f64 {
        // A routine that was optimised away may round to nothing, and a ratio needs more.
        Self::rounded(self.profile.values().sum::<u64>() as f64 / self.calls as f64).max(0.01)
    }

    /// Rounding drops the few instructions with which each batch starts.
    fn rounded(per_call: f64) -> f64 {
        match per_call {
            few @ ..1000.0 => (few * 100.0).round() / 100.0,
            many => many.round(),
        }
    }
}

/// A benchmark is called until it has run so many instructions, or the second many in a quick run.
const BUDGET: u64 = 50_000_000;
const QUICK_BUDGET: u64 = 5_000_000;

pub(crate) struct Counter<'a> {
    callgrind: Callgrind,
    budget: u64,
    harness: &'a Harness<'a>,
}

impl<'a> Counter<'a> {
    pub(crate) fn new(callgrind: Callgrind, is_quick: bool, harness: &'a Harness) -> Self {
        Self { callgrind, budget: if is_quick { QUICK_BUDGET } else { BUDGET }, harness }
    }

    fn count(&self, benchmark: &Benchmark) -> Result<Outcome<Count>> {
        let loops = symbols::timing_loops(&benchmark.target.executable)?;
        let mut cuts = Cuts::Loops;
        loop {
            let folder = self.harness.supervisor.scratch_folder()?;
            let target = self.callgrind.wrap(benchmark.target, &loops, cuts, folder.path())?;
            let dumps = Dumps::in_folder(folder.path(), &benchmark.target.executable)?;
            let state = RefCell::new((dumps, Batches::new(&loops, cuts, self.budget)));
            let has_enough = || {
                let (dumps, batches) = &mut *state.borrow_mut();
                batches.take_from(dumps)
            };
            let outcome = self.harness.double_until(&target, &benchmark.id, &has_enough)?;
            if let Err(failure) = outcome {
                return Ok(Err(callgrind::explain_failure(failure)));
            }
            match state.into_inner().1.finish() {
                Ok(count) => return Ok(Ok(count)),
                Err(Stop::StartAgain(other)) => cuts = other,
                Err(Stop::NothingRan) => {
                    return Ok(Err(Failure(
                        "valgrind saw no timing loop of criterion's".to_owned(),
                    )));
                }
            }
        }
    }
}

//! Makes criterion call a routine a known number of times, whatever the clock says.
//!
//! Under `--quick` it enters its *timing loop* with 1 call, then 2, then 4, and reads the clock in
//! between. Each is a *batch*. It goes on until two agree or its time is up, and we ask for neither.

use anyhow::Result;

use super::{Harness, Outcome, failure, only};
use crate::target::Target;

/// A method of `Bencher` or `AsyncBencher`. Criterion never lets one be inlined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TimingLoop {
    /// All that it runs is timed.
    Plain,
    /// It also runs set-up. It reads the clock as it starts and ends, and around each timed stretch.
    Batched,
}

impl TimingLoop {
    /// Whether a batched loop alone could read the clock so often in so many `calls`.
    pub(crate) fn may_read_clock(reads: usize, calls: usize) -> bool {
        reads.is_multiple_of(2) && (4..=2 + 2 * calls).contains(&reads)
    }

    /// `function` is a path without generic arguments.
    pub(crate) fn of(function: &str) -> Option<Self> {
        let (owner, method) = function.rsplit_once("::")?;
        match method {
            _ if !(owner.contains("criterion") && owner.ends_with("Bencher")) => None,
            "iter" | "iter_custom" => Some(Self::Plain),
            "iter_batched" | "iter_batched_ref" => Some(Self::Batched),
            _ => None,
        }
    }
}

impl Harness<'_> {
    /// Runs ever longer batches until the caller `has_enough`, or the group's own settings end them.
    pub(crate) fn double_until(
        &self,
        target: &Target,
        id: &str,
        has_enough: &dyn Fn() -> bool,
    ) -> Result<Outcome<()>> {
        let home = self.supervisor.scratch_folder()?;
        let mut command = self.bench_command(target, home.path());
        command.args(["--quick", "--significance-level=1e-300", "--measurement-time=1e6"]);
        let finished =
            self.supervisor.watch(command.args(only(id)), self.timeout, &|_| has_enough())?;
        Ok(if has_enough() { Ok(()) } else { failure::check(finished, self.timeout).map(drop) })
    }
}

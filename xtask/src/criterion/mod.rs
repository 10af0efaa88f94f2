//! Everything that the driver knows about how a criterion program behaves.

mod files;
mod name;
mod overrides;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fmt, fs};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

pub(crate) use files::Measurement;
pub(crate) use name::Name;

use crate::build::Target;
use crate::process::{Finished, Supervisor};

/// Criterion lists a longer name cut to about this many bytes, and followed by `...`.
const TITLE_BYTES: usize = 100;

/// The batches of calls that a process times: the fewest that criterion allows.
const SAMPLES: usize = 10;

/// How many lines of a failed process's error output are kept.
const ERROR_LINES: usize = 20;

/// Why a benchmark gave no result. Unlike an error, it does not end the run.
#[derive(Clone, Debug)]
pub(crate) struct Failure(pub(crate) String);

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub(crate) type Outcome<T> = Result<T, Failure>;

/// How long one process runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Timing {
    Fixed {
        warm_up: Duration,
        measurement: Duration,
    },
    /// Criterion's `--quick`: two batches, after 100 ms in all. No group can override it.
    Quick,
}

/// What benches-common finds out off the clock. A plain criterion benchmark leaves it empty.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Inspection {
    pub(crate) checked: bool,
    pub(crate) allocated_bytes: Option<u64>,
    pub(crate) allocations: Option<u64>,
    pub(crate) notes: Vec<String>,
    /// The names of the group and the case, without the input.
    pub(crate) case: (String, String),
    /// Where the timed loop is, counted from a function that is known by name.
    pub(crate) timed_loop: Option<i64>,
    /// Each with whether it should hold.
    pub(crate) claims: Vec<(String, bool)>,
}

/// Runs criterion programs, one benchmark to a process.
pub(crate) struct Harness<'a> {
    pub(crate) supervisor: &'a Supervisor,
    pub(crate) timeout: Duration,
    pub(crate) full: bool,
}

impl Harness<'_> {
    /// The full name of each of a target's benchmarks, or why it could not be learnt.
    pub(crate) fn list(&self, target: &Target) -> Result<Vec<Outcome<String>>> {
        let home = scratch_folder()?;
        let listing =
            match self.run(self.command(target, home.path()).args(["--bench", "--list"]))? {
                Ok(listing) => listing,
                Err(failure) => return Ok(vec![Err(failure)]),
            };
        let titles =
            Vec::from_iter(listing.lines().filter_map(|line| line.strip_suffix(": benchmark")));
        let mut ids = Vec::new();
        for (position, title) in titles.iter().enumerate() {
            match cut_title(title) {
                None => ids.push(Ok((*title).to_owned())),
                Some(start) if titles[..position].iter().any(|t| cut_title(t) == Some(start)) => {}
                Some(start) => match self.names_starting_with(target, start)? {
                    Ok(found) => ids.extend(found.into_iter().map(Ok)),
                    Err(failure) => ids.push(Err(Failure(format!("`{title}` {failure}")))),
                },
            }
        }
        Ok(ids)
    }

    /// Only the files of a measurement hold a long name in full, so this makes the briefest one.
    fn names_starting_with(&self, target: &Target, start: &str) -> Result<Outcome<Vec<String>>> {
        let instant = Duration::from_millis(1);
        let timing = Timing::Fixed { warm_up: instant, measurement: instant };
        let found =
            self.measure_matching(target, &[&format!("^{}", regex_syntax::escape(start))], timing)?;
        // Names that fit in a title are listed on their own.
        Ok(found.map(|found| {
            found.into_iter().map(|m| m.id).filter(|id| id.len() > TITLE_BYTES).collect()
        }))
    }

    /// Runs a benchmark off the clock. With benches-common, that checks its answer.
    ///
    /// A check calls the baseline, so if that has failed, only a known answer is checked.
    pub(crate) fn inspect(
        &self,
        target: &Target,
        id: &str,
        baseline_failed: bool,
    ) -> Result<Outcome<Inspection>> {
        let home = scratch_folder()?;
        let report = home.path().join("inspection.json");
        let mut command = self.command(target, home.path());
        command.env("BENCH_BASELINE_FAILED", if baseline_failed { "1" } else { "0" });
        command.env("BENCH_REPORT", &report).args(["--test", "--exact", "--", id]);
        Ok(self.run(&mut command)?.and_then(|output| {
            let announcement = format!("Testing {}", &id[..id.floor_char_boundary(TITLE_BYTES)]);
            let started = output.matches(&announcement).count();
            exactly_one(started, "criterion did not run it")?;
            if !output.lines().any(|line| line.ends_with("Success")) {
                return Err(Failure("exited before the benchmark had finished".to_owned()));
            }
            let Ok(json) = fs::read(&report) else { return Ok(Inspection::default()) };
            serde_json::from_slice(&json)
                .map_err(|error| Failure(format!("wrote a bad report: {error}")))
        }))
    }

    /// Times a benchmark in one process. If its group overrides `timing`, that becomes quick.
    pub(crate) fn measure(
        &self,
        target: &Target,
        id: &str,
        timing: Timing,
    ) -> Result<Outcome<Measurement>> {
        Ok(self.measure_matching(target, &["--exact", "--", id], timing)?.and_then(|mut found| {
            found.retain(|measurement| measurement.id == id);
            exactly_one(found.len(), "criterion saved no samples, as happens when a time is zero")?;
            Ok(found.remove(0))
        }))
    }

    fn measure_matching(
        &self,
        target: &Target,
        filter: &[&str],
        timing: Timing,
    ) -> Result<Outcome<Vec<Measurement>>> {
        // With a folder of its own, a process cannot be credited with another's samples.
        let home = scratch_folder()?;
        let mut command = self.command(target, home.path());
        // Its statistics go unused, but with a single resample it reads out of bounds.
        command.env("BENCH_TIMING_ONLY", "1").args(["--bench", "--noplot", "--nresamples=2"]);
        match timing {
            Timing::Fixed { warm_up, measurement } => command.args([
                format!("--sample-size={SAMPLES}"),
                format!("--warm-up-time={}", warm_up.as_secs_f64()),
                format!("--measurement-time={}", measurement.as_secs_f64()),
            ]),
            // It would go on until two batches agree this closely. The rounds deal with noise.
            Timing::Quick => command.args(["--quick", "--significance-level=0.99"]),
        };
        let is_overridden = |progress: &str| match timing {
            Timing::Fixed { warm_up, measurement } => {
                overrides::announced(progress, warm_up, measurement)
            }
            Timing::Quick => false,
        };
        let start = Instant::now();
        let finished =
            self.supervisor.capture_unless(command.args(filter), self.timeout, &is_overridden)?;
        if is_overridden(&finished.stderr) {
            return self.measure_matching(target, filter, Timing::Quick);
        }
        let cost = start.elapsed();
        Ok(self.outcome(finished).and_then(|_| {
            files::read_all(home.path(), timing, cost)
                .map_err(|error| Failure(format!("saved bad samples: {error:#}")))
        }))
    }

    /// Finds out by making it panic, as criterion does when asked for too few samples.
    pub(crate) fn aborts_on_panic(&self, target: &Target) -> Result<bool> {
        const UNWOUND: i32 = 101;
        let home = scratch_folder()?;
        let mut command = self.command(target, home.path());
        // Any core dump goes with the folder.
        command.current_dir(home.path()).args(["--bench", "--list", "--sample-size=1"]);
        let finished = self.supervisor.capture(&mut command, self.timeout)?;
        ensure!(
            finished.stderr.contains("panicked"),
            "cannot check the panic strategy of {target}, which ignores criterion's options"
        );
        Ok(finished.status.is_some_and(|status| status.code() != Some(UNWOUND)))
    }

    fn command(&self, target: &Target, home: &Path) -> Command {
        let mut command = target.command();
        command
            .env("CRITERION_HOME", home)
            .env("BENCH_FULL", if self.full { "1" } else { "0" })
            .env("RUST_BACKTRACE", "0")
            .env_remove("BENCH_TIMING_ONLY")
            .env_remove("BENCH_REPORT");
        command
    }

    /// The standard output of a process that succeeded.
    fn run(&self, command: &mut Command) -> Result<Outcome<String>> {
        Ok(self.outcome(self.supervisor.capture(command, self.timeout)?))
    }

    fn outcome(&self, finished: Finished) -> Outcome<String> {
        let mut message = match finished.status {
            Some(status) if status.success() => return Ok(finished.stdout),
            Some(status) => format!("ended with {status}"),
            None => format!("timed out after {:?}; --timeout sets the limit", self.timeout),
        };
        let is_telling = |line: &&str| !line.is_empty() && !line.contains("RUST_BACKTRACE");
        let lines = Vec::from_iter(finished.stderr.lines().filter(is_telling));
        for line in &lines[lines.len().saturating_sub(ERROR_LINES)..] {
            message.extend(["\n", line]);
        }
        Err(Failure(message))
    }
}

/// Whether a program has criterion in it. Running one that has not could start its benchmarks.
pub(crate) fn is_linked_into(program: &[u8]) -> bool {
    memchr::memmem::find(program, b"This executable is a Criterion.rs benchmark").is_some()
}

/// Criterion exits with success however many benchmarks it ran.
fn exactly_one(count: usize, if_none: &str) -> Outcome<()> {
    match count {
        0 => Err(Failure(if_none.to_owned())),
        1 => Ok(()),
        _ => Err(Failure(format!("{count} benchmarks share this name"))),
    }
}

/// The start of a name that was too long to list, from a title such as `start...` or `start... #2`.
fn cut_title(title: &str) -> Option<&str> {
    let (start, suffix) = title.rsplit_once("...")?;
    let is_cut = (TITLE_BYTES - char::MAX_LEN_UTF8 + 1..=TITLE_BYTES).contains(&start.len());
    (is_cut && (suffix.is_empty() || suffix.starts_with(" #"))).then_some(start)
}

fn scratch_folder() -> Result<tempfile::TempDir> {
    tempfile::tempdir().context("cannot create a temporary folder")
}

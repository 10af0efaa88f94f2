//! Runs child processes that can neither hang the driver nor outlive it.

mod affinity;
#[cfg_attr(unix, path = "family_unix.rs")]
#[cfg_attr(windows, path = "family_windows.rs")]
mod family;
mod output;
mod scratch;

use std::cell::OnceCell;
use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{error, fmt, thread};

use anyhow::{Context, Result, ensure};
use signal_hook::consts::{SIGINT, SIGTERM};
use tempfile::TempDir;
use wait_timeout::ChildExt;

pub(crate) use affinity::Cpu;
use family::Family;
pub(crate) use family::terminal_command;
use output::Output;
use scratch::Scratch;

use crate::ui;

/// How soon an interruption is noticed. A child's exit is noticed at once.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// A benchmark that prints more than this is ended, before it fills the disk.
pub(crate) const MAX_PRINTED_BYTES: u64 = 200_000_000;

/// Of each of a benchmark's two streams, at most this much is read. It holds a list of 30,000 names.
const KEPT_BYTES: u64 = 4_000_000;

/// The error that Ctrl-C and termination signals turn into.
#[derive(Debug)]
pub(crate) struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl error::Error for Interrupted {}

pub(crate) struct Finished {
    /// `None` if the child ran out of time, or was given up.
    pub(crate) status: Option<ExitStatus>,
    /// Whether it printed more than [`MAX_PRINTED_BYTES`].
    pub(crate) has_flooded: bool,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Finished {
    pub(crate) fn succeeded(&self) -> bool {
        self.status.is_some_and(|status| status.success())
    }
}

pub(crate) struct Supervisor {
    family: Family,
    /// Made on first use, since a command that starts no child needs none.
    scratch: OnceCell<Scratch>,
    interrupted: Arc<AtomicBool>,
}

impl Supervisor {
    /// Takes over Ctrl-C and `SIGTERM`. `SIGHUP` is left alone, so that `nohup` works.
    pub(crate) fn install() -> Result<Self> {
        let interrupted = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&interrupted))
                .context("cannot watch for Ctrl-C")?;
        }
        scratch::remove_abandoned();
        Ok(Self { family: Family::new()?, scratch: OnceCell::new(), interrupted })
    }

    fn scratch(&self) -> Result<&Path> {
        if let Some(scratch) = self.scratch.get() {
            return Ok(scratch.path());
        }
        let scratch = Scratch::new().context("cannot create a temporary folder")?;
        Ok(self.scratch.get_or_init(|| scratch).path())
    }

    /// An empty folder that goes when it is dropped, or in the next run if this one is killed.
    pub(crate) fn scratch_folder(&self) -> Result<TempDir> {
        TempDir::new_in(self.scratch()?).context("cannot create a temporary folder")
    }

    /// The trimmed standard output of a tool that must succeed.
    pub(crate) fn output(&self, command: &mut Command) -> Result<String> {
        let finished = self.capture(command, Duration::MAX)?;
        ensure!(
            finished.succeeded(),
            "{} failed: {}",
            command.get_program().display(),
            finished.stderr.trim()
        );
        Ok(finished.stdout.trim().to_owned())
    }

    /// Runs a tool to its end or to `timeout`, and captures all that it prints.
    pub(crate) fn capture(&self, command: &mut Command, timeout: Duration) -> Result<Finished> {
        let stderr = Output::new_in(self.scratch()?)?;
        let finished = self.run(command.stderr(stderr.for_child()?), timeout)?;
        Ok(Finished { stderr: stderr.text(u64::MAX)?, ..finished })
    }

    /// Like [`Self::capture`], but leaves standard error where `command` sends it.
    pub(crate) fn run(&self, command: &mut Command, timeout: Duration) -> Result<Finished> {
        let stdout = Output::new_in(self.scratch()?)?;
        let status = self.status(command.stdout(stdout.for_child()?), timeout, &|| false)?;
        let (stdout, stderr) = (stdout.text(u64::MAX)?, String::new());
        Ok(Finished { status, has_flooded: false, stdout, stderr })
    }

    /// Like [`Self::capture`], for a benchmark, which may print without end. It is also ended if its
    /// standard error so far `is_hopeless`.
    pub(crate) fn watch(
        &self,
        command: &mut Command,
        timeout: Duration,
        is_hopeless: &dyn Fn(&str) -> bool,
    ) -> Result<Finished> {
        let folder = self.scratch()?;
        let (stdout, stderr) = (Output::new_in(folder)?, Output::new_in(folder)?);
        command.stdout(stdout.for_child()?).stderr(stderr.for_child()?);
        let has_flooded = || {
            [&stdout, &stderr].into_iter().flat_map(Output::len).sum::<u64>() > MAX_PRINTED_BYTES
        };
        let give_up = || has_flooded() || stderr.text(KEPT_BYTES).is_ok_and(|it| is_hopeless(&it));
        Ok(Finished {
            status: self.status(command, timeout, &give_up)?,
            has_flooded: has_flooded(),
            stdout: stdout.text(KEPT_BYTES)?,
            stderr: stderr.text(KEPT_BYTES)?,
        })
    }

    /// Waits until no other run holds `file` in `folder`, and holds it for as long as it is open.
    pub(crate) fn take_turn(&self, folder: &Path, file: &str) -> Result<File> {
        let turn = fs::create_dir_all(folder).and_then(|()| File::create(folder.join(file)));
        let turn = turn.with_context(|| format!("cannot write in {}", folder.display()))?;
        let is_taken = || matches!(turn.try_lock(), Err(TryLockError::WouldBlock));
        if is_taken() {
            ui::status("Waiting for another run on this project to end");
        }
        while is_taken() {
            self.check_interruption()?;
            thread::sleep(POLL_INTERVAL);
        }
        Ok(turn)
    }

    fn check_interruption(&self) -> Result<(), Interrupted> {
        if self.interrupted.load(Ordering::Relaxed) { Err(Interrupted) } else { Ok(()) }
    }

    fn status(
        &self,
        command: &mut Command,
        timeout: Duration,
        give_up: &dyn Fn() -> bool,
    ) -> Result<Option<ExitStatus>> {
        command.stdin(Stdio::null());
        let program = command.get_program().to_owned();
        let mut child = affinity::on_the_usual_cpu(|| self.family.spawn(command))
            .with_context(|| format!("cannot run {}", program.display()))?;
        let status = self.wait(&mut child, timeout, give_up);
        if !matches!(status, Ok(Some(_))) {
            self.family.kill(&mut child)?;
        }
        status
    }

    fn wait(
        &self,
        child: &mut Child,
        timeout: Duration,
        give_up: &dyn Fn() -> bool,
    ) -> Result<Option<ExitStatus>> {
        let start = Instant::now();
        loop {
            let left = timeout.saturating_sub(start.elapsed());
            let status = child.wait_timeout(left.min(POLL_INTERVAL))?;
            self.check_interruption()?;
            if status.is_some() || left.is_zero() || give_up() {
                return Ok(status);
            }
        }
    }
}

/// Git, for the repository around `folder`, even within a hook that was told of another.
pub(crate) fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder);
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        git.env_remove(variable);
    }
    git
}

//! Runs child processes that can neither hang the driver nor outlive it.

mod affinity;
#[cfg_attr(unix, path = "family_unix.rs")]
#[cfg_attr(windows, path = "family_windows.rs")]
mod family;

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{error, fmt, thread};

use anyhow::{Context, Result, ensure};
use signal_hook::consts::{SIGINT, SIGTERM};
use wait_timeout::ChildExt;

pub(crate) use affinity::Cpu;
use family::Family;
pub(crate) use family::terminal_command;

/// How soon an interruption is noticed. A child's exit is noticed at once.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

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
        Ok(Self { family: Family::new()?, interrupted })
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

    /// Runs `command` to its end or to `timeout`, and captures what it prints.
    pub(crate) fn capture(&self, command: &mut Command, timeout: Duration) -> Result<Finished> {
        self.capture_unless(command, timeout, &|_| false)
    }

    /// Like [`Self::capture`], but ends the child if its standard error so far `is_hopeless`.
    pub(crate) fn capture_unless(
        &self,
        command: &mut Command,
        timeout: Duration,
        is_hopeless: &dyn Fn(&str) -> bool,
    ) -> Result<Finished> {
        // Reading through the child's own handle would move the place where it writes.
        let stderr = tempfile::NamedTempFile::new().context("cannot create a temporary file")?;
        let so_far = || contents(stderr.reopen()?);
        let give_up = || so_far().is_ok_and(|text| is_hopeless(&text));
        let finished = self.run_unless(command.stderr(stderr.reopen()?), timeout, &give_up)?;
        Ok(Finished { stderr: so_far()?, ..finished })
    }

    /// Like [`Self::capture`], but leaves standard error where `command` sends it.
    pub(crate) fn run(&self, command: &mut Command, timeout: Duration) -> Result<Finished> {
        self.run_unless(command, timeout, &|| false)
    }

    /// Waits for `is_ready`, or for an interruption.
    pub(crate) fn wait_until(&self, is_ready: impl Fn() -> bool) -> Result<()> {
        while !is_ready() {
            self.check_interruption()?;
            thread::sleep(POLL_INTERVAL);
        }
        Ok(())
    }

    fn check_interruption(&self) -> Result<(), Interrupted> {
        if self.interrupted.load(Ordering::Relaxed) { Err(Interrupted) } else { Ok(()) }
    }

    fn run_unless(
        &self,
        command: &mut Command,
        timeout: Duration,
        give_up: &dyn Fn() -> bool,
    ) -> Result<Finished> {
        // Unlike a pipe, a file never blocks the child and needs no reader competing for a core.
        let stdout = tempfile::tempfile().context("cannot create a temporary file")?;
        command.stdin(Stdio::null()).stdout(stdout.try_clone()?);
        let program = command.get_program().to_owned();
        let mut child = affinity::on_the_usual_cpu(|| self.family.spawn(command))
            .with_context(|| format!("cannot run {}", program.display()))?;
        let status = self.wait(&mut child, timeout, give_up);
        if !matches!(status, Ok(Some(_))) {
            self.family.kill(&mut child)?;
        }
        Ok(Finished { status: status?, stdout: contents(stdout)?, stderr: String::new() })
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

fn contents(mut file: File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

//! Runs child processes that can neither hang the driver nor outlive it.

mod affinity;
#[cfg_attr(unix, path = "family_unix.rs")]
#[cfg_attr(windows, path = "family_windows.rs")]
mod family;

use std::fs::File;
use std::io::{Read, Seek};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{error, fmt};

use anyhow::{Context, Result};
use wait_timeout::ChildExt;

pub(crate) use affinity::Cpu;
use family::Family;

/// How soon an interruption is noticed. A child's exit is noticed at once.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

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
    /// `None` if the child ran out of time.
    pub(crate) status: Option<ExitStatus>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

pub(crate) struct Supervisor {
    family: Family,
}

impl Supervisor {
    /// Takes over the process's termination signals, so it can be called only once.
    pub(crate) fn install() -> Result<Self> {
        ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))
            .context("cannot watch for Ctrl-C")?;
        Ok(Self { family: Family::new()? })
    }

    /// Runs `command` to its end or to `timeout`, and captures what it prints.
    pub(crate) fn capture(&self, command: &mut Command, timeout: Duration) -> Result<Finished> {
        let stderr = scratch_file()?;
        let finished = self.run(command.stderr(stderr.try_clone()?), timeout)?;
        Ok(Finished { stderr: contents(stderr)?, ..finished })
    }

    /// Like [`Self::capture`], but leaves standard error where `command` sends it.
    pub(crate) fn run(&self, command: &mut Command, timeout: Duration) -> Result<Finished> {
        // Unlike a pipe, a file never blocks the child and needs no reader competing for a core.
        let stdout = scratch_file()?;
        command.stdin(Stdio::null()).stdout(stdout.try_clone()?);
        let program = command.get_program().to_owned();
        let mut child = self
            .family
            .spawn(command)
            .with_context(|| format!("cannot run {}", program.display()))?;
        let status = wait(&mut child, timeout);
        if !matches!(status, Ok(Some(_))) {
            self.family.kill(&mut child)?;
        }
        Ok(Finished { status: status?, stdout: contents(stdout)?, stderr: String::new() })
    }
}

fn wait(child: &mut Child, timeout: Duration) -> Result<Option<ExitStatus>> {
    let start = Instant::now();
    loop {
        let left = timeout.saturating_sub(start.elapsed());
        let status = child.wait_timeout(left.min(POLL_INTERVAL))?;
        if INTERRUPTED.load(Ordering::Relaxed) {
            return Err(Interrupted.into());
        }
        if status.is_some() || left.is_zero() {
            return Ok(status);
        }
    }
}

fn scratch_file() -> Result<File> {
    tempfile::tempfile().context("cannot create a temporary file")
}

fn contents(mut file: File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

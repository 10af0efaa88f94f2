//! Keeps every descendant in a process group that dies with the driver.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, kill_process_group};

/// A command that may write to the terminal, although its group is not in the foreground.
///
/// With these signals ignored, writing works under `stty tostop`, and a prompt fails and does not hang.
pub(crate) fn terminal_command(program: impl AsRef<OsStr>) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", r#"trap '' TTIN TTOU; exec "$0" "$@""#]).arg(program);
    shell
}

pub(super) struct Family(RefCell<Watchdog>);

impl Family {
    pub(super) fn new() -> Result<Self> {
        Ok(Self(RefCell::new(Watchdog::new()?)))
    }

    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        command.process_group(self.0.borrow().0.id().cast_signed()).spawn()
    }

    /// Kills `child` and whatever it started.
    pub(super) fn kill(&self, child: &mut Child) -> Result<()> {
        self.0.replace(Watchdog::new()?);
        // The child may have left the group.
        child.kill()?;
        child.wait()?;
        Ok(())
    }
}

/// The group's leader: a shell that kills the group when its standard input closes.
///
/// The kernel closes that pipe however the driver ends, so this covers even `SIGKILL`, which no
/// handler can.
struct Watchdog(Child);

impl Watchdog {
    fn new() -> Result<Self> {
        let shell = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM TTIN TTOU; read -r line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn();
        shell.map(Self).context("cannot start /bin/sh to watch over child processes")
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // If the group has been stopped, the shell cannot do this itself.
        _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        _ = self.0.wait();
    }
}

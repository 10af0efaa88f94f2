//! The compiler that a job uses.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::{Supervisor, terminal_command};
use crate::workspace::Workspace;

pub(super) struct Toolchain {
    /// Rustup's name for it, unless it is the one that cargo would use anyway.
    pub(super) name: Option<String>,
    pub(super) version: String,
    /// What `rustc -vV` prints.
    pub(super) details: String,
    /// The folder of its standard library for this machine.
    pub(super) libraries: PathBuf,
    cargo: OsString,
    rustc: OsString,
}

impl Toolchain {
    pub(super) fn find(
        name: Option<&str>,
        workspace: &Workspace,
        supervisor: &Supervisor,
    ) -> Result<Self> {
        let locate = |name: &str, tool: &str| {
            let mut rustup = Command::new("rustup");
            rustup.args(["which", "--toolchain", name, tool]).env("RUSTUP_AUTO_INSTALL", "0");
            let path = supervisor.output(&mut rustup).map(OsString::from);
            path.with_context(|| format!("run `rustup toolchain install {name}`"))
        };
        let (cargo, rustc) = match name {
            Some(name) => (locate(name, "cargo")?, vec![locate(name, "rustc")?]),
            None => (workspace.config.cargo().to_owned(), super::words(workspace.config.rustc())),
        };
        let ask = |argument| {
            let mut command = Command::new(&rustc[0]);
            // Rustup picks a toolchain by the directory.
            command.current_dir(workspace.config.current_dir());
            supervisor.output(command.args(&rustc[1..]).arg(argument))
        };
        let details = ask("-vV")?;
        Ok(Self {
            name: name.map(str::to_owned),
            version: details.lines().next().unwrap_or_default().to_owned(),
            details,
            libraries: ask("--print=target-libdir")?.into(),
            cargo,
            rustc: rustc[0].clone(),
        })
    }

    pub(super) fn cargo(&self) -> Command {
        let mut command = terminal_command(&self.cargo);
        if let Some(name) = &self.name {
            // `RUSTC` outranks a compiler named in cargo's configuration.
            command.env("RUSTUP_TOOLCHAIN", name).env("RUSTC", &self.rustc).env_remove("CARGO");
        }
        command
    }
}

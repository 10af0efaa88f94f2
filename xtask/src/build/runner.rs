//! Finds the program that the user has cargo run benchmarks through.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::process::Supervisor;

/// Its words, if there is one. `cargo` is a `cargo bench` whose programs have been built.
///
/// Stable cargo tells this only to people, in the command that it would run.
pub(super) fn ask(mut cargo: Command, supervisor: &Supervisor) -> Result<Vec<String>> {
    cargo.args(["--no-run", "--verbose", "--color=never"]);
    if cfg!(windows) {
        // Cargo then quotes as it does on Unix.
        cargo.env("MSYSTEM", "MSYS");
    }
    let finished = supervisor.capture(&mut cargo, Duration::MAX)?;
    ensure!(finished.succeeded(), "cargo failed: {}", finished.stderr.trim());
    let mut lines = finished.stderr.lines().rev();
    let command = lines.find_map(|it| it.trim().strip_prefix("Executable `")?.strip_suffix('`'));
    command.and_then(before_executable).context("cargo does not say how it would run benchmarks")
}

/// Cargo quotes the arguments of a `command`, but not its program.
fn before_executable(command: &str) -> Option<Vec<String>> {
    let command = command.strip_suffix(" --bench").unwrap_or(command);
    if Path::new(command).is_file() {
        return Some(Vec::new());
    }
    let mut splits = command.match_indices(' ').map(|(at, _)| command.split_at(at));
    let (program, arguments) =
        splits.rfind(|(it, _)| Path::new(it).is_file()).or(command.split_once(' '))?;
    let mut words = shlex::split(arguments)?;
    words.pop();
    words.insert(0, program.to_owned());
    Some(words)
}

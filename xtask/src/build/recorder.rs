//! Learns how `cargo bench` starts a benchmark, by standing in as its runner.

use std::ffi::OsString;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::process::Supervisor;
use crate::ui;

/// The first argument of this program when cargo starts it in place of a benchmark.
const MODE: &str = "--record-for-the-driver";

/// What a benchmark would have been started with.
#[derive(Deserialize, Serialize)]
pub(super) struct Record {
    pub(super) executable: PathBuf,
    pub(super) folder: PathBuf,
    pub(super) environment: Vec<(OsString, OsString)>,
}

/// Prints a [`Record`] if cargo started this process as a runner, and says whether it did.
pub(crate) fn record_if_asked() -> Result<bool> {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_none_or(|first| first != MODE) {
        return Ok(false);
    }
    ui::print(serde_json::to_string(&Record {
        executable: arguments.next().context("cargo named no program")?.into(),
        folder: env::current_dir()?,
        environment: env::vars_os().collect(),
    })?);
    Ok(true)
}

/// This program, as a runner.
pub(super) struct Recorder {
    program: PathBuf,
    _copy: Option<TempDir>,
}

impl Recorder {
    pub(super) fn new(supervisor: &Supervisor) -> Result<Self> {
        // Cargo splits a runner at white space, and knows no quotation marks.
        let is_one_word =
            |path: &PathBuf| path.to_str().is_some_and(|it| !it.contains(char::is_whitespace));
        let original = env::current_exe()?;
        if is_one_word(&original) {
            return Ok(Self { program: original, _copy: None });
        }
        let folder = supervisor.scratch_folder()?;
        let program = folder.path().join("xtask").with_extension(env::consts::EXE_EXTENSION);
        ensure!(
            is_one_word(&program),
            "cargo cannot start {}: move it, or the temporary folder, to a path without spaces",
            original.display()
        );
        fs::copy(original, &program)?;
        Ok(Self { program, _copy: Some(folder) })
    }

    /// Its value for cargo's `runner` setting.
    pub(super) fn setting(&self) -> String {
        format!("{} {MODE}", self.program.display())
    }
}

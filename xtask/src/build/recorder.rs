//! Learns how `cargo bench` starts a benchmark, by standing in as its runner.

use std::ffi::OsString;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Result, ensure};
use clap::Args;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::process::Supervisor;
use crate::ui;

/// What a benchmark would have been started with.
#[derive(Deserialize, Serialize)]
pub(super) struct Record {
    pub(super) executable: PathBuf,
    pub(super) folder: PathBuf,
    pub(super) environment: Vec<(OsString, OsString)>,
}

// The command line that cargo gives its runner.
#[derive(Debug, Args)]
pub(crate) struct RecordOptions {
    executable: PathBuf,
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl RecordOptions {
    pub(crate) const COMMAND: &str = "record-for-the-driver";

    pub(crate) fn record(&self) -> Result<()> {
        let (executable, folder) = (self.executable.clone(), env::current_dir()?);
        let environment = env::vars_os().collect();
        ui::print(serde_json::to_string(&Record { executable, folder, environment })?);
        Ok(())
    }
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
        format!("{} {}", self.program.display(), RecordOptions::COMMAND)
    }
}

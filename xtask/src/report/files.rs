//! Writes the result files.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Machines, csv, html, markdown};
use crate::results::Results;

/// The file that the others are made from.
pub(crate) const STORED: &str = "results.json";

/// The folder that a run's results go to.
pub(crate) struct Folder(PathBuf);

impl Folder {
    /// The folder that the user named. Results already there are replaced by the first `write`.
    pub(crate) fn at(path: &Path) -> Result<Self> {
        fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))?;
        tempfile::tempfile_in(path)
            .with_context(|| format!("cannot write in {}", path.display()))?;
        Ok(Self(path.to_owned()))
    }

    /// Keeps other runs from writing here for as long as the file is open.
    pub(crate) fn claim(&self) -> Result<File> {
        // Only on Unix can a folder itself be locked.
        let lock =
            if cfg!(unix) { File::open(&self.0) } else { File::create(self.0.join(".lock")) };
        let lock = lock.with_context(|| format!("cannot lock {}", self.0.display()))?;
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        ensure!(!is_taken, "another run is writing its results to {}", self.0.display());
        Ok(lock)
    }

    /// A new folder in `parent`, named after the time.
    pub(crate) fn new_in(parent: &Path, time: jiff::Timestamp) -> Result<Self> {
        let Self(parent) = Self::at(parent)?;
        let stem = time.strftime("%Y-%m-%d_%H-%M-%S").to_string();
        let mut path = parent.join(&stem);
        for attempt in 2.. {
            match fs::create_dir(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                    path.set_file_name(format!("{stem}_{attempt}"));
                }
                created => {
                    created.with_context(|| format!("cannot create {}", path.display()))?;
                    break;
                }
            }
        }
        Ok(Self(path))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn write(&self, results: &Results) -> Result<()> {
        let json = serde_json::to_string_pretty(results)? + "\n";
        self.replace(STORED, json.as_bytes())?;
        self.write_reports(results)
    }

    /// Leaves the stored file alone, since it may hold fields that only a later release knows.
    pub(crate) fn write_reports(&self, results: &Results) -> Result<()> {
        self.replace("index.html", html::render(results).as_bytes())?;
        self.replace("results.md", markdown::render(results).as_bytes())?;
        self.replace("results.csv", &csv::render(results)?)
    }

    pub(crate) fn write_machines(&self, machines: &Machines) -> Result<()> {
        // This report has no CSV, and one that is there would describe something else.
        _ = fs::remove_file(self.0.join("results.csv"));
        self.replace("index.html", html::render_machines(machines).as_bytes())?;
        self.replace("results.md", markdown::render_machines(machines).as_bytes())
    }

    /// A reader, or a kill, meets either the old file or the new one, whole.
    fn replace(&self, name: &str, contents: &[u8]) -> Result<()> {
        let path = self.0.join(name);
        let write = || -> io::Result<()> {
            // `make_in` gives the file ordinary permissions, where `tempfile_in` makes it private.
            let mut draft =
                tempfile::Builder::new().make_in(&self.0, |path| File::create_new(path))?;
            draft.write_all(contents)?;
            draft.as_file().sync_all()?;
            draft.persist(&path)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }
}

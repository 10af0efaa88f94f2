//! One temporary folder for each run. A run that is killed cannot remove its own, so the next does.

use std::fs::{self, File};
use std::path::Path;
use std::{env, io};

use tempfile::TempDir;

const PREFIX: &str = "xtask-scratch-";

/// The system releases the lock on this file however the run ends.
const LOCK: &str = "in-use";

pub(super) struct Scratch {
    // Windows cannot remove an open file, so this is dropped first.
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    pub(super) fn new() -> io::Result<Self> {
        let folder = TempDir::with_prefix(PREFIX)?;
        // The file gets its name only once it is locked, or another run could take it for abandoned.
        let unnamed = tempfile::NamedTempFile::new_in(&folder)?;
        // Where files cannot be locked, no run will think this one abandoned either.
        _ = unnamed.as_file().try_lock();
        Ok(Self { _lock: unnamed.persist(folder.path().join(LOCK))?, folder })
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }
}

pub(super) fn remove_abandoned() {
    for entry in fs::read_dir(env::temp_dir()).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().to_string_lossy().starts_with(PREFIX);
        if is_ours && File::open(entry.path().join(LOCK)).is_ok_and(|it| it.try_lock().is_ok()) {
            _ = fs::remove_dir_all(entry.path());
        }
    }
}

//! What a child prints. It goes to a file, which never blocks the child and, unlike a pipe, needs
//! no reader that competes for a core.

use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

pub(super) struct Output(NamedTempFile);

impl Output {
    pub(super) fn new_in(folder: &Path) -> Result<Self> {
        NamedTempFile::new_in(folder).map(Self).context("cannot create a temporary file")
    }

    /// Each use opens the file anew, so that reading does not move the place where the child writes.
    pub(super) fn for_child(&self) -> io::Result<Stdio> {
        self.0.reopen().map(Stdio::from)
    }

    pub(super) fn len(&self) -> io::Result<u64> {
        Ok(self.0.as_file().metadata()?.len())
    }

    /// All of it, or only the start and the end if it is longer than `kept` bytes.
    pub(super) fn text(&self, kept: u64) -> io::Result<String> {
        let (mut file, len, mut bytes) = (self.0.reopen()?, self.len()?, Vec::new());
        if len > kept {
            file.by_ref().take(kept / 2).read_to_end(&mut bytes)?;
            bytes.extend(format!(" [{} bytes left out] ", len - kept).bytes());
            file.seek(SeekFrom::Start(len - kept / 2))?;
        }
        file.take(if len > kept { kept / 2 } else { kept }).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

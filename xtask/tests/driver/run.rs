//! Starts the driver, and reads what it leaves.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) fn driver(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.current_dir(folder).env_remove("CLICOLOR_FORCE");
    command
}

pub(crate) fn bench(mut xtask: Command, arguments: &[&str], out: &Path) -> Command {
    xtask.args(["bench", "--quick", "--rounds", "6", "--out"]).arg(out).args(arguments);
    xtask
}

/// A finished `bench`, and the folder of its results.
pub(crate) struct Run {
    pub(crate) output: Output,
    pub(crate) folder: TempDir,
}

impl Run {
    pub(crate) fn bench(xtask: Command, arguments: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { output: bench(xtask, arguments, folder.path()).output().unwrap(), folder }
    }

    /// Runs `bench` into the same folder.
    pub(crate) fn again(self, xtask: Command, arguments: &[&str]) -> Self {
        Self { output: bench(xtask, arguments, self.folder.path()).output().unwrap(), ..self }
    }

    /// Checks the exit status, and that standard error holds `message`.
    #[track_caller]
    pub(crate) fn ends(self, code: i32, message: &str) -> Self {
        assert_eq!(self.output.status.code(), Some(code), "{}", self.stderr());
        assert!(self.stderr().contains(message), "{}", self.stderr());
        self
    }

    pub(crate) fn stdout(&self) -> String {
        text(&self.output.stdout)
    }

    pub(crate) fn stderr(&self) -> String {
        text(&self.output.stderr)
    }

    pub(crate) fn file(&self, name: &str) -> String {
        let contents = fs::read_to_string(self.folder.path().join(name));
        contents.unwrap_or_else(|error| panic!("{name}: {error}\n{}", self.stderr()))
    }

    pub(crate) fn results(&self) -> Value {
        serde_json::from_str(&self.file("results.json")).unwrap()
    }

    /// Each row as its id, job and ratio.
    pub(crate) fn ratios(&self) -> Vec<String> {
        let describe = |row: &Value| {
            let ratio = row["ratio"].as_f64().map_or("-".to_owned(), |ratio| format!("{ratio:.1}"));
            format!("{} {} {ratio}", row["id"].as_str().unwrap(), row["job"].as_str().unwrap())
        };
        self.results()["rows"].as_array().unwrap().iter().map(describe).collect()
    }
}

pub(crate) fn row<'a>(results: &'a Value, group: &str, case: &str) -> &'a Value {
    let mut rows = results["rows"].as_array().unwrap().iter();
    rows.find(|row| row["group"] == group && row["case"] == case)
        .unwrap_or_else(|| panic!("no {group}/{case} in {results}"))
}

pub(crate) fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub(crate) fn wait_until(event: &str, happened: impl Fn() -> bool) {
    for _ in 0..6000 {
        if happened() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    panic!("gave up waiting for {event}");
}

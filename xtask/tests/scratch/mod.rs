//! A workspace made of the fixtures, and ways to run the driver in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("scratch workspace");
    fs::create_dir_all(root.join("benches")).unwrap();
    let manifest = format!(
        r#"
        bench = [
            {{ name = "checked", harness = false }},
            {{ name = "plain", harness = false }},
            {{ name = "gated", path = "absent.rs", required-features = ["extra"] }},
        ]
        features.extra = []
        package = {{ name = "fixture", edition = "2024" }}
        profile.bench.opt-level = 0
        workspace = {{}}

        [dev-dependencies]
        benches-common.path = {:?}
        criterion = {{ version = "0.8", default-features = false }}
        "#,
        xtask.with_file_name("benches-common"),
    );
    write_if_changed(&root.join("Cargo.toml"), manifest.as_bytes());
    write_if_changed(&root.join("benches/checked.rs"), include_bytes!("../fixtures/checked.rs"));
    write_if_changed(&root.join("benches/plain.rs"), include_bytes!("../fixtures/plain.rs"));
    // The same versions are already downloaded, so this needs no network.
    write_if_changed(
        &root.join("Cargo.lock"),
        &fs::read(xtask.with_file_name("Cargo.lock")).unwrap(),
    );

    let build = command_in(&root).arg("build").output().unwrap();
    assert!(build.status.success(), "{}", text(&build.stderr));
    root
});

/// Spares a rebuild, and is atomic because some test runners give each test its own process.
fn write_if_changed(path: &Path, contents: &[u8]) {
    if !fs::read(path).is_ok_and(|old| old == contents) {
        let draft = tempfile::NamedTempFile::new_in(path.parent().unwrap()).unwrap();
        fs::write(&draft, contents).unwrap();
        draft.persist(path).unwrap();
    }
}

fn command_in(root: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.current_dir(root.join("benches")).env("CARGO_TARGET_DIR", root.join("build here"));
    command.env_remove("CLICOLOR_FORCE");
    command
}

/// The driver, started from a subfolder of the workspace.
pub(crate) fn xtask() -> Command {
    command_in(&ROOT)
}

pub(crate) fn bench(arguments: &[&str], out: &Path) -> Command {
    let mut command = xtask();
    command.args(["bench", "--quick", "--rounds", "6", "--out"]).arg(out).args(arguments);
    command
}

/// A finished `bench`, and the folder of its results.
pub(crate) struct Run {
    pub(crate) output: Output,
    pub(crate) folder: TempDir,
}

impl Run {
    pub(crate) fn bench(arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let output = bench(arguments, folder.path()).envs(environment.iter().copied()).output();
        Self { output: output.unwrap(), folder }
    }

    /// Runs `bench` into the same folder.
    pub(crate) fn again(self, arguments: &[&str]) -> Self {
        Self { output: bench(arguments, self.folder.path()).output().unwrap(), ..self }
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
}

pub(crate) fn row<'a>(results: &'a Value, group: &str, case: &str) -> &'a Value {
    let mut rows = results["rows"].as_array().unwrap().iter();
    rows.find(|row| row["group"] == group && row["case"] == case)
        .unwrap_or_else(|| panic!("no {group}/{case} in {results}"))
}

pub(crate) fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

#[cfg(unix)]
pub(crate) fn wait_until(event: &str, happened: impl Fn() -> bool) {
    for _ in 0..2400 {
        if happened() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    panic!("gave up waiting for {event}");
}

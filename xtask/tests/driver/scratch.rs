//! A workspace of fixtures on the real criterion. It is slow to build, so tests share it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::run::{driver, text};

static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("scratch workspace");
    fs::create_dir_all(root.join("benches")).unwrap();
    let manifest = format!(
        r#"
        bench = [
            {{ name = "checked", harness = false }},
            {{ name = "habits", harness = false }},
            {{ name = "plain", harness = false }},
            {{ name = "gated", path = "absent.rs", harness = false, required-features = ["extra"] }},
        ]
        features.extra = []
        package = {{ name = "fixture", edition = "2024" }}
        # As in the job `debug`, so that criterion aborts if the driver misuses it.
        profile.bench = {{ opt-level = 0, debug-assertions = true }}
        workspace = {{}}

        [dev-dependencies]
        benches-common.path = {:?}
        criterion = {{ version = "0.8", default-features = false }}
        "#,
        xtask.with_file_name("benches-common"),
    );
    write_if_changed(&root.join("Cargo.toml"), manifest.as_bytes());
    write_if_changed(&root.join("benches/checked.rs"), include_bytes!("../fixtures/checked.rs"));
    write_if_changed(&root.join("benches/habits.rs"), include_bytes!("../fixtures/habits.rs"));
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
    let mut command = driver(&root.join("benches"));
    command.env("CARGO_TARGET_DIR", root.join("build here"));
    command
}

/// The driver, started from a subfolder of the workspace.
pub(crate) fn xtask() -> Command {
    command_in(&ROOT)
}

/// The same, with the group `g` of `fixtures/habits.rs`.
pub(crate) fn with_habit(habit: &str) -> Command {
    let mut command = xtask();
    command.env("FIXTURE_HABIT", habit);
    command
}

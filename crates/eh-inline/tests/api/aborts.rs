//! The edges at which a process ends, seen from outside it.
#![cfg(not(miri))]

use std::env;
use std::process::Command;

/// Builds the crate and `programs/edges.rs` with a panic strategy. Gives whether the program
/// aborted, and what it printed.
fn run(strategy: &str, argument: &str) -> (bool, String) {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let rustc = |arguments: &str| {
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["--edition=2024", &format!("-Cpanic={strategy}")]).args(arguments.split(' '));
        rustc.arg("--out-dir").arg(folder.path()).arg("-L").arg(folder.path());
        assert!(rustc.current_dir(env!("CARGO_MANIFEST_DIR")).status().unwrap().success());
    };
    rustc(r#"src/lib.rs --crate-name=eh_inline --crate-type=rlib --cfg=feature="std""#);
    rustc("tests/programs/edges.rs --extern=eh_inline");

    let mut program = Command::new(folder.path().join("edges"));
    let output = program.arg(argument).current_dir(folder.path()).output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(complaint.contains("the body fails"), "it ended before its panic: {complaint}");
    // A panic that unwinds out of `main` gives 101.
    let has_aborted = !matches!(output.status.code(), Some(0 | 101));
    (has_aborted, String::from_utf8(output.stdout).unwrap())
}

#[test]
fn one_panic_runs_every_cleanup_and_is_caught() {
    let printed = "fault\nfinally\nclose\ndefer\npanicked: the body fails\n";
    assert_eq!(run("unwind", "once"), (false, printed.to_owned()));
}

#[test]
fn a_panic_in_a_cleanup_during_a_panic_aborts() {
    assert_eq!(run("unwind", "twice"), (true, "fault\n".to_owned()));
}

#[test]
fn under_the_abort_strategy_nothing_is_cleaned_up_or_caught() {
    assert_eq!(run("abort", "once"), (true, String::new()));
}

//! The limits on what a run may cost, whatever its benchmarks do.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::mock::Mock;
use crate::run::{Run, bench, driver, row, text, wait_until};
use crate::scratch::with_habit;

/// Why the case with this habit failed.
fn failure(habit: &str) -> String {
    let results = Run::bench(with_habit(habit), &["g"]).ends(1, "`g/other`").results();
    assert!(row(&results, "g", "base")["median_ns"].is_f64());
    row(&results, "g", "other")["failure"].as_str().unwrap().to_owned()
}

#[test]
fn a_benchmark_that_prints_without_end_is_stopped() {
    assert!(failure("flood").starts_with("printed over 200 MB"));
}

#[test]
fn a_long_panic_keeps_its_start_and_its_end() {
    let failure = failure("long panic");
    assert!(failure.len() < 2000, "{} bytes", failure.len());
    assert!(failure.contains("firstyyy") && failure.contains("yyylast"), "{failure}");
}

#[test]
fn a_benchmark_that_exits_has_no_time() {
    assert_eq!(failure("exit"), "exited before the benchmark had finished");
}

/// Starts a run whose benchmark waits for as long as the file `held` is there.
fn start_held(mock: &Mock, xtask: Command, out: &Path) -> Child {
    let wait = r#"fn main() {
        fs::write("../began", "").unwrap();
        while fs::exists("../held").unwrap() { std::thread::sleep(std::time::Duration::from_millis(20)) }"#;
    mock.edit("benches/mock.rs", "fn main() {", wait);
    mock.write("../held", "");
    let mut command = bench(xtask, &["--manifest-path", "the package/Cargo.toml"], out);
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("the benchmark's start", || mock.top().join("began").exists());
    child
}

#[test]
fn a_second_run_refuses_the_same_folder_and_waits_its_turn_for_another() {
    let mock = Mock::new("");
    let [taken, free, log] = ["taken", "free", "log"].map(|name| mock.top().join(name));
    let mut first = start_held(&mock, mock.xtask(), &taken);
    let second = |out| bench(mock.xtask(), &["--manifest-path", "the package/Cargo.toml"], out);

    let refused = second(&taken).output().unwrap();
    assert_eq!(refused.status.code(), Some(1));
    assert!(text(&refused.stderr).contains("another run is writing its results to"));

    let mut waiting = second(&free);
    waiting.stdout(Stdio::null()).stderr(File::create(&log).unwrap());
    let mut waiting = waiting.spawn().unwrap();
    wait_until("the notice", || text(&fs::read(&log).unwrap()).contains("Waiting for another run"));
    fs::remove_file(mock.top().join("held")).unwrap();
    assert!(first.wait().unwrap().success() && waiting.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn the_next_run_removes_what_a_killed_one_left() {
    let (mock, temporary) = (Mock::new(""), tempfile::tempdir().unwrap());
    let xtask = || {
        let mut command = mock.xtask();
        command.env("TMPDIR", temporary.path());
        command
    };
    let left_after_another_run = || {
        xtask().args(["report", "absent"]).output().unwrap();
        fs::read_dir(temporary.path()).unwrap().count()
    };
    let mut victim = start_held(&mock, xtask(), &mock.top().join("out"));
    assert_eq!(left_after_another_run(), 1, "a run that is alive keeps its folder");
    victim.kill().and_then(|()| victim.wait()).unwrap();
    assert_eq!(left_after_another_run(), 0);
}

#[test]
fn results_past_the_limit_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    File::create(folder.path().join("results.json")).unwrap().set_len(100_000_001).unwrap();
    let output = driver(folder.path()).args(["report", "."]).output().unwrap();
    assert!(text(&output.stderr).contains("larger than the limit of 100 MB"));
}

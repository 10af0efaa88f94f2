//! `asm`, on a real program. The workspace is not optimised, so every function keeps its calls.
#![cfg(all(unix, any(target_arch = "x86_64", target_arch = "aarch64")))]

use crate::run::text;
use crate::scratch::xtask;

/// The exit status, and all that was printed.
fn asm(arguments: &str) -> (Option<i32>, String) {
    let output =
        xtask().arg("asm").args(arguments.split(' ')).env("FIXTURE_CLAIMS", "1").output().unwrap();
    (output.status.code(), text(&output.stdout) + &text(&output.stderr))
}

#[test]
fn the_subject_is_the_marked_function_or_else_the_timed_loop() {
    let (code, printed) = asm("claims/direct sum/borrow --side-by-side");
    let line = printed.lines().nth(1).unwrap();
    assert!(
        line.contains("Bencher") && line.contains("| ; benches_common::code::subject"),
        "{printed}"
    );
    assert_eq!(code, Some(0));
    assert!(asm("claims --side-by-side").1.contains("needs two cases"));
    assert!(asm("twin").1.contains("not declared with benches-common"));
}

#[test]
fn a_check_fails_for_a_false_claim_and_for_a_control_that_passes() {
    let (code, printed) = asm("--check claims/direct claims/pointer");
    assert!(code == Some(0) && printed.contains("1 claim held, and 1 broke"), "{printed}");
    for (filter, message) in [
        ("claims/indexed", "no-bounds-checks is broken: "),
        ("claims/harmless", "this control should break it"),
        ("sum", "nothing to check"),
    ] {
        let (code, printed) = asm(&format!("--check {filter}"));
        assert!(code == Some(1) && printed.contains(message), "{printed}");
    }
}

//! Measures the driver itself, on work whose true ratios are known.
//!
//! Each input is one trial. `cargo xtask bench calibration --full` runs all those of the first group.

use std::cell::{Cell, LazyCell};
use std::hint::black_box;
use std::thread;
use std::time::Duration;

use benches_common::{Criterion, Group, Input, Rng};

/// Independent loads and multiplications, which slow down when a neighbour shares the core.
#[inline(never)]
fn checksum(words: &[u64], passes: usize) -> u64 {
    let pass = |_| black_box(words).iter().map(|word| word.wrapping_mul(word >> 7)).fold(0, mix);
    (0..black_box(passes)).map(pass).fold(0, mix)
}

fn mix(sum: u64, word: u64) -> u64 {
    sum.rotate_left(1) ^ word
}

fn trial(number: u64) -> Input<Vec<u64>, u64> {
    let words = |rng: &mut Rng| Vec::from_iter((0..256).map(|_| rng.u64(..)));
    Input::new(format_args!("trial {number}"), words).seed(number)
}

fn calibration(criterion: &mut Criterion) {
    Group::new("calibration")
        .input(trial(1))
        .inputs((2..=200).map(|number| trial(number).full_only()))
        .case("work", |words| checksum(words, 10))
        .case("the same work", |words| checksum(words, 10))
        .case("10% more work", |words| checksum(words, 11))
        .mark_control()
        .register(criterion);
}

fn small_change(criterion: &mut Criterion) {
    Group::new("small-change")
        .inputs((1..=20).map(|number| trial(number).full_only()))
        .case("work", |words| checksum(words, 100))
        .case("the same work", |words| checksum(words, 100))
        .case("3% more work", |words| checksum(words, 103))
        .mark_control()
        .register(criterion);
}

fn uneven_calls(criterion: &mut Criterion) {
    let passes = LazyCell::new(|| {
        thread::sleep(Duration::from_millis(50));
        10
    });
    let calls = Cell::new(0_u64);
    Group::new("uneven-calls")
        .inputs((1..=10).map(|number| trial(number).full_only()))
        .case("work", |words| checksum(words, 10))
        .case("the same work after a first call of 50 ms", move |words| checksum(words, *passes))
        .case("5 times the work, 4 of them in every 1,000th call", move |words| {
            calls.update(|count| count + 1);
            checksum(words, if calls.get().is_multiple_of(1000) { 40_010 } else { 10 })
        })
        .mark_control()
        .register(criterion);
}

benches_common::main!(calibration, small_change, uneven_calls);

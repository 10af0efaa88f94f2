//! Measures the driver itself: how often it calls equal work different, and finds 10% more work.
//!
//! Each input is one trial. `cargo xtask bench calibration --full` runs them all.

use std::hint::black_box;

use benches_common::{Criterion, Group, Input, Rng};

const TRIALS: u64 = 200;

/// Independent loads and multiplications, which slow down when a neighbour shares the core.
#[inline(never)]
fn checksum(words: &[u64], passes: usize) -> u64 {
    let pass = |_| black_box(words).iter().map(|word| word.wrapping_mul(word >> 7)).fold(0, mix);
    (0..passes).map(pass).fold(0, mix)
}

fn mix(sum: u64, word: u64) -> u64 {
    sum.rotate_left(1) ^ word
}

fn calibration(criterion: &mut Criterion) {
    let words = |rng: &mut Rng| Vec::from_iter((0..256).map(|_| rng.u64(..)));
    Group::new("calibration")
        .inputs((1..=TRIALS).map(|trial| {
            let input = Input::new(format_args!("trial {trial}"), words).seed(trial);
            if trial == 1 { input } else { input.full_only() }
        }))
        .case("work", |words| checksum(words, black_box(10)))
        .case("the same work", |words| checksum(words, black_box(10)))
        .case("10% more work", |words| checksum(words, black_box(11)))
        .mark_control()
        .register(criterion);
}

benches_common::main!(calibration);

//! The statistics on known values, and their error rates on seeded synthetic noise.

use std::f64::consts::TAU;

use fastrand::Rng;

use super::*;
use crate::results::Verdict;

const TRIALS: usize = 1000;
const ROUNDS: usize = 20;
const NOISE_BAND: f64 = 0.02;

fn log_normal(rng: &mut Rng, sigma: f64) -> f64 {
    (sigma * (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (TAU * rng.f64()).cos()).exp()
}

/// A busy machine: whole rounds differ by 20%, processes by `sigma`, and 1 in 20 is hit by a spike.
fn noisy_ratio(rng: &mut Rng, rounds: usize, sigma: f64, true_ratio: f64) -> Ratio {
    let round = |_| {
        let load = log_normal(rng, 0.2);
        let mut process =
            || load * log_normal(rng, sigma) * if rng.u8(..20) == 0 { 1.7 } else { 1.0 };
        (true_ratio * process(), process())
    };
    let (case, baseline): (Vec<f64>, Vec<f64>) = (0..rounds).map(round).unzip();
    Ratio::of(&case, &baseline)
}

fn share_of_trials(mut holds: impl FnMut(&mut Rng) -> bool) -> f64 {
    let mut rng = Rng::with_seed(1);
    (0..TRIALS).filter(|_| holds(&mut rng)).count() as f64 / TRIALS as f64
}

#[test]
fn a_summary_matches_the_textbook() {
    let summary = Summary::of(&[2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0]);
    assert_eq!((summary.mean, summary.median), (5.0, 4.5));
    assert!((summary.stddev - 2.138).abs() < 1e-3);
    // Student's t for 99.9% and 7 degrees of freedom is 5.408.
    assert!((summary.error - 5.408 * 2.138 / 8f64.sqrt()).abs() < 1e-3);
}

#[test]
fn intervals_take_the_ranks_of_the_sign_test() {
    for (rounds, low, high) in [(6, 1, 6), (8, 1, 8), (9, 2, 8), (20, 6, 15), (100, 40, 61)] {
        let ratio = Ratio::of(&Vec::from_iter((1..=rounds).map(f64::from)), &[1.0; 100]);
        assert_eq!((ratio.low, ratio.high), (low.into(), high.into()), "{rounds} rounds");
    }
}

#[test]
fn a_verdict_needs_the_whole_interval() {
    for (low, high, verdict) in [
        (0.5, 0.97, Verdict::Faster),
        (1.03, 2.0, Verdict::Slower),
        (0.99, 1.01, Verdict::Same),
        (1.01, 1.03, Verdict::Same),
        (1.01, 1.5, Verdict::Unclear),
        (0.8, 1.2, Verdict::Unclear),
    ] {
        assert_eq!(
            Ratio { low, high, ..Ratio::ONE }.verdict(NOISE_BAND),
            verdict,
            "{low} to {high}"
        );
    }
}

#[test]
fn intervals_cover_the_true_ratio() {
    for rounds in [MIN_ROUNDS, 9, ROUNDS] {
        let covered = share_of_trials(|rng| {
            let ratio = noisy_ratio(rng, rounds, 0.1, 1.3);
            (ratio.low..=ratio.high).contains(&1.3)
        });
        assert!(covered >= 0.94, "{covered} with {rounds} rounds");
    }
}

#[test]
fn equal_work_is_rarely_called_different() {
    for sigma in [0.005, 0.03, 0.06] {
        let false_alarms = share_of_trials(|rng| {
            let verdict = noisy_ratio(rng, ROUNDS, sigma, 1.0).verdict(NOISE_BAND);
            matches!(verdict, Verdict::Faster | Verdict::Slower)
        });
        assert!(false_alarms <= 0.01, "{false_alarms} at sigma {sigma}");
    }
}

#[test]
fn a_tenth_more_work_is_found() {
    let found = share_of_trials(|rng| {
        noisy_ratio(rng, ROUNDS, 0.03, 1.1).verdict(NOISE_BAND) == Verdict::Slower
    });
    assert!(found >= 0.95, "{found}");
}

fn samples(rng: &mut Rng, level: impl Fn(usize) -> f64) -> Vec<f64> {
    (0..ROUNDS).map(|round| level(round) * log_normal(rng, 0.03)).collect()
}

#[test]
fn two_modes_are_told_from_one_and_from_an_outlier() {
    let warned =
        |level: fn(usize) -> f64| share_of_trials(|rng| has_several_modes(&samples(rng, level)));
    assert!(warned(|round| if round % 2 == 0 { 10.0 } else { 14.0 }) >= 0.95);
    assert!(warned(|_| 10.0) <= 0.01);
    assert!(warned(|round| if round == 3 { 30.0 } else { 10.0 }) <= 0.01);
    assert!(!has_several_modes(&[10.0; MIN_ROUNDS]));
}

#[test]
fn drift_is_told_from_noise() {
    let warned = |level: fn(usize) -> f64| share_of_trials(|rng| drifts(&samples(rng, level)));
    assert!(warned(|round| 10.0 + round as f64 * 0.15) >= 0.95);
    assert!(warned(|round| if round % 2 == 0 { 10.0 } else { 14.0 }) <= 0.01);
    assert!(warned(|_| 10.0) <= 0.01);
    assert!(!drifts(&[10.0; ROUNDS]));
}

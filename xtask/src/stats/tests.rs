//! The statistics on known values, and their error rates on seeded synthetic noise.

use std::f64::consts::TAU;

use fastrand::Rng;

use super::*;
use crate::results::Verdict;

const TRIALS: usize = 1000;
const SEQUENTIAL_TRIALS: usize = 200;
const ROUNDS: usize = 20;
const MAX_ROUNDS: usize = 400;
const NOISE_BAND: f64 = 0.02;

fn log_normal(rng: &mut Rng, sigma: f64) -> f64 {
    (sigma * (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (TAU * rng.f64()).cos()).exp()
}

/// A busy machine: whole rounds differ by 20%, processes by `sigma`, and 1 in 20 is hit by a spike.
fn noisy_round(rng: &mut Rng, sigma: f64, true_ratio: f64) -> (f64, f64) {
    let load = log_normal(rng, 0.2);
    let mut process = || load * log_normal(rng, sigma) * if rng.u8(..20) == 0 { 1.7 } else { 1.0 };
    (true_ratio * process(), process())
}

/// The ratio at the first look that `is_enough`, or else at the last.
fn noisy_ratio(
    rng: &mut Rng,
    schedule: &Schedule,
    (sigma, true_ratio): (f64, f64),
    is_enough: impl Fn(Ratio) -> bool,
) -> Ratio {
    let mut samples = (Vec::new(), Vec::new());
    samples.extend((1..schedule.least()).map(|_| noisy_round(rng, sigma, true_ratio)));
    loop {
        samples.extend([noisy_round(rng, sigma, true_ratio)]);
        let ratio = Ratio::of(&samples.0, &samples.1, schedule);
        if is_enough(ratio) || samples.0.len() == schedule.most() {
            return ratio;
        }
    }
}

/// The verdicts of many trials, each of which goes on while it is undecided.
fn verdicts(sigma: f64, true_ratio: f64) -> Vec<Verdict> {
    let (mut rng, schedule) = (Rng::with_seed(1), Schedule::new(ROUNDS, MAX_ROUNDS));
    let is_decided = |ratio: Ratio| ratio.verdict(NOISE_BAND) != Verdict::Unclear;
    let trial = |_| noisy_ratio(&mut rng, &schedule, (sigma, true_ratio), is_decided);
    (0..SEQUENTIAL_TRIALS).map(trial).map(|ratio| ratio.verdict(NOISE_BAND)).collect()
}

fn share(all: &[Verdict], wanted: &[Verdict]) -> f64 {
    all.iter().filter(|verdict| wanted.contains(verdict)).count() as f64 / all.len() as f64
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
        let ranks = Vec::from_iter((1..=rounds).map(f64::from));
        let ratio = Ratio::of(&ranks, &[1.0; 100], &Schedule::fixed(ranks.len()));
        assert_eq!((ratio.low, ratio.high), (low.into(), high.into()), "{rounds} rounds");
    }
}

#[test]
fn a_verdict_needs_the_whole_interval() {
    for (low, high, verdict) in [
        (0.5, 0.97, Verdict::Faster),
        (1.03, 2.0, Verdict::Slower),
        (0.99, 1.01, Verdict::Same),
        (1.01, 1.03, Verdict::Unclear),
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
fn intervals_cover_the_true_ratio_however_often_they_are_looked_at() {
    let misses = |ratio: Ratio| !(ratio.low..=ratio.high).contains(&1.3);
    for (least, most) in [(MIN_ROUNDS, MIN_ROUNDS), (9, 9), (ROUNDS, ROUNDS), (9, 50)] {
        let schedule = Schedule::new(least, most);
        let missed = share_of_trials(|rng| misses(noisy_ratio(rng, &schedule, (0.1, 1.3), misses)));
        assert!((0.02..=0.06).contains(&missed), "{missed} with {least} to {most} rounds");
    }
}

#[test]
fn the_first_of_many_looks_takes_the_documented_ranks() {
    assert_eq!(Schedule::new(ROUNDS, MAX_ROUNDS).trimmed(ROUNDS), 4);
}

#[test]
fn a_schedule_spends_no_more_than_its_error() {
    const MOST: usize = 16;
    let schedule = Schedule::new(MIN_ROUNDS, MOST);
    let is_ever_wrong = |tosses: &u32| {
        let heads = |rounds: usize| (tosses % (1 << rounds)).count_ones() as usize;
        (MIN_ROUNDS..=MOST).any(|rounds| heads(rounds) <= schedule.trimmed(rounds))
    };
    let error = (0..1 << MOST).filter(is_ever_wrong).count() as f64 / f64::from(1 << MOST);
    assert!((0.02..=0.025).contains(&error), "{error}");
}

#[test]
fn equal_work_is_rarely_called_different() {
    for sigma in [0.005, 0.03, 0.06] {
        let false_alarms = share(&verdicts(sigma, 1.0), &[Verdict::Faster, Verdict::Slower]);
        assert!(false_alarms <= 0.01, "{false_alarms} at sigma {sigma}");
    }
}

#[test]
fn more_work_is_found_and_never_called_the_same() {
    for (sigma, true_ratio) in [(0.06, 1.1), (0.02, 1.03)] {
        let verdicts = verdicts(sigma, true_ratio);
        let found = share(&verdicts, &[Verdict::Slower]);
        assert!(found >= 0.95 && !verdicts.contains(&Verdict::Same), "{found} of {true_ratio}");
    }
}

/// A process of 100 batches of 10 calls, which cost 1 each but for some that cost more.
fn stalls(calls_before: f64, excesses: &[(usize, f64)]) -> Stalls {
    let mut batches = [Batch { calls: 10.0, total: 10.0 }; 100];
    excesses.iter().for_each(|&(at, excess)| batches[at].total += excess);
    Stalls::of(&batches, calls_before)
}

#[test]
fn a_stall_is_believed_only_at_the_same_call_and_of_a_like_size() {
    let repeated = |other: Stalls| {
        let mut first = stalls(0.0, &[(30, 500.0), (70, 900.0)]);
        first.keep_those_in(&other);
        first.largest()
    };
    assert_eq!(repeated(stalls(0.0, &[(30, 600.0), (50, 900.0)])), Some(500.0));
    assert_eq!(repeated(stalls(200.0, &[(10, 600.0), (50, 900.0)])), Some(900.0));
    assert_eq!(repeated(stalls(0.0, &[(31, 500.0), (70, 100.0)])), None);
    assert_eq!(stalls(0.0, &[(1, 1000.0), (2, 5.0)]).share(), 1000.0 / 2005.0);
}

#[test]
fn a_small_stall_is_told_from_a_slow_stretch() {
    assert_eq!(stalls(0.0, &[(30, 8.0)]).largest(), Some(8.0));
    assert_eq!(stalls(0.0, &[(30, 8.0), (31, 9.0), (32, 8.0)]).largest(), None);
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

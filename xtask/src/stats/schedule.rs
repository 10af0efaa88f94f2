//! Intervals for a median that stay right however often they are looked at.
//!
//! Each round's ratio falls below the true median like a tossed coin, whatever the noise looks like.
//! An interval that leaves out the `t` lowest ratios starts too high only if there were at most `t`
//! heads. So the chance that it *ever* does, in any round, can be summed exactly over the ways that
//! the coin can fall. This spends the allowed chance a little at a time, as Lan and DeMets proposed.

use statrs::distribution::{Binomial, Discrete};

/// The chance of error that is allowed at each end of the interval, over all rounds together.
const ERROR: f64 = 0.025;

/// The share of it that the first look may spend. Each doubling of the rounds gets as much of the rest.
const FIRST_SHARE: f64 = 0.25;

/// How many ratios an interval may leave out at each end, after each number of rounds.
pub(crate) struct Schedule {
    least: usize,
    trimmed: Vec<usize>,
}

impl Schedule {
    /// For looks after every round from `least` to `most`.
    pub(crate) fn new(least: usize, most: usize) -> Self {
        let tosses = Binomial::new(0.5, least as u64).expect("a half is a probability");
        // The chance of each number of heads, among the runs that have not yet been wrong.
        let mut chances = Vec::from_iter((0..=least as u64).map(|heads| tosses.pmf(heads)));
        let (mut spent, mut wrong_up_to) = (chances[0], 0);
        chances[0] = 0.0;
        let mut trimmed = Vec::new();
        for rounds in least..=most {
            let progress = (rounds as f64 / least as f64).ln() / (most as f64 / least as f64).ln();
            let share =
                if least == most { 1.0 } else { FIRST_SHARE + (1.0 - FIRST_SHARE) * progress };
            while spent + chances[wrong_up_to + 1] <= ERROR * share {
                wrong_up_to += 1;
                spent += std::mem::take(&mut chances[wrong_up_to]);
            }
            trimmed.push(wrong_up_to);
            chances.push(0.0);
            for heads in (1..chances.len()).rev() {
                chances[heads] = chances[heads].midpoint(chances[heads - 1]);
            }
        }
        Self { least, trimmed }
    }

    /// For a single look.
    pub(crate) fn fixed(rounds: usize) -> Self {
        Self::new(rounds, rounds)
    }

    pub(crate) fn least(&self) -> usize {
        self.least
    }

    pub(crate) fn most(&self) -> usize {
        self.least + self.trimmed.len() - 1
    }

    pub(super) fn trimmed(&self, rounds: usize) -> usize {
        self.trimmed[rounds - self.least]
    }
}

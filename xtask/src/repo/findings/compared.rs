//! The ratio of any two rows of a group, from their stored samples.

use anyhow::{Context, Result, bail, ensure};

use crate::report::units;
use crate::results::{Results, Row, Verdict};
use crate::stats::{MIN_ROUNDS, Ratio, Schedule};

/// A row, and the one that it is compared with.
pub(super) struct Compared<'a> {
    pub(super) row: &'a Row,
    pub(super) baseline: &'a Row,
    pub(super) ratio: Ratio,
    pub(super) verdict: Verdict,
}

impl<'a> Compared<'a> {
    /// The samples of a group start in the same round, so any two of its rows can be paired.
    pub(super) fn new(row: &'a Row, over: Option<&str>, results: &'a Results) -> Result<Self> {
        let is_baseline = |other: &&Row| match over {
            Some(case) => {
                other.build == row.build
                    && other.name.is_peer_of(&row.name)
                    && other.name.case.as_deref() == Some(case)
            }
            None => other.is_baseline_of(row),
        };
        let mut peers = results.rows.iter().filter(|other| other.package == row.package);
        let baseline = peers
            .find(is_baseline)
            .with_context(|| format!("`{}` has no such baseline", row.id))?;
        let rounds = row.samples_ns.len().min(baseline.samples_ns.len());
        ensure!(rounds >= MIN_ROUNDS, "`{}` or its baseline failed", row.id);
        let (ratio, verdict) = match (row.interval(), row.ratio_stddev) {
            // What the run itself said stands, whatever today's rules would say.
            (Some([low, estimate, high]), Some(stddev)) if baseline.is_baseline_of(row) => {
                (Ratio { estimate, low, high, stddev }, row.verdict)
            }
            _ => {
                let schedule = Schedule::fixed(rounds);
                let ratio = Ratio::of(&row.samples_ns, &baseline.samples_ns, &schedule);
                (ratio, ratio.verdict(results.settings.noise_percent / 100.0))
            }
        };
        Ok(Self { row, baseline, ratio, verdict })
    }

    /// As `3.1× faster than rival`. A headline must not pass noise off as a result.
    pub(super) fn phrase(&self, rival: &str) -> Result<String> {
        let times = |factor: f64| format!("{factor:.*}×", if factor < 1.1 { 2 } else { 1 });
        Ok(match self.verdict {
            Verdict::Faster => {
                format!("{} faster than {rival}", times(self.ratio.estimate.recip()))
            }
            Verdict::Slower => format!("{} slower than {rival}", times(self.ratio.estimate)),
            Verdict::Same => format!("As fast as {rival}"),
            _ => bail!("the run did not decide `{}`, so it cannot be put as a phrase", self.row.id),
        })
    }

    pub(super) fn cell(&self) -> String {
        let mark = match self.verdict {
            Verdict::Same => "≈ ",
            Verdict::Unclear => "? ",
            _ => "",
        };
        format!("{mark}{}", units::ratio(self.ratio.estimate))
    }
}

//! Opens stored results, and refuses those that no run could have written.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{FORMAT, Results};

#[derive(Deserialize)]
struct Versioned {
    format: u64,
}

impl Results {
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let json = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::from_json(&json).with_context(|| format!("cannot open {}", path.display()))
    }

    pub(crate) fn from_json(json: &[u8]) -> Result<Self> {
        let Versioned { format } = serde_json::from_slice(json).context("it is damaged")?;
        ensure!(
            format <= FORMAT.into(),
            "it has format {format}, which is newer than this program's {FORMAT}; upgrade xtask"
        );
        let results: Self = serde_json::from_slice(json).context("it is damaged")?;
        results.validate().context("it is damaged")?;
        Ok(results)
    }

    fn validate(&self) -> Result<()> {
        ensure!(self.format > 0, "there is no format 0");
        for row in &self.rows {
            let stated = [row.median_ns, row.mean_ns, row.ratio, row.ratio_low, row.ratio_high];
            let mut numbers = stated.iter().flatten().chain(&row.samples_ns);
            ensure!(
                numbers.all(|&it| it > 0.0),
                "`{}` has a time or ratio that is not positive",
                row.id
            );
            let spreads = [row.error_ns, row.stddev_ns, row.ratio_stddev];
            ensure!(
                spreads.iter().flatten().all(|&it| it >= 0.0)
                    && row.interval().is_none_or(|ends| ends.is_sorted()),
                "`{}` has a negative spread, or a ratio outside its interval",
                row.id
            );
            let build = row.build.max(row.baseline_build);
            ensure!(
                build < self.builds.len().max(1),
                "`{}` names a build that is not listed",
                row.id
            );
        }
        Ok(())
    }
}

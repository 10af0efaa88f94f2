//! The results and outputs that a plan's last run left in its folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Plan;
use crate::results::{Results, Row};

pub(super) struct Stored {
    runs: BTreeMap<String, Results>,
    outputs: BTreeMap<String, String>,
}

impl Stored {
    pub(super) fn load(plan: &Plan, folder: &Path) -> Result<Self> {
        let run = |name: &String| {
            Ok((name.clone(), Results::load(&folder.join(format!("{name}.json")))?))
        };
        let output = |name: &String| {
            let text = fs::read_to_string(folder.join(format!("{name}.txt")));
            Ok((name.clone(), text.with_context(|| format!("cannot read {name}.txt"))?))
        };
        let runs = plan.runs.keys().map(run).collect::<Result<_>>()?;
        Ok(Self { runs, outputs: plan.outputs.keys().map(output).collect::<Result<_>>()? })
    }

    pub(super) fn run(&self, name: &str) -> Result<&Results> {
        self.runs.get(name).with_context(|| format!("the plan has no run `{name}`"))
    }

    pub(super) fn output(&self, name: &str) -> Result<&String> {
        self.outputs.get(name).with_context(|| format!("the plan has no output `{name}`"))
    }

    pub(super) fn group(&self, run: &str, group: &str) -> Result<(&Results, Vec<&Row>)> {
        let results = self.run(run)?;
        let rows = Vec::from_iter(results.rows.iter().filter(|row| row.name.group == group));
        ensure!(!rows.is_empty(), "the run `{run}` has no group `{group}`");
        Ok((results, rows))
    }
}

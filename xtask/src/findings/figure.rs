//! The kinds of figure that a plan can ask for.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::Plan;
use super::chart::{self, Bar};
use super::ratios::{Grid, Pick};
use crate::report::{self, markdown};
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

    pub(super) fn group(&self, run: &str, group: &str) -> Result<(&Results, Vec<&Row>)> {
        let results = self.run(run)?;
        let rows = Vec::from_iter(results.rows.iter().filter(|row| row.name.group == group));
        ensure!(!rows.is_empty(), "the run `{run}` has no group `{group}`");
        Ok((results, rows))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) enum Figure {
    /// Ratios, by case and by input or job.
    Table(Grid),
    /// The same as a chart.
    Chart(Grid),
    /// Single ratios from any groups, each with words of its own.
    Picks(Vec<Pick>),
    /// A chart of such ratios.
    PicksChart(Vec<Pick>),
    /// What a group's benchmarks noted.
    Notes { run: String, group: String },
    /// How often each case of a group got each verdict.
    Verdicts { run: String, group: String },
    /// The machine and compilers of a run.
    Machine(String),
    /// An output that is Markdown.
    Output(String),
    /// An output that is machine code.
    Code(String),
}

pub(super) struct Drawn {
    pub(super) markdown: String,
    pub(super) svg: Option<String>,
}

impl Figure {
    /// A chart is found at `link`.
    pub(super) fn draw(&self, stored: &Stored, link: &str) -> Result<Drawn> {
        let text = |markdown| Drawn { markdown, svg: None };
        let picture = |bars: Vec<Bar>| Drawn {
            markdown: format!("![A chart of ratios, with their intervals]({link})"),
            svg: Some(chart::render(&bars)),
        };
        let output = |name: &String| {
            stored.outputs.get(name).with_context(|| format!("the plan has no output `{name}`"))
        };
        Ok(match self {
            Self::Table(grid) => text(grid.table(stored)?),
            Self::Chart(grid) => picture(grid.bars(stored)?),
            Self::Picks(picks) => text(Pick::table(picks, stored)?),
            Self::PicksChart(picks) => {
                picture(picks.iter().map(|pick| pick.bar(stored)).collect::<Result<_>>()?)
            }
            Self::Notes { run, group } => text(notes(&stored.group(run, group)?.1)),
            Self::Verdicts { run, group } => text(verdicts(&stored.group(run, group)?.1)),
            Self::Machine(run) => text(machine(stored.run(run)?)),
            Self::Output(name) => text(output(name)?.clone()),
            Self::Code(name) => text(format!("```text\n{}\n```", output(name)?.trim_end())),
        })
    }
}

fn notes(rows: &[&Row]) -> String {
    let lines = rows.iter().flat_map(|row| {
        row.notes.iter().map(|note| vec![row.name.input.clone().unwrap_or_default(), note.clone()])
    });
    markdown::table([("Input", false), ("Note", false)].into_iter(), lines)
}

fn verdicts(rows: &[&Row]) -> String {
    let mut by_case = BTreeMap::<_, Vec<Row>>::new();
    for &row in rows.iter().filter(|row| !row.is_baseline_of(row)) {
        by_case.entry(row.name.case.clone().unwrap_or_default()).or_default().push(row.clone());
    }
    let lines = by_case.into_iter().map(|(case, rows)| vec![case, report::tally(&rows)]);
    markdown::table([("Case", false), ("Verdicts", false)].into_iter(), lines)
}

fn machine(results: &Results) -> String {
    let is_wanted =
        |(label, _): &(&str, String)| ["CPU", "OS", "Compiler", "Method", "Job"].contains(label);
    markdown::list(report::header(results).into_iter().filter(is_wanted))
}

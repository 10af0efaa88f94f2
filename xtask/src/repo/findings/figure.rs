//! The kinds of figure that a plan can ask for.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;

use super::chart;
use super::grid::Grid;
use super::picks::{Pick, Picks};
use super::stored::Stored;
use crate::report::{self, markdown, units};
use crate::results::{Results, Row};

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) enum Figure {
    /// Ratios, by case and by input or job.
    Table(Grid),
    /// A table of single ratios.
    Picks(Picks),
    /// A chart of single ratios.
    Chart(Vec<Pick>),
    /// What a group's benchmarks noted.
    Notes { run: String, group: String },
    /// How often each case of a group got each verdict, and the range of its ratios.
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
        Ok(match self {
            Self::Table(grid) => text(grid.table(stored)?),
            Self::Picks(picks) => text(picks.table(stored)?),
            Self::Chart(picks) => {
                let bars: Vec<_> =
                    picks.iter().map(|pick| pick.bar(stored)).collect::<Result<_>>()?;
                Drawn {
                    markdown: format!("![A chart of ratios, with their intervals]({link})"),
                    svg: Some(chart::render(&bars)),
                }
            }
            Self::Notes { run, group } => text(notes(&stored.group(run, group)?.1)),
            Self::Verdicts { run, group } => text(verdicts(&stored.group(run, group)?.1)),
            Self::Machine(run) => text(machine(stored.run(run)?)),
            Self::Output(name) => text(stored.output(name)?.clone()),
            Self::Code(name) => text(format!("```text\n{}\n```", stored.output(name)?.trim_end())),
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
    let line = |(case, rows): (String, Vec<Row>)| {
        let ratios = || rows.iter().filter_map(|row| row.ratio);
        let ends = [ratios().reduce(f64::min), ratios().reduce(f64::max)];
        let range = Vec::from_iter(ends.into_iter().flatten().map(units::ratio)).join("–");
        vec![case, report::tally(&rows), range]
    };
    let headings = [("Case", false), ("Verdicts", false), ("Ratios", true)];
    markdown::table(headings.into_iter(), by_case.into_iter().map(line))
}

fn machine(results: &Results) -> String {
    let is_wanted =
        |(label, _): &(&str, String)| ["CPU", "OS", "Compiler", "Method", "Job"].contains(label);
    markdown::list(report::header(results).into_iter().filter(is_wanted))
}

//! Several runs side by side. Times from different machines cannot be compared, so it holds ratios.

use indexmap::IndexMap;

use super::table::Table;
use super::{Fact, units};
use crate::results::{Build, Results, Row, Verdict};

pub(crate) struct Machines<'a> {
    /// Each run, under a name that no other has.
    pub(super) runs: Vec<(String, &'a Results)>,
    /// The lines under each title.
    pub(super) sections: IndexMap<String, Vec<Line<'a>>>,
}

/// One comparison, in each run that made it.
pub(super) struct Line<'a> {
    /// Under [`Machines::HEADINGS`].
    pub(super) names: [String; 3],
    pub(super) rows: Vec<Option<&'a Row>>,
}

impl<'a> Machines<'a> {
    pub(super) const HEADINGS: [&'static str; 3] = ["Input", "Case", "Over"];
    pub(super) const TITLE: &'static str = "Ratios across runs";
    pub(super) const LEGEND: &'static str =
        "Each figure is a case's cost over its baseline's in the same run, with its 95% interval.";

    pub(crate) fn new(named: Vec<(String, &'a Results)>) -> Self {
        let is_shared = |name| named.iter().filter(|(other, _)| other == name).count() > 1;
        let runs = Vec::from_iter((1..).zip(&named).map(|(number, (name, results))| {
            (if is_shared(name) { format!("{name} {number}") } else { name.clone() }, *results)
        }));
        let mut machines = Self { runs, sections: IndexMap::new() };
        for (run, (_, results)) in named.iter().enumerate() {
            Table::all(results).for_each(|table| machines.add(run, table));
        }
        machines
    }

    fn add(&mut self, run: usize, table: Table<'a>) {
        for row in table.rows.iter().filter(|row| !row.is_baseline_of(row)) {
            let Some(baseline) = table.rows.iter().find(|other| other.is_baseline_of(row)) else {
                continue;
            };
            let input = row.name.input.clone().unwrap_or_else(|| "-".to_owned());
            let names = [input, label(table, row), label(table, baseline)];
            let lines = self.sections.entry(table.title()).or_default();
            let free =
                lines.iter().position(|line| line.names == names && line.rows[run].is_none());
            let at = free.unwrap_or_else(|| {
                lines.push(Line { names, rows: vec![None; self.runs.len()] });
                lines.len() - 1
            });
            lines[at].rows[run] = Some(row);
        }
    }

    /// The machine and compiler of each run.
    pub(super) fn descriptions(&self) -> impl Iterator<Item = (&str, Vec<Fact>)> {
        self.runs.iter().map(|(name, results)| {
            let environment = &results.environment;
            let unfinished =
                (!results.complete).then(|| ("Note", "This run did not finish.".to_owned()));
            let facts = [
                ("CPU", super::processor(environment)),
                ("OS", environment.os.clone()),
                ("Compiler", environment.rustc.clone()),
                ("Commit", super::short(environment.commit.as_deref()).to_owned()),
            ];
            (name.as_str(), facts.into_iter().chain(unfinished).collect())
        })
    }
}

/// A ratio under another job is another comparison, even where that job ran alone.
fn label(table: Table, row: &Row) -> String {
    let is_unsaid = row.job != "default"
        && Build::label(&table.results.builds, row.build)
            .is_none_or(|it| !it.starts_with(&row.job));
    if is_unsaid { format!("{} [{}]", table.label(row), row.job) } else { table.label(row) }
}

/// `0.50 (0.48–0.53)`.
pub(super) fn cell(row: Option<&Row>) -> String {
    match row.map(|row| (row.interval(), row.verdict)) {
        Some((Some([low, ratio, high]), _)) => {
            format!("{} ({})", units::ratio(ratio), units::interval(low, high))
        }
        Some((None, Verdict::Failed)) => Verdict::Failed.to_string(),
        _ => "-".to_owned(),
    }
}

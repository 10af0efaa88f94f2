//! Chooses ratios from the stored results, and lays them out.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::chart::Bar;
use super::figure::Stored;
use crate::lists::distinct;
use crate::report::{markdown, units};
use crate::results::{Results, Row, Verdict};
use crate::stats::{MIN_ROUNDS, Ratio};

/// Part of one group.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Grid {
    run: String,
    group: String,
    /// The case that the others are compared with, under the same job. Without it, a row keeps the
    /// baseline that it was measured against.
    over: Option<String>,
    cases: Option<Vec<String>>,
    inputs: Option<Vec<String>>,
    /// Adds the most that each case allocates in a call.
    #[serde(default)]
    allocated: bool,
}

/// One case on one input, over another case.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pick {
    run: String,
    id: String,
    over: String,
    /// The name in a chart, and the cells before the ratio in a table.
    words: Vec<String>,
}

/// A row, and the one that it is compared with.
struct Compared<'a> {
    row: &'a Row,
    baseline: &'a Row,
    ratio: Ratio,
    verdict: Verdict,
}

impl<'a> Compared<'a> {
    /// The samples of a group are all from the same rounds, so any two of its rows can be paired.
    fn new(row: &'a Row, over: Option<&str>, results: &'a Results) -> Result<Self> {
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
        let ratio = Ratio::of(&row.samples_ns, &baseline.samples_ns);
        Ok(Self {
            row,
            baseline,
            ratio,
            verdict: ratio.verdict(results.settings.noise_percent / 100.0),
        })
    }

    fn cell(&self) -> String {
        let mark = match self.verdict {
            Verdict::Same => "≈ ",
            Verdict::Unclear => "? ",
            _ => "",
        };
        format!("{mark}{}", units::ratio(self.ratio.estimate))
    }

    fn bar(&self, label: String) -> Bar {
        Bar { label, ratio: self.ratio, verdict: self.verdict }
    }
}

fn case(row: &Row) -> &str {
    row.name.case.as_deref().unwrap_or_default()
}

fn input(row: &Row) -> &str {
    row.name.input.as_deref().unwrap_or_default()
}

impl Grid {
    /// Baselines are left out, since their ratio is always 1.
    fn compared<'a>(&self, stored: &'a Stored) -> Result<Vec<Compared<'a>>> {
        let (results, mut rows) = stored.group(&self.run, &self.group)?;
        for (wanted, part) in [(&self.cases, case as fn(&Row) -> &str), (&self.inputs, input)] {
            let Some(wanted) = wanted else { continue };
            for name in wanted {
                ensure!(
                    rows.iter().any(|row| part(row) == name),
                    "`{}` has no `{name}`",
                    self.group
                );
            }
            rows.retain(|row| wanted.iter().any(|name| name == part(row)));
        }
        let all = rows.into_iter().map(|row| Compared::new(row, self.over.as_deref(), results));
        let mut all = all.collect::<Result<Vec<_>>>()?;
        all.retain(|it| !std::ptr::eq(it.row, it.baseline));
        ensure!(!all.is_empty(), "that leaves nothing to compare");
        Ok(all)
    }

    pub(super) fn table(&self, stored: &Stored) -> Result<String> {
        let all = self.compared(stored)?;
        let count = |part: fn(&Row) -> &str| distinct(all.iter().map(|it| part(it.row))).len();
        let (cases, inputs) = (count(case), count(input));
        let has_jobs = stored.run(&self.run)?.builds.len() > 1;
        // The longer list goes down the page.
        let place = |row: &Row| match (has_jobs, inputs > cases.max(3)) {
            (true, _) if inputs == 1 => (case(row).to_owned(), row.job.clone()),
            (true, _) => (format!("{}: {}", case(row), input(row)), row.job.clone()),
            (false, true) => (input(row).to_owned(), case(row).to_owned()),
            (false, false) => (case(row).to_owned(), input(row).to_owned()),
        };
        let (down, across): (Vec<_>, Vec<_>) = all.iter().map(|it| place(it.row)).unzip();
        let (down, across) = (distinct(down), distinct(across));
        let line = |name: &String| {
            let of_line = || all.iter().filter(|it| place(it.row).0 == *name);
            let cell = |column: &String| {
                of_line().find(|it| place(it.row).1 == *column).map_or("-".into(), Compared::cell)
            };
            let bytes =
                of_line().filter_map(|it| it.row.allocated_bytes).max().filter(|_| self.allocated);
            [name.clone()]
                .into_iter()
                .chain(across.iter().map(cell))
                .chain(bytes.map(|it| format!("{it} B")))
                .collect()
        };
        let baselines = distinct(all.iter().map(|it| {
            if it.row.build == it.baseline.build { case(it.baseline) } else { &it.baseline.job }
        }));
        let corner = format!("{}, over {}", self.group, baselines.join(" or "));
        let columns =
            across.iter().map(String::as_str).chain(self.allocated.then_some("Allocated"));
        let headings =
            [(corner.as_str(), false)].into_iter().chain(columns.map(|name| (name, true)));
        Ok(markdown::table(headings, down.iter().map(line)))
    }

    pub(super) fn bars(&self, stored: &Stored) -> Result<Vec<Bar>> {
        let bar = |it: &Compared| it.bar(format!("{}: {}", case(it.row), input(it.row)));
        Ok(self.compared(stored)?.iter().map(bar).collect())
    }
}

impl Pick {
    fn compared<'a>(&self, stored: &'a Stored) -> Result<Compared<'a>> {
        let (results, rows) =
            stored.group(&self.run, self.id.split('/').next().unwrap_or_default())?;
        let row = rows.into_iter().find(|row| row.id == self.id);
        Compared::new(
            row.with_context(|| format!("there is no `{}`", self.id))?,
            Some(&self.over),
            results,
        )
    }

    pub(super) fn bar(&self, stored: &Stored) -> Result<Bar> {
        Ok(self.compared(stored)?.bar(self.words.join(" ")))
    }

    /// The words are Markdown.
    pub(super) fn table(picks: &[Self], stored: &Stored) -> Result<String> {
        let mut table =
            "| Crate | Work | Beside | Our time over its |\n| --- | --- | --- | ---: |\n"
                .to_owned();
        for pick in picks {
            table +=
                &format!("| {} | {} |\n", pick.words.join(" | "), pick.compared(stored)?.cell());
        }
        Ok(table)
    }
}

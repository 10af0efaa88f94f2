//! A table of one group's ratios, by case and by input or job.

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::compared::Compared;
use super::stored::Stored;
use crate::report::markdown;
use crate::results::Row;
use indexmap::IndexSet;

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
        let count = |part: fn(&Row) -> &str| {
            IndexSet::<_>::from_iter(all.iter().map(|it| part(it.row))).len()
        };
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
        let (down, across) = (IndexSet::<_>::from_iter(down), IndexSet::<_>::from_iter(across));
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
        let baselines = IndexSet::<_>::from_iter(all.iter().map(|it| {
            if it.row.build == it.baseline.build { case(it.baseline) } else { &it.baseline.job }
        }));
        let corner = format!("{}, over {}", self.group, Vec::from_iter(baselines).join(" or "));
        let columns =
            across.iter().map(String::as_str).chain(self.allocated.then_some("Allocated"));
        let headings =
            [(corner.as_str(), false)].into_iter().chain(columns.map(|name| (name, true)));
        Ok(markdown::table(headings, down.iter().map(line)))
    }
}

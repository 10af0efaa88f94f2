//! `cargo xtask dry-run`.

use anyhow::Result;
use console::style;

use super::{Built, conclude};
use crate::catalog::{Benchmark, Catalog};
use crate::cli::Selection;
use crate::criterion::Name;
use crate::ui;

pub(crate) fn dry_run(selection: &Selection) -> Result<()> {
    let built = Built::new(&selection.packages)?;
    let (harness, catalog) = built.select(selection)?;
    let mut failed = Vec::new();
    for benchmark in catalog.selected() {
        let id = benchmark.id.as_str();
        let baseline_failed = failed.contains(&likely_baseline(benchmark, &catalog));
        match harness.inspect(benchmark.target, id, baseline_failed)? {
            Ok(inspection) => {
                let caveat = if inspection.checked { "" } else { " (answer not checked)" };
                ui::print(format_args!("{}     {id}{caveat}", style("ok").green()));
                for note in inspection.notes {
                    ui::print(format_args!("         {}", style(note).dim()));
                }
            }
            Err(failure) => {
                let reason = failure.to_string().replace('\n', "\n         ");
                ui::print(format_args!("{} {id}: {reason}", style("FAILED").red().bold()));
                failed.push(id);
            }
        }
    }
    let passed = catalog.selected().count() - failed.len();
    ui::print(format_args!("dry-run: {passed} passed, {} failed", failed.len()));
    conclude(&failed, &catalog)
}

/// Only a measurement tells a benchmark's peers for certain, so this goes by the slashes in its id.
fn likely_baseline<'a>(benchmark: &'a Benchmark, catalog: &'a Catalog) -> &'a str {
    let name = Name::guess(&benchmark.id, [].iter());
    let is_peer =
        |other: &&Benchmark| other.target == benchmark.target && name.peer(&other.id).is_some();
    catalog.benchmarks.iter().find(is_peer).map_or(&benchmark.id, |baseline| &baseline.id)
}

//! One function for each command.

mod asm;
mod backends;
mod bench;
mod built;
mod dry_run;
mod findings;
mod report;

use anyhow::{Result, ensure};

pub(crate) use asm::asm;
pub(crate) use backends::backends;
pub(crate) use bench::{Regressed, bench};
use built::Built;
pub(crate) use dry_run::dry_run;
pub(crate) use findings::findings;
pub(crate) use report::report;

use crate::catalog::Catalog;
use crate::cli::{BuildOptions, RunOptions, Selection};
use crate::process::Supervisor;
use crate::ui;

pub(crate) fn build(options: &BuildOptions, supervisor: &Supervisor) -> Result<()> {
    let everything = Selection::default();
    let built = Built::current(options, &everything, supervisor)?;
    for target in &built.targets {
        ui::print(format_args!(
            "{target}{}: {}",
            built.suffix(target),
            target.executable.display()
        ));
    }
    Ok(())
}

pub(crate) fn list(options: &RunOptions, supervisor: &Supervisor) -> Result<()> {
    let built = Built::current(&options.build, &options.selection, supervisor)?;
    let catalog = built.catalog()?;
    for benchmark in catalog.selected() {
        ui::print(format_args!("{}\t{}", benchmark.target.package, built.label(benchmark)));
    }
    conclude(&[], &catalog)
}

/// Fails if any benchmark did, or any target could not be listed.
fn conclude(failed: &[String], catalog: &Catalog) -> Result<()> {
    let names = ui::quoted(failed.iter().map(String::as_str));
    ensure!(failed.is_empty(), "{} failed: {names}", ui::count(failed.len(), "benchmark"));
    ensure!(catalog.errors.is_empty(), "some benchmarks could not be listed");
    Ok(())
}

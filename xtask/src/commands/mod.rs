//! The commands, and the steps that they share.

mod backends;
mod bench;
mod dry_run;

use anyhow::{Result, ensure};

pub(crate) use backends::backends;
pub(crate) use bench::bench;
pub(crate) use dry_run::dry_run;

use crate::catalog::Catalog;
use crate::cli::{Packages, Selection};
use crate::criterion::Harness;
use crate::process::Supervisor;
use crate::ui;
use crate::workspace::{Target, Workspace};

pub(crate) fn build(packages: &Packages) -> Result<()> {
    for target in Built::new(packages)?.targets {
        ui::print(format_args!("{target}: {}", target.executable.display()));
    }
    Ok(())
}

pub(crate) fn list(selection: &Selection) -> Result<()> {
    let built = Built::new(&selection.packages)?;
    let (_, catalog) = built.select(selection)?;
    for benchmark in catalog.selected() {
        ui::print(format_args!("{}\t{}", benchmark.target.package, benchmark.id));
    }
    conclude(&[], &catalog)
}

/// A workspace whose benchmarks are ready to run.
struct Built {
    supervisor: Supervisor,
    workspace: Workspace,
    targets: Vec<Target>,
}

impl Built {
    fn new(packages: &Packages) -> Result<Self> {
        let workspace = Workspace::find()?;
        let supervisor = Supervisor::install()?;
        let targets = workspace.build(&packages.names, &supervisor)?;
        Ok(Self { supervisor, workspace, targets })
    }

    fn select(&self, selection: &Selection) -> Result<(Harness<'_>, Catalog<'_>)> {
        let harness = Harness {
            supervisor: &self.supervisor,
            timeout: selection.timeout,
            full: selection.full,
        };
        let catalog = Catalog::load(&self.targets, &selection.filters, &harness)?;
        Ok((harness, catalog))
    }
}

/// Fails if any benchmark did, or any target could not be listed.
fn conclude(failed: &[&str], catalog: &Catalog) -> Result<()> {
    let names = ui::quoted(failed.iter().copied());
    ensure!(failed.is_empty(), "{} failed: {names}", ui::count(failed.len(), "benchmark"));
    ensure!(catalog.errors.is_empty(), "some benchmarks could not be listed");
    Ok(())
}

//! `cargo xtask bench`.

use std::time::Instant;

use anyhow::Result;

use super::{Built, conclude};
use crate::catalog::Catalog;
use crate::cli::BenchOptions;
use crate::criterion::Harness;
use crate::environment;
use crate::measure::{self, Effort, Group};
use crate::process::Cpu;
use crate::report::{self, Folder, terminal};
use crate::results::{FORMAT, Results, Settings, Verdict};
use crate::ui::{self, Progress};

pub(crate) fn bench(options: &BenchOptions) -> Result<()> {
    // A bad CPU or folder should not have to wait for the build.
    let cpu = options.pin.map(Cpu::new).transpose()?;
    let named_folder = options.out.as_deref().map(Folder::at).transpose()?;
    let built = Built::new(&options.selection.packages)?;
    let start = Instant::now();
    let (harness, catalog) = built.select(&options.selection)?;
    cpu.map(Cpu::pin).transpose()?;

    let preset = if options.quick { Effort::QUICK } else { Effort::DEFAULT };
    let effort = Effort { rounds: options.rounds.unwrap_or(preset.rounds), ..preset };
    let mut results = Results {
        format: FORMAT,
        complete: false,
        environment: environment::describe(&built.workspace, &built.supervisor)?,
        settings: Settings {
            rounds: effort.rounds,
            noise_percent: options.noise,
            quick: options.quick,
            full: options.selection.full,
            pinned_cpu: options.pin,
        },
        errors: catalog.errors.clone(),
        rows: Vec::new(),
    };
    let folder = match named_folder {
        Some(folder) => folder,
        None => Folder::new_in(
            &built.workspace.target_directory().join("bench"),
            results.environment.started,
        )?,
    };
    folder.write(&results)?;
    ui::print(terminal::header(&results));

    if let Err(error) = measure_all(&catalog, effort, &harness, &mut results, &folder) {
        ui::status(format_args!("The finished groups are in {}", folder.path().display()));
        return Err(error);
    }
    ui::print(format_args!("{}, in {} s", report::tally(&results.rows), start.elapsed().as_secs()));
    ui::print(format_args!("Results are in {}", folder.path().display()));
    let failed = results.rows.iter().filter(|row| row.verdict == Verdict::Failed);
    conclude(&Vec::from_iter(failed.map(|row| row.id.as_str())), &catalog)
}

/// Saves after every group, so that even a kill loses only the one that is running.
fn measure_all(
    catalog: &Catalog,
    effort: Effort,
    harness: &Harness,
    results: &mut Results,
    folder: &Folder,
) -> Result<()> {
    let mut groups = measure::plan(catalog, effort.timing, harness)?;
    let steps: u64 = groups.iter().map(Group::steps).sum();
    let (progress, count) =
        (Progress::new(steps.saturating_mul(effort.rounds as u64)), groups.len());
    for (position, group) in (1..).zip(&mut groups) {
        progress.stage(format!("Measuring {} ({position} of {count})", group.name()));
        group.run(effort.rounds, harness, &progress)?;
        let rows = group.rows(results);
        let table = terminal::group(&rows);
        results.rows.extend(rows);
        results.complete = position == count;
        folder.write(results)?;
        progress.print(table);
    }
    Ok(())
}

//! `cargo xtask bench`.

use std::time::{Duration, Instant};
use std::{error, fmt};

use anyhow::{Result, ensure};

use super::{Built, conclude};
use crate::catalog::Catalog;
use crate::cli::BenchOptions;
use crate::criterion::Harness;
use crate::environment;
use crate::measure::{self, Effort, Group};
use crate::process::{Cpu, Supervisor};
use crate::report::{self, Folder, terminal};
use crate::results::{FORMAT, Results, Row, Settings, Verdict};
use crate::ui::{self, Progress};

/// The error of a sound run in which `--fail-above` found something.
#[derive(Debug)]
pub(crate) struct Regressed(String);

impl fmt::Display for Regressed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl error::Error for Regressed {}

pub(crate) fn bench(options: &BenchOptions, supervisor: &Supervisor) -> Result<()> {
    let BenchOptions { run, against, baselines, .. } = options;
    // A bad option should not have to wait for the build.
    ensure!(
        baselines.is_empty() || run.build.jobs.len() == 1,
        "--baseline needs a single job: with several, each case is compared with itself"
    );
    let cpu = options.pin.map(Cpu::new).transpose()?;
    let named_folder = options.out.as_deref().map(Folder::at).transpose()?;
    let built = Built::new(&run.build, &run.selection, against, baselines, supervisor)?;
    let start = Instant::now();
    let mut catalog = built.catalog()?;
    cpu.map(Cpu::pin).transpose()?;

    let preset = if options.quick { Effort::QUICK } else { Effort::DEFAULT };
    let effort = Effort { rounds: options.rounds.unwrap_or(preset.rounds), ..preset };
    let pairing = built.pairing(baselines);
    let mut results = no_rows_yet(options, effort, &built, &catalog)?;
    (results.added, results.removed) = pairing.drop_removed(&mut catalog);
    let groups = measure::plan(&catalog, pairing, effort, &built.harness)?;
    pairing.require_baselines(&groups)?;

    let folder = match named_folder {
        Some(folder) => folder,
        None => Folder::new_in(&built.workspace.results_directory(), results.environment.started)?,
    };
    results.complete = groups.is_empty();
    folder.write(&results)?;
    ui::print(terminal::header(&results));
    if let Err(error) = measure_all(groups, &built.harness, &mut results, &folder) {
        ui::status(format_args!("The finished groups are in {}", folder.path().display()));
        return Err(error);
    }
    ui::print(format_args!(
        "{}, in {}",
        terminal::summary(&results),
        ui::duration(start.elapsed())
    ));
    ui::print(format_args!("Results are in {}", folder.path().display()));
    judge(&results, &catalog)
}

fn no_rows_yet(
    options: &BenchOptions,
    effort: Effort,
    built: &Built,
    catalog: &Catalog,
) -> Result<Results> {
    let features = &options.run.build.features;
    Ok(Results {
        format: FORMAT,
        complete: false,
        environment: environment::describe(
            &built.workspace,
            &built.builds[0],
            built.harness.supervisor,
        )?,
        settings: Settings {
            rounds: effort.rounds,
            noise_percent: options.noise,
            quick: options.quick,
            full: options.run.selection.full,
            pinned_cpu: options.pin,
            fail_above_percent: options.fail_above,
            features: features.named.clone(),
            all_features: features.all_features,
            no_default_features: features.no_default_features,
        },
        builds: built.builds.clone(),
        errors: catalog.errors.clone(),
        skipped: built
            .skipped
            .iter()
            .map(ToString::to_string)
            .chain(catalog.skipped.clone())
            .collect(),
        added: Vec::new(),
        removed: Vec::new(),
        rows: Vec::new(),
    })
}

/// Saves after every group, so that even a kill loses only the one that is running.
fn measure_all(
    groups: Vec<Group>,
    harness: &Harness,
    results: &mut Results,
    folder: &Folder,
) -> Result<()> {
    let (rounds, count) = (results.settings.rounds, groups.len());
    let one_round: Duration = groups.iter().map(Group::round_time).sum();
    let total = one_round.saturating_mul(rounds.try_into().unwrap_or(u32::MAX));
    ui::status(format_args!("Measuring will take about {}", ui::duration(total)));
    let progress = Progress::new(total.as_micros().try_into().unwrap_or(u64::MAX));
    for (position, mut group) in (1..).zip(groups) {
        progress.stage(format!("Measuring {} ({position} of {count})", group.name()));
        group.run(rounds, harness, &progress)?;
        if let Some(limit) = results.settings.fail_above_percent {
            group.recheck(limit, rounds, harness, &progress)?;
        }
        let first_row = results.rows.len();
        results.rows.extend(group.rows(results));
        results.complete = position == count;
        folder.write(results)?;
        progress.print(terminal::group(results, &results.rows[first_row..]));
    }
    Ok(())
}

/// A broken run outranks a regression. A failure at the other revision is no fault of the current code.
fn judge(results: &Results, catalog: &Catalog) -> Result<()> {
    let current = results.rows.iter().filter(|row| results.builds[row.build].against.is_none());
    let names = |is_meant: fn(&Row) -> bool| {
        let rows = current.clone().filter(|row| is_meant(row));
        Vec::from_iter(rows.map(|row| report::full_name(results, row)))
    };
    conclude(&names(|row| row.verdict == Verdict::Failed), catalog)?;
    let Some(limit) = results.settings.fail_above_percent else { return Ok(()) };
    ensure!(
        current.clone().any(|row| row.ratio.is_some()),
        "--fail-above has nothing to judge: no selected benchmark runs at both revisions"
    );
    let regressed = names(Row::has_regressed);
    ensure!(
        regressed.is_empty(),
        Regressed(format!(
            "{} slowed by more than {limit}%, in two measurements: {}",
            ui::count(regressed.len(), "benchmark"),
            ui::quoted(regressed.iter().map(String::as_str))
        ))
    );
    Ok(())
}

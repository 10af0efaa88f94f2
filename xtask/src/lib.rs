//! Builds criterion benchmarks, runs them in shuffled rounds of processes, and reports ratios.
#![forbid(unsafe_code)]

mod asm;
mod build;
mod catalog;
mod cli;
mod commands;
mod criterion;
mod environment;
mod findings;
mod lists;
mod measure;
mod process;
mod report;
mod results;
mod stats;
mod ui;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

use crate::cli::Command;
use crate::process::{Interrupted, Supervisor};

/// Clap has 2 for a bad command line.
const REGRESSED: u8 = 3;

/// The status that shells give a program ended by Ctrl-C.
const INTERRUPTED: u8 = 130;

fn main() -> ExitCode {
    let Err(error) = run() else {
        return ExitCode::SUCCESS;
    };
    ui::error(format_args!("{error:#}"));
    if error.is::<Interrupted>() {
        INTERRUPTED.into()
    } else if error.is::<commands::Regressed>() {
        REGRESSED.into()
    } else {
        ExitCode::FAILURE
    }
}

fn run() -> anyhow::Result<()> {
    if build::record_if_asked()? {
        return Ok(());
    }
    let command = &Command::parse();
    let supervisor = &Supervisor::install()?;
    match command {
        Command::Bench(options) => commands::bench(options, supervisor),
        Command::DryRun(options) => commands::dry_run(options, supervisor),
        Command::List(options) => commands::list(options, supervisor),
        Command::Build(options) => commands::build(options, supervisor),
        Command::Asm(options) => commands::asm(options, supervisor),
        Command::Report(options) => commands::report(options),
        Command::Findings(options) => commands::findings(options, supervisor),
        Command::Backends(options) => commands::backends(options, supervisor),
    }
}

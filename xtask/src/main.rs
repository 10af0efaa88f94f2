//! Builds criterion benchmarks, runs them in shuffled rounds of processes, and reports ratios.
#![forbid(unsafe_code)]

mod catalog;
mod cli;
mod commands;
mod criterion;
mod environment;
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
use crate::process::Interrupted;

/// The status that shells give a program ended by Ctrl-C.
const INTERRUPTED: u8 = 130;

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Bench(options) => commands::bench(&options),
        Command::DryRun(selection) => commands::dry_run(&selection),
        Command::List(selection) => commands::list(&selection),
        Command::Build(packages) => commands::build(&packages),
        Command::Backends(options) => commands::backends(&options),
    };
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    ui::error(format_args!("{error:#}"));
    if error.is::<Interrupted>() { ExitCode::from(INTERRUPTED) } else { ExitCode::FAILURE }
}

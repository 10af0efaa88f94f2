//! The command line.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, ValueEnum};

use crate::stats::MIN_ROUNDS;

/// Runs this workspace's benchmarks.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask", version)]
pub(crate) enum Command {
    /// Measure benchmarks, and compare each with its baseline
    Bench(BenchOptions),
    /// Run every benchmark once to check its answer, and measure nothing
    DryRun(Selection),
    /// Print the names of the benchmarks
    List(Selection),
    /// Build the benchmarks as `bench` would, and print their paths
    Build(Packages),
    /// Test the libraries on aarch64, without AVX2, and under AddressSanitizer
    Backends(BackendOptions),
}

#[derive(Debug, Args)]
pub(crate) struct Packages {
    /// Take only this package; may be repeated
    #[arg(short = 'p', long = "package", value_name = "CRATE")]
    pub(crate) names: Vec<String>,
}

#[derive(Debug, Args)]
pub(crate) struct Selection {
    /// The name of a group, or else any part of GROUP/CASE/INPUT
    #[arg(value_name = "FILTER")]
    pub(crate) filters: Vec<String>,

    #[command(flatten)]
    pub(crate) packages: Packages,

    /// Include wide sweeps and very large inputs
    #[arg(long)]
    pub(crate) full: bool,

    /// Fail a benchmark if one of its processes runs for longer than this
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub(crate) timeout: Duration,
}

#[derive(Debug, Args)]
pub(crate) struct BenchOptions {
    #[command(flatten)]
    pub(crate) selection: Selection,

    /// Use fewer and shorter rounds; expect more "unclear" verdicts
    #[arg(long)]
    pub(crate) quick: bool,

    /// Processes for each benchmark [default: 20, or 9 with --quick]
    #[arg(long, value_name = "N", value_parser = rounds)]
    pub(crate) rounds: Option<usize>,

    /// Never call a difference below this "faster" or "slower"
    #[arg(long, value_name = "PERCENT", default_value = "2", value_parser = percent)]
    pub(crate) noise: f64,

    /// Write the results here [default: a new folder in target/bench]
    #[arg(long, value_name = "DIR")]
    pub(crate) out: Option<PathBuf>,

    /// Run every benchmark on this CPU, counted from 0 (Linux only)
    #[arg(long, value_name = "CPU")]
    pub(crate) pin: Option<usize>,
}

#[derive(Debug, Args)]
pub(crate) struct BackendOptions {
    /// Where to test [default: everywhere]
    #[arg(value_name = "PLATFORM")]
    pub(crate) platforms: Vec<Platform>,

    /// A Rust installation with std for aarch64, if the current one has none
    #[arg(long, value_name = "DIR")]
    pub(crate) aarch64_toolchain: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Platform {
    /// 64-bit Arm, under qemu
    Aarch64,
    /// An x86-64 processor without AVX2, under qemu
    NoAvx2,
    /// This processor, under nightly Rust's AddressSanitizer
    Asan,
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}

fn rounds(text: &str) -> Result<usize, String> {
    match text.parse() {
        Ok(rounds) if rounds >= MIN_ROUNDS => Ok(rounds),
        Ok(_) => Err(format!("a 95% interval needs at least {MIN_ROUNDS} rounds")),
        Err(_) => Err(format!("expected a whole number from {MIN_ROUNDS} up")),
    }
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse().ok();
    percent
        .filter(|value| (0.0..=100.0).contains(value))
        .ok_or("expected a percentage from 0 to 100")
}

//! The driver, run as users run it. Benchmarks report made-up times, so no test depends on a clock.

mod against;
#[cfg(feature = "asm")]
mod asm;
mod bounds;
mod commands;
#[cfg(target_os = "linux")]
mod counts;
mod environment;
mod findings;
mod jobs;
mod layers;
mod mock;
mod other_projects;
mod revision_builds;
mod run;
mod scratch;
mod verdicts;

//! Presents results. Everything here but `files` is a pure function of them.

mod csv;
mod files;
mod markdown;
mod table;
pub(crate) mod terminal;
#[cfg(test)]
mod tests;
mod units;

use std::collections::BTreeMap;

pub(crate) use files::Folder;

use crate::results::{Results, Row};
use crate::ui;

/// Labelled facts about the machine and the run.
fn header(results: &Results) -> [(&'static str, String); 7] {
    let Results { environment, settings, .. } = results;
    let cpus = ui::count(environment.logical_cpus, "logical CPU");
    let features = environment.vector_features.join(" ");
    let commit =
        environment.commit.as_deref().map_or("none", |hash| hash.get(..12).unwrap_or(hash));
    let changes = if environment.dirty { ", with uncommitted changes" } else { "" };
    let pin = settings.pinned_cpu.map_or(String::new(), |cpu| format!(", pinned to CPU {cpu}"));
    let empty = units::time(environment.empty_benchmark_ns);
    [
        ("CPU", format!("{}, {cpus}, {} with {features}", environment.cpu, environment.arch)),
        ("OS", environment.os.clone()),
        ("Compiler", environment.rustc.clone()),
        ("Flags", environment.rustflags.join(" ")),
        ("Commit", format!("{commit}{changes}")),
        ("Started", environment.started.to_string()),
        (
            "Method",
            format!(
                "{} rounds{pin}, noise band {}%; an empty benchmark takes {empty}",
                settings.rounds, settings.noise_percent
            ),
        ),
    ]
}

/// "12 benchmarks: 4 baseline, 7 faster, 1 same".
pub(crate) fn tally(rows: &[Row]) -> String {
    let mut counts = BTreeMap::new();
    for row in rows {
        *counts.entry(row.verdict).or_insert(0) += 1;
    }
    let counts = Vec::from_iter(counts.iter().map(|(verdict, count)| format!("{count} {verdict}")));
    format!("{}: {}", ui::count(rows.len(), "benchmark"), counts.join(", "))
}

//! Presents results. Everything here but `files` is a pure function of them.

pub(crate) mod axis;
mod csv;
mod files;
mod html;
mod machines;
pub(crate) mod markdown;
mod summary;
mod table;
pub(crate) mod terminal;
#[cfg(test)]
mod tests;
pub(crate) mod units;

use std::collections::BTreeMap;

pub(crate) use files::{Folder, STORED};
pub(crate) use machines::Machines;

use crate::results::{Build, Environment, Listed, Results, Row, Verdict};
use crate::ui;

/// A label and its text.
type Fact = (&'static str, String);

/// The machine and the run.
pub(crate) fn header(results: &Results) -> Vec<Fact> {
    let Results { environment, settings, .. } = results;
    let changes = if environment.dirty { ", with uncommitted changes" } else { "" };
    let pin = settings.pinned_cpu.map_or(String::new(), |cpu| format!(", pinned to CPU {cpu}"));
    let most = settings.max_rounds.filter(|&most| most > settings.rounds);
    let most = most.map_or(String::new(), |most| format!(", or up to {most} while undecided"));
    let noise = settings.noise_percent;
    let method = if settings.instructions {
        format!("instructions of one call, counted by valgrind; noise band {noise}%")
    } else {
        let empty = units::time(environment.empty_benchmark_ns);
        format!(
            "{} rounds{most}{pin}, noise band {noise}%; an empty benchmark takes {empty}",
            settings.rounds
        )
    };
    let mut facts = vec![
        ("CPU", processor(environment)),
        ("OS", environment.os.clone()),
        ("Compiler", environment.rustc.clone()),
        ("Flags", environment.rustflags.join(" ")),
        ("Commit", format!("{}{changes}", short(environment.commit.as_deref()))),
        ("Started", environment.started.to_string()),
        ("Method", method),
    ];
    let against = results.builds.iter().find_map(|it| Some((it.against.as_ref()?, &it.revision)));
    facts.extend(
        against.map(|(name, commit)| ("Against", format!("{name}, {}", short(commit.as_deref())))),
    );
    let jobs = results.builds.iter().filter(|build| build.against.is_none());
    if jobs.clone().any(|build| build.job != "default") {
        facts.extend(jobs.map(|build| ("Job", job(build, environment))));
    }
    facts
}

fn processor(environment: &Environment) -> String {
    let Environment { cpu, arch, .. } = environment;
    let cpus = ui::count(environment.logical_cpus, "logical CPU");
    format!("{cpu}, {cpus}, {arch} with {}", environment.vector_features.join(" "))
}

fn short(commit: Option<&str>) -> &str {
    commit.map_or("none", |hash| hash.get(..12).unwrap_or(hash))
}

/// A job's name, and what it has beyond the compiler and flags that are given above it.
fn job(build: &Build, environment: &Environment) -> String {
    let compiler = Some(&build.rustc).filter(|&rustc| *rustc != environment.rustc);
    let flags = build.rustflags.iter().filter(|flag| !environment.rustflags.contains(flag));
    let features = build.features.iter().map(|feature| format!("feature {feature}"));
    let settings = compiler.into_iter().chain(flags).chain(&build.profile).cloned().chain(features);
    let settings = Vec::from_iter(settings.chain(build.pgo.then(|| "profile-guided".to_owned())));
    if settings.is_empty() {
        build.job.clone()
    } else {
        format!("{}: {}", build.job, settings.join(", "))
    }
}

/// What no row shows: what could not be run, and what only one revision has.
fn absences(results: &Results) -> Vec<Fact> {
    let listed = |label, all: &[Listed]| {
        Vec::from_iter(
            all.iter()
                .map(|it| (label, format!("{} ({}, bench {})", it.id, it.package, it.target))),
        )
    };
    let texts =
        |label, all: &[String]| Vec::from_iter(all.iter().map(|text| (label, text.clone())));
    [
        texts("Error", &results.errors),
        texts("Skipped", &results.skipped),
        listed("Added", &results.added),
        listed("Removed", &results.removed),
    ]
    .concat()
}

fn absences_and_gate(results: &Results) -> Vec<Fact> {
    absences(results).into_iter().chain(gate(results).map(|verdict| ("Gate", verdict))).collect()
}

/// What `--fail-above` found, and what it could not judge. A benchmark that was renamed is only there.
pub(crate) fn gate(results: &Results) -> Option<String> {
    gate_with(results, |names| ui::quoted(names))
}

fn gate_with(results: &Results, list: impl Fn(Vec<&str>) -> String) -> Option<String> {
    let limit = results.settings.fail_above_percent.filter(|_| results.complete)?;
    let regressed = results.rows.iter().filter(|row| row.has_regressed());
    let regressed = Vec::from_iter(regressed.map(|row| full_name(results, row)));
    let mut verdict = if regressed.is_empty() {
        let compared = results.rows.iter().filter(|row| row.interval().is_some()).count();
        let compared = ui::count(compared, "benchmark");
        format!("{compared} compared, and none surely slowed by more than {limit}%")
    } else {
        format!(
            "{} slowed by more than {limit}%, in two measurements: {}",
            ui::count(regressed.len(), "benchmark"),
            list(regressed.iter().map(String::as_str).collect())
        )
    };
    let is_current =
        |row: &&Row| results.builds.get(row.build).is_some_and(|it| it.against.is_none());
    let is_unjudged = |row: &&Row| row.ratio.is_none() && self::verdict(row).is_some();
    let unjudged = results.rows.iter().filter(is_current).filter(is_unjudged).map(|row| &row.id);
    for (reason, ids) in [
        ("added", Vec::from_iter(results.added.iter().map(|it| &it.id))),
        ("removed", Vec::from_iter(results.removed.iter().map(|it| &it.id))),
        ("not measured at both revisions", Vec::from_iter(unjudged)),
    ] {
        if !ids.is_empty() {
            let names = list(ids.into_iter().map(String::as_str).collect());
            verdict += &format!("; {reason}, and so not judged: {names}");
        }
    }
    Some(verdict)
}

/// A row's id, and its build if there are several.
pub(crate) fn full_name(results: &Results, row: &Row) -> String {
    Build::label(&results.builds, row.build)
        .map_or(row.id.clone(), |label| format!("{} [{label}]", row.id))
}

/// The verdict, or `None` for a sound row that has nothing to be compared with.
fn verdict(row: &Row) -> Option<Verdict> {
    (row.baseline.is_some() || row.verdict == Verdict::Failed).then_some(row.verdict)
}

/// How many rows have each verdict.
fn counts(rows: &[Row]) -> Vec<(Option<Verdict>, String)> {
    let mut counts = BTreeMap::new();
    for row in rows {
        *counts.entry(verdict(row)).or_insert(0) += 1;
    }
    let name =
        |verdict: Option<Verdict>| verdict.map_or("not compared".into(), |it| it.to_string());
    counts
        .into_iter()
        .map(|(verdict, count)| (verdict, format!("{count} {}", name(verdict))))
        .collect()
}

/// "12 benchmarks: 4 baseline, 7 faster, 1 same".
pub(crate) fn tally(rows: &[Row]) -> String {
    let counts = Vec::from_iter(counts(rows).into_iter().map(|(_, count)| count));
    let colon = if rows.is_empty() { "" } else { ": " };
    format!("{}{colon}{}", ui::count(rows.len(), "benchmark"), counts.join(", "))
}

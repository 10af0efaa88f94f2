//! Decides what is measured, and what is compared with what.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{Comparison, Group, Series, Subject, pilot};
use crate::catalog::{Benchmark, Catalog};
use crate::criterion::{Harness, Name, Outcome, Timing};
use crate::ui::{self, Progress};

/// The pilots so far, by position in the catalog.
type Pilots = BTreeMap<usize, Outcome<(Name, Series)>>;

/// Pilots the selected benchmarks and their baselines, and sorts them into groups.
///
/// Only a measurement tells a benchmark's group and input, so this cannot come before the pilots.
pub(crate) fn plan<'a>(
    catalog: &'a Catalog,
    least: Timing,
    harness: &Harness,
) -> Result<Vec<Group<'a>>> {
    let all = &catalog.benchmarks;
    let selected = Vec::from_iter((0..all.len()).filter(|&at| all[at].selected));
    let progress = Progress::new(selected.len() as u64);
    progress.stage(format!("Piloting {}", ui::count(selected.len(), "benchmark")));

    let mut pilots = Pilots::new();
    for at in selected {
        let pilot = pilot::run(&all[at], least, harness)?;
        if let Ok((name, _)) = &pilot {
            pilot_baseline(&all[..=at], name, &mut pilots, |baseline| {
                pilot::run(baseline, least, harness)
            })?;
        }
        pilots.insert(at, pilot);
        progress.advance(1);
    }
    Ok(into_groups(into_subjects(all, pilots)))
}

/// Adds the first peer of the last of `benchmarks`, in case the filters left it out.
fn pilot_baseline(
    benchmarks: &[Benchmark],
    name: &Name,
    pilots: &mut Pilots,
    run: impl Fn(&Benchmark) -> Result<Outcome<(Name, Series)>>,
) -> Result<()> {
    let [earlier @ .., benchmark] = benchmarks else { return Ok(()) };
    for (at, candidate) in earlier.iter().enumerate() {
        if candidate.target != benchmark.target || name.peer(&candidate.id).is_none() {
            continue;
        }
        // An id with more slashes can look like a peer's without being one.
        let is_peer = |pilot: &Outcome<(Name, Series)>| {
            pilot.as_ref().map_or(true, |(other, _)| other.is_peer_of(name))
        };
        let pilot = match pilots.get(&at) {
            Some(pilot) if is_peer(pilot) => break,
            Some(_) => continue,
            None => run(candidate)?,
        };
        if is_peer(&pilot) {
            pilots.insert(at, pilot);
            break;
        }
    }
    Ok(())
}

fn into_subjects<'a>(all: &'a [Benchmark], pilots: Pilots) -> Vec<Subject<'a>> {
    let known = Vec::from_iter(pilots.values().flatten().map(|(name, _)| name.clone()));
    let subject = |(at, pilot): (usize, Outcome<(Name, Series)>)| {
        let benchmark = &all[at];
        let (name, series) = match pilot {
            Ok((name, series)) => (name, Ok(series)),
            Err(failure) => (Name::guess(&benchmark.id, known.iter()), Err(failure)),
        };
        Subject { benchmark, name, series }
    };
    pilots.into_iter().map(subject).collect()
}

fn into_groups(subjects: Vec<Subject<'_>>) -> Vec<Group<'_>> {
    let same_group = |a: &Subject, b: &Subject| {
        a.benchmark.target == b.benchmark.target && a.name.group == b.name.group
    };
    let by_input = |subjects| -> Vec<Comparison> {
        partition(subjects, |a: &Subject, b| a.name.input == b.name.input)
    };
    partition(subjects, same_group)
        .into_iter()
        .map(|subjects| Group { comparisons: by_input(subjects) })
        .collect()
}

/// Collects related items, keeping the order in which each kind first appears.
fn partition<T>(items: Vec<T>, related: impl Fn(&T, &T) -> bool) -> Vec<Vec<T>> {
    let mut parts: Vec<Vec<T>> = Vec::new();
    for item in items {
        match parts.iter_mut().rfind(|part| related(&part[0], &item)) {
            Some(part) => part.push(item),
            None => parts.push(vec![item]),
        }
    }
    parts
}

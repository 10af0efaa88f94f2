//! Reads the files that criterion saves.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use walkdir::WalkDir;

use super::{Name, Timing};
use crate::results::{Throughput, Unit};
use crate::stats;

/// What one process measured of one benchmark.
#[derive(Debug)]
pub(crate) struct Measurement {
    pub(crate) id: String,
    pub(crate) name: Name,
    pub(crate) throughput: Option<Throughput>,
    /// Nanoseconds per call in each batch of calls, in the order they ran. Never empty.
    pub(crate) batches_ns: Vec<f64>,
    /// How it was timed, which need not be what was asked for.
    pub(crate) timing: Timing,
    /// How long the process took.
    pub(crate) cost: Duration,
}

impl Measurement {
    /// The one number that the process contributes.
    pub(crate) fn sample_ns(&self) -> f64 {
        stats::median(&self.batches_ns)
    }

    /// The time of the first batches over that of the last. It is above 1 while code warms up.
    pub(crate) fn early_over_late(&self) -> f64 {
        let (batches, third) = (&self.batches_ns, self.batches_ns.len().div_ceil(3));
        stats::median(&batches[..third]) / stats::median(&batches[batches.len() - third..])
    }
}

#[derive(Deserialize)]
struct SavedBenchmark {
    full_id: String,
    group_id: String,
    function_id: Option<String>,
    value_str: Option<String>,
    throughput: Option<SavedThroughput>,
}

#[derive(Deserialize)]
enum SavedThroughput {
    Bits(u64),
    #[serde(alias = "BytesDecimal")]
    Bytes(u64),
    Elements(u64),
    ElementsAndBytes {
        elements: u64,
    },
}

#[derive(Deserialize)]
struct SavedSamples {
    iters: Vec<f64>,
    times: Vec<f64>,
}

/// Searches for the files, since criterion shortens and mangles the names of their folders.
pub(super) fn read_all(home: &Path, timing: Timing, cost: Duration) -> Result<Vec<Measurement>> {
    let mut measurements = Vec::new();
    for entry in WalkDir::new(home).sort_by_file_name() {
        let path = entry?.into_path();
        if path.ends_with("new/benchmark.json") && path.is_file() {
            measurements.push(read(&path, timing, cost)?);
        }
    }
    Ok(measurements)
}

fn read(path: &Path, timing: Timing, cost: Duration) -> Result<Measurement> {
    let benchmark: SavedBenchmark = read_json(path)?;
    let samples: SavedSamples = read_json(&path.with_file_name("sample.json"))?;
    let batches_ns = Vec::from_iter(samples.times.iter().zip(&samples.iters).map(|(t, n)| t / n));
    let is_time = |ns: &f64| ns.is_finite() && *ns > 0.0;
    ensure!(
        !batches_ns.is_empty() && batches_ns.iter().all(is_time),
        "the times are {batches_ns:?}"
    );

    let throughput = benchmark.throughput.map(|saved| match saved {
        SavedThroughput::Bits(per_call) => Throughput { unit: Unit::Bits, per_call },
        SavedThroughput::Bytes(per_call) => Throughput { unit: Unit::Bytes, per_call },
        SavedThroughput::Elements(per_call)
        | SavedThroughput::ElementsAndBytes { elements: per_call } => {
            Throughput { unit: Unit::Elements, per_call }
        }
    });
    let name =
        Name { group: benchmark.group_id, case: benchmark.function_id, input: benchmark.value_str };
    Ok(Measurement { id: benchmark.full_id, name, throughput, batches_ns, timing, cost })
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    Ok(serde_json::from_slice(&fs::read(path)?)?)
}

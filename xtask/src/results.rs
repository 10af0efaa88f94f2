//! The contents of `results.json`.
//!
//! This is a stored format. Fields may be added, with a default; any other change needs a new
//! [`FORMAT`] and a migration. `docs/results.md` describes each field.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::criterion::Name;

pub(crate) const FORMAT: u32 = 1;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Results {
    pub(crate) format: u32,
    pub(crate) complete: bool,
    pub(crate) environment: Environment,
    pub(crate) settings: Settings,
    /// Failures that belong to no row.
    pub(crate) errors: Vec<String>,
    pub(crate) rows: Vec<Row>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Environment {
    pub(crate) started: jiff::Timestamp,
    pub(crate) cpu: String,
    pub(crate) logical_cpus: usize,
    pub(crate) arch: String,
    pub(crate) vector_features: Vec<String>,
    pub(crate) os: String,
    pub(crate) rustc: String,
    pub(crate) rustflags: Vec<String>,
    pub(crate) commit: Option<String>,
    pub(crate) dirty: bool,
    pub(crate) empty_benchmark_ns: f64,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(crate) rounds: usize,
    pub(crate) noise_percent: f64,
    pub(crate) quick: bool,
    pub(crate) full: bool,
    pub(crate) pinned_cpu: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Row {
    pub(crate) package: String,
    pub(crate) target: String,
    pub(crate) id: String,
    #[serde(flatten)]
    pub(crate) name: Name,
    pub(crate) job: String,
    pub(crate) revision: Option<String>,
    pub(crate) median_ns: Option<f64>,
    pub(crate) mean_ns: Option<f64>,
    pub(crate) error_ns: Option<f64>,
    pub(crate) stddev_ns: Option<f64>,
    pub(crate) throughput: Option<Throughput>,
    /// The `id` of the row, in the same package and target, that this one is compared with.
    pub(crate) baseline: Option<String>,
    pub(crate) ratio: Option<f64>,
    pub(crate) ratio_low: Option<f64>,
    pub(crate) ratio_high: Option<f64>,
    pub(crate) ratio_stddev: Option<f64>,
    pub(crate) verdict: Verdict,
    pub(crate) answer_checked: bool,
    pub(crate) allocated_bytes: Option<u64>,
    pub(crate) allocations: Option<u64>,
    pub(crate) samples_ns: Vec<f64>,
    pub(crate) warnings: Vec<String>,
    pub(crate) notes: Vec<String>,
    pub(crate) failure: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Throughput {
    pub(crate) unit: Unit,
    pub(crate) per_call: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Unit {
    Bits,
    Bytes,
    Elements,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Baseline,
    Faster,
    Slower,
    Same,
    #[default]
    Unclear,
    Failed,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

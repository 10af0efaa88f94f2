//! The environment variables through which `cargo xtask` talks to a benchmark.

use std::{env, fs};

use crate::{Allocations, Claim, code};

/// It rises when a variable or a field of the report changes its meaning. A driver refuses a newer one.
const PROTOCOL: u32 = 1;

/// Whether [`Input::full_only`](crate::Input::full_only) inputs are wanted.
pub(crate) fn wants_full() -> bool {
    is_set("BENCH_FULL")
}

/// Whether another process has inspected this benchmark, so that this one only times it.
pub(crate) fn wants_timing_only() -> bool {
    is_set("BENCH_TIMING_ONLY")
}

/// Whether the baseline is known to fail, so that calling it would only fail this case too.
pub(crate) fn baseline_failed() -> bool {
    is_set("BENCH_BASELINE_FAILED")
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty() && value != "0")
}

/// What is learnt about a benchmark off the clock.
pub(crate) struct Inspection {
    pub(crate) checked: bool,
    pub(crate) allocations: Option<Allocations>,
    pub(crate) notes: Vec<String>,
    /// The names of the group and the case.
    pub(crate) case: [String; 2],
    pub(crate) timed_loop: *const (),
    pub(crate) claims: Vec<(Claim, bool)>,
}

impl Inspection {
    /// Hands the findings to the driver, or prints them where there is none.
    pub(crate) fn publish(&self) {
        let Some(path) = env::var_os("BENCH_REPORT") else {
            return self.print();
        };
        let report = serde_json::json!({
            "protocol": PROTOCOL,
            "checked": self.checked,
            "allocated_bytes": self.allocations.map(|used| used.bytes),
            "allocations": self.allocations.map(|used| used.count),
            "notes": self.notes,
            "case": self.case,
            "timed_loop": code::offset(self.timed_loop),
            "claims": Vec::from_iter(self.claims.iter().map(|(claim, holds)| (claim.name(), holds))),
        });
        if let Err(error) = fs::write(&path, report.to_string()) {
            panic!("cannot write BENCH_REPORT to {}: {error}", path.display());
        }
    }

    fn print(&self) {
        // The indent lines these up with criterion's `time:`.
        if let Some(Allocations { bytes, count }) = self.allocations {
            println!("{:24}heap:   {bytes} B in {count} allocations", "");
        }
        for note in &self.notes {
            println!("{:24}note:   {note}", "");
        }
    }
}

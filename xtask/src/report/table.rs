//! A group's results as text, before any markup.

use super::units;
use crate::results::Row;

pub(super) const COLUMNS: [&str; 12] = [
    "Input",
    "Case",
    "Mean",
    "Error",
    "StdDev",
    "Median",
    "Ratio",
    "95% interval",
    "RatioSD",
    "Allocated",
    "Alloc Ratio",
    "Verdict",
];

/// Names and verdicts go to the left, numbers to the right.
pub(super) fn is_numeric(column: usize) -> bool {
    (2..COLUMNS.len() - 1).contains(&column)
}

pub(super) type Cells = [String; COLUMNS.len()];

#[derive(Clone, Copy)]
pub(super) enum Remark {
    Note,
    Warning,
    Failure,
}

impl Remark {
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Failure => "failed",
        }
    }
}

/// The rows of one group, of which there is at least one.
#[derive(Clone, Copy)]
pub(super) struct Table<'a>(pub(super) &'a [Row]);

impl<'a> Table<'a> {
    pub(super) fn all(rows: &'a [Row]) -> impl Iterator<Item = Self> {
        rows.chunk_by(|a, b| {
            (&a.package, &a.target, &a.name.group) == (&b.package, &b.target, &b.name.group)
        })
        .map(Self)
    }

    pub(super) fn title(self) -> String {
        format!("{} ({})", self.0[0].name.group, self.0[0].package)
    }

    /// The rows of each input.
    pub(super) fn comparisons(self) -> impl Iterator<Item = &'a [Row]> {
        self.0.chunk_by(|a, b| a.name.input == b.name.input)
    }

    /// Notes, then each warning once with the benchmarks that earned it, then failures.
    pub(super) fn remarks(self) -> Vec<(Remark, String)> {
        let mut remarks = Vec::new();
        for row in self.0 {
            let subject = row.name.input.as_ref().unwrap_or(&row.id);
            remarks
                .extend(row.notes.iter().map(|note| (Remark::Note, format!("{subject}: {note}"))));
        }
        let mut warnings = Vec::from_iter(self.0.iter().flat_map(|row| &row.warnings));
        warnings.sort();
        warnings.dedup();
        for warning in warnings {
            let rows = self.0.iter().filter(|row| row.warnings.contains(warning));
            remarks.push((Remark::Warning, format!("{warning}: {}", list_of(rows))));
        }
        let failure =
            |row: &Row| Some((Remark::Failure, format!("{}: {}", row.id, row.failure.as_ref()?)));
        remarks.extend(self.0.iter().filter_map(failure));
        remarks
    }
}

/// A noisy machine can earn most of a table the same warning. The other files list them all.
fn list_of<'a>(rows: impl Iterator<Item = &'a Row>) -> String {
    const SHOWN: usize = 4;
    let ids = Vec::from_iter(rows.map(|row| row.id.as_str()));
    match ids.split_at_checked(SHOWN) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join("; "), rest.len()),
        _ => ids.join("; "),
    }
}

/// The cells of the rows of one input. The times of a row share one unit.
pub(super) fn cells(comparison: &[Row]) -> impl Iterator<Item = Cells> {
    comparison.iter().map(move |row| {
        let time = |ns: Option<f64>| Some(units::time_in_unit_of(ns?, row.median_ns?));
        let is_baseline = |other: &&Row| Some(&other.id) == row.baseline.as_ref();
        let baseline_bytes =
            comparison.iter().find(is_baseline).and_then(|base| base.allocated_bytes);
        let bytes_ratio = (row.allocated_bytes.zip(baseline_bytes.filter(|&bytes| bytes > 0)))
            .map(|(bytes, baseline)| bytes as f64 / baseline as f64);
        let interval = row.ratio_low.zip(row.ratio_high).filter(|_| !is_baseline(&row));
        [
            row.name.input.clone(),
            row.name.case.clone(),
            time(row.mean_ns),
            time(row.error_ns),
            time(row.stddev_ns),
            time(row.median_ns),
            row.ratio.map(units::ratio),
            interval.map(|(low, high)| format!("{}–{}", units::ratio(low), units::ratio(high))),
            interval.and(row.ratio_stddev).map(units::ratio),
            row.allocated_bytes.map(|bytes| format!("{bytes} B")),
            bytes_ratio.map(units::ratio),
            Some(row.verdict.to_string()),
        ]
        .map(|cell| cell.unwrap_or_else(|| "-".to_owned()))
    })
}

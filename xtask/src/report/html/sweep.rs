//! Time against the size of the input, where the inputs' names give one.

use std::collections::BTreeMap;

use maud::{Markup, html};

use crate::report::axis::{self, Axis};
use crate::report::table::Table;
use crate::report::units;
use indexmap::IndexSet;

/// The style sheet has this many of each, and so tells 24 lines apart.
const COLOURS: usize = 8;
const DASHES: usize = 3;

struct Point {
    label: String,
    size: f64,
    ns: f64,
}

pub(super) fn render(table: Table) -> Markup {
    // Inputs belong to one sweep if their names differ in the size alone.
    let mut sweeps = BTreeMap::<_, Vec<_>>::new();
    for row in table.rows.iter().filter(|row| row.unit.is_none()) {
        if let Some(((family, size), ns)) =
            row.name.input.as_deref().and_then(split_size).zip(row.median_ns)
        {
            sweeps.entry(family).or_default().push(Point { label: table.label(row), size, ns });
        }
    }
    sweeps.retain(|_, points| points.iter().any(|point| point.size != points[0].size));
    html! { @for (family, points) in sweeps { (chart(&family, points)) } }
}

fn chart(family: &str, mut points: Vec<Point>) -> Markup {
    let labels = IndexSet::<_>::from_iter(points.iter().map(|point| point.label.clone()));
    points.sort_by(|a, b| a.size.total_cmp(&b.size));
    let sizes = Axis::around(points.iter().map(|point| point.size));
    let times = Axis::around(points.iter().map(|point| point.ns));
    let height = |ns: f64| format!("{:.2}%", 100.0 - times.percent(ns));
    let class = |number: usize| {
        format!("series colour-{} dash-{}", number % COLOURS, number / COLOURS % DASHES)
    };
    html! {
        figure.sweep {
            figcaption { "Median time against size" @if family != "N" { ": " (family) } }
            svg.plot role="img" aria-label="Median time against size" {
                @for tick in times.ticks() {
                    line.grid x2="100%" y1=(height(tick)) y2=(height(tick)) {}
                    text.time x="-6" y=(height(tick)) { (units::time(axis::round(tick))) }
                }
                @for tick in sizes.ticks() {
                    line.grid x1=(sizes.at(tick)) x2=(sizes.at(tick)) y2="100%" {}
                    text x=(sizes.at(tick)) y="100%" dy="16" { (units::size(axis::round(tick))) }
                }
                @for (number, label) in labels.iter().enumerate() {
                    @let line = Vec::from_iter(points.iter().filter(|point| point.label == *label));
                    g class=(class(number)) {
                        @for pair in line.windows(2) {
                            line x1=(sizes.at(pair[0].size)) y1=(height(pair[0].ns)) x2=(sizes.at(pair[1].size)) y2=(height(pair[1].ns)) {}
                        }
                        @for point in line {
                            circle cx=(sizes.at(point.size)) cy=(height(point.ns)) r="3" {
                                title { (label) ", " (point.size) ": " (units::time(point.ns)) }
                            }
                        }
                    }
                }
            }
            ul {
                @for (number, label) in labels.iter().enumerate() {
                    li { svg class=(class(number)) { line x2="100%" y1="50%" y2="50%" {} } (label) }
                }
            }
        }
    }
}

/// The name with `N` for its last whole number, and that number. `4 KiB` and `4k` are numbers too.
fn split_size(input: &str) -> Option<(String, f64)> {
    const SCALES: [(&str, f64); 7] = [
        ("KiB", 1024.0),
        ("MiB", 1_048_576.0),
        ("GiB", 1_073_741_824.0),
        ("kB", 1e3),
        ("MB", 1e6),
        ("k", 1e3),
        ("M", 1e6),
    ];
    let is_boundary = |character: char| !character.is_alphanumeric() && !".-+".contains(character);
    let digits = |character: char| character.is_ascii_digit() || character == ',';
    input.rmatch_indices(|character: char| character.is_ascii_digit()).find_map(|(last, _)| {
        let (before, after) = input.split_at(last + 1);
        let start = before.trim_end_matches(digits);
        let number: u64 = before[start.len()..].replace(',', "").parse().ok()?;
        let scaled = SCALES
            .iter()
            .filter_map(|(unit, scale)| Some((after.trim_start().strip_prefix(unit)?, *scale)));
        let (end, scale) = scaled
            .chain([(after, 1.0)])
            .find(|(end, _)| end.chars().next().is_none_or(is_boundary))?;
        let is_whole = start.chars().next_back().is_none_or(is_boundary)
            && !end.strip_prefix(',').is_some_and(|it| it.starts_with(digits));
        let end = end
            .strip_prefix(" bytes")
            .or_else(|| end.strip_prefix(" B"))
            .filter(|rest| rest.is_empty())
            .unwrap_or(end);
        (is_whole && number > 0).then(|| (format!("{start}N{end}"), number as f64 * scale))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_found_in_names() {
        for (input, expected) in [
            ("1024", Some(("N", 1024.0))),
            ("4 KiB", Some(("N", 4096.0))),
            ("64 B", Some(("N", 64.0))),
            ("4,096 i32", Some(("N i32", 4096.0))),
            ("len=10k", Some(("len=N", 10_000.0))),
            ("3 keys", Some(("N keys", 3.0))),
            ("u64", None),
            ("1.5", None),
            ("0", None),
        ] {
            assert_eq!(
                split_size(input),
                expected.map(|(name, size)| (name.to_owned(), size)),
                "{input}"
            );
        }
    }
}

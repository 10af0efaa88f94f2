//! A line for each row: its ratio with the interval, and the spread of its samples.

use maud::{Markup, html};

use crate::report::axis::{self, Axis};
use crate::report::table::{Column, Table};
use crate::report::units;
use crate::results::Row;

pub(super) fn render(table: Table) -> Markup {
    let ends = Vec::from_iter(table.rows.iter().filter_map(Row::interval).flatten());
    let ratios = (!ends.is_empty()).then(|| Axis::around(ends.into_iter().chain([1.0])));
    let spread = Axis::around(table.rows.iter().flat_map(relative_samples).chain([1.0]));
    let (ratio_grid, spread_grid) = (ratios.map(grid), grid(spread));
    html! {
        figure.strips.alone[ratios.is_none()] {
            span.name {}
            @if let Some(axis) = ratios { (scale("Ratio and 95% interval", axis)) }
            (scale("Samples over their median", spread))
            @for rows in table.inputs() {
                @if let Some(input) = &rows[0].name.input { b.input { (input) } }
                @for row in rows {
                    span.name { (table.label(row)) }
                    @if let Some((axis, grid)) = ratios.zip(ratio_grid.as_ref()) {
                        svg role="img" {
                            title { (table.cell(row, Column::Ratio)) " (" (table.cell(row, Column::Interval)) ")" }
                            (grid)
                            (ratio_mark(row, axis))
                        }
                    }
                    svg.samples role="img" {
                        title { (range(row)) }
                        (spread_grid)
                        @for sample in relative_samples(row) { circle cx=(spread.at(sample)) cy="50%" r="3" {} }
                    }
                }
            }
        }
    }
}

fn relative_samples(row: &Row) -> impl Iterator<Item = f64> {
    row.samples_ns.iter().filter_map(|sample| Some(sample / row.median_ns?))
}

fn range(row: &Row) -> String {
    let show = |value| units::cost(value, value, row.unit.as_deref());
    let end = |pick: fn(f64, f64) -> f64| row.samples_ns.iter().copied().reduce(pick).map(show);
    end(f64::min)
        .zip(end(f64::max))
        .map_or("no samples".into(), |(low, high)| format!("{low} to {high}"))
}

fn scale(caption: &str, axis: Axis) -> Markup {
    html! {
        .scale {
            (caption)
            svg aria-hidden="true" {
                @for tick in axis.ticks() { text x=(axis.at(tick)) y="75%" { (axis::round(tick)) } }
            }
        }
    }
}

fn grid(axis: Axis) -> Markup {
    html! {
        @for tick in axis.ticks() { line.grid x1=(axis.at(tick)) x2=(axis.at(tick)) y2="100%" {} }
        line.one x1=(axis.at(1.0)) x2=(axis.at(1.0)) y2="100%" {}
    }
}

fn ratio_mark(row: &Row, axis: Axis) -> Markup {
    html! {
        g class=(row.verdict) {
            @if let Some([low, _, high]) = row.interval() {
                line.interval x1=(axis.at(low)) x2=(axis.at(high)) y1="50%" y2="50%" {}
            }
            @if let Some(ratio) = row.ratio { circle cx=(axis.at(ratio)) cy="50%" r="3.5" {} }
        }
    }
}

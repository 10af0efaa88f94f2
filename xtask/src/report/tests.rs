//! Reports, made from a stored file of format 1.

use super::{csv, markdown, terminal, units};
use crate::results::Results;

/// This file must open whole in every later release. Never edit it.
const FORMAT_1: &str = include_str!("../../tests/fixtures/format-1.json");

fn stored() -> Results {
    serde_json::from_str(FORMAT_1).unwrap()
}

#[test]
fn format_1_opens_whole() {
    let original: serde_json::Value = serde_json::from_str(FORMAT_1).unwrap();
    assert_eq!(serde_json::to_value(stored()).unwrap(), original);
}

#[test]
fn names_stay_text_in_markdown_and_csv() {
    let mut results = stored();
    results.rows[0].name.case = Some("=a|<b>\n*c*".to_owned());
    assert!(markdown::render(&results).contains(r"| =a\|&lt;b&gt; \*c\* |"));

    let csv = csv::render(&results).unwrap();
    let records = Vec::from_iter(::csv::Reader::from_reader(&csv[..]).into_records().flatten());
    assert_eq!(records.len(), results.rows.len());
    assert_eq!(&records[0][3], "'=a|<b>\n*c*");
}

#[test]
fn markdown_says_when_a_run_did_not_finish() {
    let says_so =
        |complete| markdown::render(&Results { complete, ..stored() }).contains("did not finish");
    assert_eq!((says_so(false), says_so(true)), (true, false));
}

#[test]
fn terminal_columns_line_up_for_wide_characters() {
    let mut rows = stored().rows;
    rows.truncate(2);
    rows[0].name.case = Some("和弦".to_owned());
    let table = terminal::group(&rows);
    let lines = table.lines().filter(|line| console::strip_ansi_codes(line).starts_with("  "));
    let up_to_verdict = |line: &str| console::measure_text_width(line.rsplit_once("  ").unwrap().0);
    let widths = Vec::from_iter(lines.map(up_to_verdict));
    assert_eq!(widths, [widths[0]; 3], "{table}");
}

#[test]
fn numbers_keep_their_significant_digits() {
    assert_eq!(
        [0.5, 12.34, 1234.0, 2.5e9].map(units::time),
        ["0.500 ns", "12.3 ns", "1.23 µs", "2.50 s"]
    );
    assert_eq!([0.0, 0.0123, 1.0, 123.456].map(units::ratio), ["0.00", "0.012", "1.00", "123.46"]);
}

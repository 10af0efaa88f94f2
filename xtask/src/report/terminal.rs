//! Results for a terminal or a pipe. `console` leaves colour out of pipes, and under `NO_COLOR`.

use console::{Alignment, Style, measure_text_width, pad_str, style};

use super::table::{self, COLUMNS, Cells, Remark, Table};
use crate::results::{Results, Row, Verdict};

/// The input stands above its rows rather than in a column, to keep lines short.
const FIRST_COLUMN: usize = 1;

pub(crate) fn header(results: &Results) -> String {
    let line = |(label, value)| format!("{} {value}\n", style(format!("{label:9}")).bold());
    super::header(results).map(line).concat()
}

/// The table of one group, and its remarks.
pub(crate) fn group(rows: &[Row]) -> String {
    let table = Table(rows);
    let comparisons =
        Vec::from_iter(table.comparisons().map(|rows| (rows, Vec::from_iter(table::cells(rows)))));
    let heading = COLUMNS.map(String::from);
    let all_cells = || comparisons.iter().flat_map(|(_, cells)| cells).chain([&heading]);
    let widths = std::array::from_fn(|column| {
        all_cells().map(|cells| measure_text_width(&cells[column])).max().unwrap_or(0)
    });

    let mut lines = vec![
        style(table.title()).bold().underlined().to_string(),
        style(line(&heading, widths, &Style::new())).bold().to_string(),
    ];
    for (rows, cells) in &comparisons {
        let input =
            rows[0].name.input.as_deref().or((comparisons.len() > 1).then_some("(no input)"));
        lines.extend(input.map(|input| style(input).cyan().to_string()));
        lines.extend(
            rows.iter().zip(cells).map(|(row, cells)| line(cells, widths, &colour(row.verdict))),
        );
    }
    for (remark, text) in table.remarks() {
        let label = style(format!("{}:", remark.label()));
        let label = match remark {
            Remark::Note => label.dim(),
            Remark::Warning => label.yellow(),
            Remark::Failure => label.red().bold(),
        };
        lines.push(format!("{label} {}", text.replace('\n', "\n    ")));
    }
    lines.join("\n") + "\n"
}

fn line(cells: &Cells, widths: [usize; COLUMNS.len()], verdict_style: &Style) -> String {
    let [.., verdict] = cells;
    let mut line = String::new();
    for column in FIRST_COLUMN..cells.len() - 1 {
        let alignment = if table::is_numeric(column) { Alignment::Right } else { Alignment::Left };
        line.extend(["  ", &pad_str(&cells[column], widths[column], alignment, None)]);
    }
    format!("{line}  {}", verdict_style.apply_to(verdict))
}

fn colour(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Baseline | Verdict::Same => Style::new(),
        Verdict::Faster => Style::new().green(),
        Verdict::Slower => Style::new().red(),
        Verdict::Unclear => Style::new().yellow(),
        Verdict::Failed => Style::new().red().bold(),
    }
}

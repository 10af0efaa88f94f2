//! `results.md`.

use super::Fact;
use super::machines::{self, Machines};
use super::table::Table;
use crate::results::Results;

pub(super) fn render(results: &Results) -> String {
    let mut blocks = vec!["# Benchmark results".to_owned()];
    if !results.complete {
        blocks.push("**This run did not finish.** These are the groups that did.".to_owned());
    }
    blocks.push(list(super::header(results).into_iter().chain(super::absences(results))));
    for group in Table::all(results) {
        let columns = group.columns();
        let headings = columns.iter().map(|column| (column.heading(), column.is_numeric()));
        let cells = |row| columns.iter().map(|&column| group.cell(row, column)).collect();
        let remarks = group.remarks().into_iter().map(|(remark, text)| (remark.label(), text));
        blocks.push(format!("## {}", escape(&group.title())));
        blocks.extend([table(headings, group.rows.iter().map(cells)), list(remarks)]);
    }
    document(blocks)
}

pub(super) fn render_machines(machines: &Machines) -> String {
    let mut blocks = vec![format!("# {}", Machines::TITLE), Machines::LEGEND.to_owned()];
    for (name, description) in machines.descriptions() {
        blocks.extend([format!("### {}", escape(name)), list(description.into_iter())]);
    }
    for (title, lines) in &machines.sections {
        let names = Machines::HEADINGS.into_iter().map(|heading| (heading, false));
        let headings = names.chain(machines.runs.iter().map(|(name, _)| (name.as_str(), true)));
        let lines = lines.iter().map(|line| {
            line.names
                .iter()
                .cloned()
                .chain(line.rows.iter().copied().map(machines::cell))
                .collect()
        });
        blocks.extend([format!("## {}", escape(title)), table(headings, lines)]);
    }
    document(blocks)
}

fn document(mut blocks: Vec<String>) -> String {
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

/// Each heading comes with whether its column holds numbers.
pub(crate) fn table<'a>(
    headings: impl Iterator<Item = (&'a str, bool)>,
    body: impl Iterator<Item = Vec<String>>,
) -> String {
    table_of_markup(
        headings.map(|(heading, is_numeric)| (escape(heading), is_numeric)),
        body.map(|cells| cells.iter().map(|cell| escape(cell)).collect()),
    )
}

/// As [`table`], for headings and cells that are Markdown already.
pub(crate) fn table_of_markup(
    headings: impl Iterator<Item = (String, bool)>,
    body: impl Iterator<Item = Vec<String>>,
) -> String {
    let rule = |is_numeric| if is_numeric { "---:" } else { "---" }.to_owned();
    let (headings, rules) =
        headings.map(|(heading, is_numeric)| (heading, rule(is_numeric))).unzip();
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    Vec::from_iter([headings, rules].into_iter().chain(body).map(line)).join("\n")
}

pub(crate) fn list(items: impl Iterator<Item = Fact>) -> String {
    Vec::from_iter(items.map(|(label, text)| format!("- **{label}:** {}", escape(&text))))
        .join("\n")
}

/// Keeps text from being read as markup, or from ending its line or cell.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => {
                escaped.extend(['\\', character])
            }
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\n' | '\r' => escaped.push(' '),
            _ => escaped.push(character),
        }
    }
    escaped
}

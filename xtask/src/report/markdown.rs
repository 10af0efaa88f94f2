//! `results.md`.

use super::table::{self, COLUMNS, Table};
use crate::results::Results;

pub(super) fn render(results: &Results) -> String {
    let mut blocks = vec!["# Benchmark results".to_owned()];
    if !results.complete {
        blocks.push("**This run did not finish.** These are the groups that did.".to_owned());
    }
    let errors = results.errors.iter().map(|error| ("Error", error.clone()));
    blocks.push(list(super::header(results).into_iter().chain(errors)));
    for table in Table::all(&results.rows) {
        blocks.push(format!("## {}", escape(&table.title())));
        let rules =
            std::array::from_fn(|column| if table::is_numeric(column) { "---:" } else { "---" });
        let heading = [COLUMNS, rules].map(|cells| cells.map(String::from));
        let body =
            table.comparisons().flat_map(table::cells).map(|cells| cells.map(|cell| escape(&cell)));
        let lines =
            heading.into_iter().chain(body).map(|cells| format!("| {} |", cells.join(" | ")));
        blocks.push(Vec::from_iter(lines).join("\n"));
        blocks.push(list(table.remarks().into_iter().map(|(remark, text)| (remark.label(), text))));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn list(items: impl Iterator<Item = (&'static str, String)>) -> String {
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

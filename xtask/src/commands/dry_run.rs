//! `cargo xtask dry-run`.

use anyhow::Result;
use console::style;

use super::{Built, conclude};
use crate::cli::Selection;
use crate::ui;

pub(crate) fn dry_run(selection: &Selection) -> Result<()> {
    let built = Built::new(&selection.packages)?;
    let (harness, catalog) = built.select(selection)?;
    let mut failed = Vec::new();
    for benchmark in catalog.selected() {
        let id = benchmark.id.as_str();
        match harness.inspect(benchmark.target, id)? {
            Ok(inspection) => {
                let caveat = if inspection.checked { "" } else { " (answer not checked)" };
                ui::print(format_args!("{}     {id}{caveat}", style("ok").green()));
                for note in inspection.notes {
                    ui::print(format_args!("         {}", style(note).dim()));
                }
            }
            Err(failure) => {
                let reason = failure.to_string().replace('\n', "\n         ");
                ui::print(format_args!("{} {id}: {reason}", style("FAILED").red().bold()));
                failed.push(id);
            }
        }
    }
    let passed = catalog.selected().count() - failed.len();
    ui::print(format_args!("dry-run: {passed} passed, {} failed", failed.len()));
    conclude(&failed, &catalog)
}

//! Single ratios from any groups, each with words of its own.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::chart::Bar;
use super::compared::Compared;
use super::stored::Stored;
use crate::report::markdown;

/// One case on one input, over another case.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pick {
    run: String,
    id: String,
    over: String,
    /// The name in a chart, and the cells before the ratio in a table.
    words: Vec<String>,
}

impl Pick {
    fn compared<'a>(&self, stored: &'a Stored) -> Result<Compared<'a>> {
        let (results, rows) =
            stored.group(&self.run, self.id.split('/').next().unwrap_or_default())?;
        let row = rows.into_iter().find(|row| row.id == self.id);
        Compared::new(
            row.with_context(|| format!("there is no `{}`", self.id))?,
            Some(&self.over),
            results,
        )
    }

    pub(super) fn bar(&self, stored: &Stored) -> Result<Bar> {
        let Compared { ratio, verdict, .. } = self.compared(stored)?;
        Ok(Bar { label: self.words.join(" "), ratio, verdict })
    }
}

/// Its headings and words are Markdown, and so are not escaped.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Picks {
    /// One for each of a row's words, and then one for its ratio.
    headings: Vec<String>,
    rows: Vec<Pick>,
    /// Whether each ratio is a phrase, which a further word of its row ends by naming the rival.
    #[serde(default)]
    phrases: bool,
}

impl Picks {
    pub(super) fn table(&self, stored: &Stored) -> Result<String> {
        let columns = self.headings.len().saturating_sub(1);
        let words = columns + usize::from(self.phrases);
        let mut lines = Vec::new();
        for pick in &self.rows {
            ensure!(
                pick.words.len() == words,
                "`{}` needs {words} words to fit the headings",
                pick.id
            );
            let (compared, (cells, rival)) = (pick.compared(stored)?, pick.words.split_at(columns));
            let ratio =
                rival.first().map_or_else(|| Ok(compared.cell()), |it| compared.phrase(it))?;
            lines.push(cells.iter().cloned().chain([ratio]).collect());
        }
        let is_number = |column| column == columns && !self.phrases;
        let headings = self.headings.iter().cloned().zip((0..).map(is_number));
        Ok(markdown::table_of_markup(headings, lines.into_iter()))
    }
}

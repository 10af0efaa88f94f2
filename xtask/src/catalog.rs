//! Lists the benchmarks of built targets, and applies the user's filters.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

use crate::criterion::{Harness, Listing};
use crate::ui;
use crate::workspace::Target;

const SUGGESTIONS: usize = 5;

pub(crate) struct Benchmark<'a> {
    pub(crate) target: &'a Target,
    pub(crate) id: String,
    pub(crate) selected: bool,
}

pub(crate) struct Catalog<'a> {
    /// Every benchmark, in the order of its target and then of its declaration.
    pub(crate) benchmarks: Vec<Benchmark<'a>>,
    /// A message for each target or benchmark that could not be listed.
    pub(crate) errors: Vec<String>,
}

impl<'a> Catalog<'a> {
    /// Fails unless every filter selects something.
    pub(crate) fn load(
        targets: &'a [Target],
        filters: &[String],
        harness: &Harness,
    ) -> Result<Self> {
        let mut catalog = Self { benchmarks: Vec::new(), errors: Vec::new() };
        for target in targets {
            let Listing::Names(ids) = harness.list(target)? else {
                ui::status(format_args!("Skipping {target}: it does not use criterion"));
                continue;
            };
            for id in ids {
                match id {
                    Ok(id) => catalog.benchmarks.push(Benchmark {
                        target,
                        id,
                        selected: filters.is_empty(),
                    }),
                    Err(failure) => {
                        let message = format!("cannot list all of {target}: {failure}");
                        ui::error(&message);
                        catalog.errors.push(message);
                    }
                }
            }
        }
        ensure!(!catalog.benchmarks.is_empty(), "found no criterion benchmarks");
        for filter in filters {
            let ids =
                Vec::from_iter(catalog.benchmarks.iter().map(|benchmark| benchmark.id.as_str()));
            for position in select(&ids, filter)? {
                catalog.benchmarks[position].selected = true;
            }
        }
        Ok(catalog)
    }

    pub(crate) fn selected(&self) -> impl Iterator<Item = &Benchmark<'a>> {
        self.benchmarks.iter().filter(|benchmark| benchmark.selected)
    }
}

/// The positions of the ids that `filter` selects.
///
/// Whole leading parts of a name are tried first, so `sort` is that group and not every case whose
/// name holds the word, and `dot/scalar/16` is not also `dot/scalar/160`.
fn select(ids: &[&str], filter: &str) -> Result<Vec<usize>> {
    let leads = |id: &str| {
        id.strip_prefix(filter).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    let mut positions = Vec::from_iter((0..ids.len()).filter(|&at| leads(ids[at])));
    if positions.is_empty() {
        positions.extend((0..ids.len()).filter(|&at| ids[at].contains(filter)));
    }
    if positions.is_empty() {
        bail!(
            "no benchmark matches `{filter}`; the nearest names are {}",
            ui::quoted(nearest(ids, filter))
        );
    }
    Ok(positions)
}

fn nearest<'a>(ids: &[&'a str], filter: &str) -> Vec<&'a str> {
    let candidates: BTreeSet<&str> = if filter.contains('/') {
        ids.iter().copied().collect()
    } else {
        ids.iter().flat_map(|id| id.split('/').take(2)).collect()
    };
    let filter = filter.to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&name.to_lowercase(), &filter);
    let mut names = Vec::from_iter(candidates);
    names.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)));
    names.truncate(SUGGESTIONS);
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    const IDS: [&str; 4] =
        ["sort/std/16", "sort/std/160", "search/sorted/16", "search/Box<dyn>/16"];

    #[test]
    fn whole_leading_parts_come_before_substrings() {
        assert_eq!(select(&IDS, "sort").unwrap(), [0, 1]);
        assert_eq!(select(&IDS, "sort/std/16").unwrap(), [0]);
        assert_eq!(select(&IDS, "sor").unwrap(), [0, 1, 2]);
        assert_eq!(select(&IDS, "<dyn>").unwrap(), [3]);
    }

    #[test]
    fn a_typo_is_answered_with_the_nearest_name_first() {
        let message = select(&IDS, "Serach").unwrap_err().to_string();
        assert!(
            message.starts_with("no benchmark matches `Serach`; the nearest names are `search`,")
        );
    }
}

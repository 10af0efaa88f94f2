//! The published findings: a plan, the results that it stored, and the figures made from them.
//!
//! A page holds a figure between the lines `<!-- figure: NAME -->` and `<!-- end -->`.

mod chart;
mod command;
mod compared;
mod figure;
mod grid;
mod picks;
mod plan;
mod stored;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub(super) use command::{FindingsOptions, findings};
use plan::Plan;
use stored::Stored;

/// Within the workspace. It holds the plan, the stored results and the charts.
const FOLDER: &str = "docs/findings";

const START: [&str; 2] = ["<!-- figure: ", " -->\n"];
const END: &str = "<!-- end -->";

/// What each page and chart should hold, given the stored results.
fn render(plan: &Plan, root: &Path) -> Result<BTreeMap<PathBuf, String>> {
    let stored = Stored::load(plan, &root.join(FOLDER))?;
    let (mut files, mut shown) = (BTreeMap::new(), BTreeSet::new());
    for page in &plan.pages {
        let path = root.join(page);
        let text =
            fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let to_folder = "../".repeat(page.components().count() - 1) + FOLDER;
        let filled = fill(&text, |name| {
            let figure = plan.figures.get(name).context("the plan has no such figure")?;
            let drawn = figure.draw(&stored, &format!("{to_folder}/{name}.svg"))?;
            files.extend(drawn.svg.map(|svg| (root.join(FOLDER).join(format!("{name}.svg")), svg)));
            shown.insert(name.to_owned());
            Ok(drawn.markdown)
        });
        let filled = filled.with_context(|| format!("in {}", page.display()))?;
        files.insert(path, filled);
    }
    let unshown = Vec::from_iter(plan.figures.keys().filter(|&name| !shown.contains(name)));
    ensure!(unshown.is_empty(), "no page shows the figures {unshown:?}");
    Ok(files)
}

fn fill(page: &str, mut draw: impl FnMut(&str) -> Result<String>) -> Result<String> {
    let mut parts = page.split(START[0]);
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = part.split_once(START[1]).context("a figure's first line has no end")?;
        let (_, after) =
            rest.split_once(END).with_context(|| format!("`{name}` has no `{END}`"))?;
        let figure = draw(name).with_context(|| format!("cannot draw `{name}`"))?;
        filled.extend([START[0], name, START[1], "\n", figure.trim_end(), "\n\n", END, after]);
    }
    Ok(filled)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_lies_between_the_marks_is_replaced() {
        let draw = |name: &str| Ok(name.to_uppercase());
        let page =
            "a\n<!-- figure: x -->\nold\n<!-- end -->\nb\n<!-- figure: y -->\n<!-- end -->\n";
        let filled = fill(page, draw).unwrap();
        assert_eq!(
            filled,
            "a\n<!-- figure: x -->\n\nX\n\n<!-- end -->\nb\n<!-- figure: y -->\n\nY\n\n<!-- end -->\n"
        );
        assert_eq!(fill(&filled, draw).unwrap(), filled);
        assert!(fill(&page.replacen(END, "", 1), draw).is_err());
    }
}

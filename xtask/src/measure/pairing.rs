//! What is compared with what.

use anyhow::{Result, ensure};

use super::{Comparison, Group, Subject};
use crate::catalog::{Benchmark, Catalog};
use crate::lists::{distinct, partition};
use crate::results::Listed;

#[derive(Clone, Copy)]
pub(crate) enum Pairing<'a> {
    /// The cases of a group and input, with the first of those named here or else the first of all.
    Cases(&'a [String]),
    /// Each benchmark, with itself under the first job.
    Jobs,
    /// Each benchmark, with itself at the other revision. Those builds follow the current ones.
    Revisions { jobs: usize },
}

impl Pairing<'_> {
    /// The selected benchmarks that only the current code has, and those that only the other
    /// revision has. The latter are not worth measuring.
    pub(crate) fn drop_removed(self, catalog: &mut Catalog) -> (Vec<Listed>, Vec<Listed>) {
        let Self::Revisions { jobs } = self else { return Default::default() };
        let (mut added, mut removed) = (Vec::new(), Vec::new());
        for at in 0..catalog.benchmarks.len() {
            let Benchmark { target, id, selected } = &catalog.benchmarks[at];
            let other_build = (target.build + jobs) % (2 * jobs);
            let is_twin = |other: &Benchmark| {
                other.target.build == other_build && other.is_like(&catalog.benchmarks[at])
            };
            if *selected && !catalog.benchmarks.iter().any(is_twin) {
                let is_current = target.build < jobs;
                let list = if is_current { &mut added } else { &mut removed };
                let listed = Listed {
                    package: target.package.clone(),
                    target: target.name.clone(),
                    id: id.clone(),
                };
                list.push(listed);
                catalog.benchmarks[at].selected = is_current;
            }
        }
        (distinct(added), distinct(removed))
    }

    /// Fails if the user named a baseline that no group has.
    pub(crate) fn require_baselines(self, groups: &[Group]) -> Result<()> {
        let Self::Cases(names) = self else { return Ok(()) };
        for name in names {
            let mut subjects = groups.iter().flat_map(Group::subjects);
            let is_known = subjects.any(|subject| subject.name.case.as_ref() == Some(name));
            ensure!(is_known, "--baseline `{name}` is not a case of any group that was selected");
        }
        Ok(())
    }

    /// Sorts `subjects` into the groups that share a table.
    pub(super) fn groups<'a>(self, subjects: Vec<Subject<'a>>) -> Vec<Group<'a>> {
        let tables = partition(subjects, |a, b| {
            a.benchmark.target.is_like(b.benchmark.target) && a.name.table() == b.name.table()
        });
        let group = |subjects| {
            let inputs = partition(subjects, |a: &Subject, b| a.name.input == b.name.input);
            Group {
                comparisons: inputs.into_iter().flat_map(|input| self.comparisons(input)).collect(),
            }
        };
        tables.into_iter().map(group).collect()
    }

    /// Divides the subjects of one table and input.
    fn comparisons<'a>(self, subjects: Vec<Subject<'a>>) -> Vec<Comparison<'a>> {
        let build = |subject: &Subject| subject.benchmark.target.build;
        let by_id =
            |subjects| partition(subjects, |a: &Subject, b| a.benchmark.id == b.benchmark.id);
        match self {
            Self::Cases(names) => {
                let parts = partition(subjects, |a, b| a.name.is_peer_of(&b.name));
                Vec::from_iter(parts.into_iter().map(|mut cases| {
                    let position =
                        |name| cases.iter().position(|it| it.name.case.as_ref() == Some(name));
                    let baseline = names.iter().find_map(position).unwrap_or(0);
                    cases[..=baseline].rotate_right(1);
                    Comparison::new(cases[0].name.case.is_some(), cases)
                }))
            }
            Self::Jobs => by_id(subjects)
                .into_iter()
                .map(|jobs| Comparison::new(jobs.len() > 1, jobs))
                .collect(),
            Self::Revisions { jobs } => {
                let by_job =
                    |subjects| partition(subjects, |a, b| build(a) % jobs == build(b) % jobs);
                Vec::from_iter(by_id(subjects).into_iter().flat_map(by_job).map(|mut pair| {
                    pair.reverse();
                    Comparison::new(pair.len() > 1, pair)
                }))
            }
        }
    }
}

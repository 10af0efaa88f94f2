//! The steps that every command on benchmarks starts with: find the project, and build it.

use anyhow::{Context, Result, bail, ensure};

use crate::build::{Dependencies, Order, Recipe, Revision, Target};
use crate::catalog::{Benchmark, Catalog};
use crate::cli::{Against, BuildOptions, Selection};
use crate::criterion::Harness;
use crate::measure::{self, Effort, Group, Pairing};
use crate::process::{Supervisor, git};
use crate::results::Build;
use crate::ui;
use crate::workspace::{Skipped, Workspace};

/// A workspace whose benchmarks are ready to run.
pub(super) struct Built<'a> {
    pub(super) workspace: Workspace,
    pub(super) harness: Harness<'a>,
    /// One for each job, and then one for each at the other revision.
    pub(super) builds: Vec<Build>,
    pub(super) targets: Vec<Target>,
    pub(super) skipped: Vec<Skipped>,
    filters: &'a [String],
    revision: Option<Revision>,
}

impl<'a> Built<'a> {
    /// `baselines` are the cases that a profile is trained on besides those selected.
    pub(super) fn new(
        options: &BuildOptions,
        selection: &'a Selection,
        against: &Against,
        baselines: &[String],
        supervisor: &'a Supervisor,
    ) -> Result<Self> {
        let workspace = options.project.workspace()?;
        let packages = workspace.chosen_packages(&options.packages)?;
        let harness = Harness { supervisor, timeout: selection.timeout, full: selection.full };
        let recipes = recipes(&options.jobs, &workspace, supervisor)?;
        let export = |name| Revision::export(name, against.merge_base, &workspace, supervisor);
        let revision = against.revision.as_deref().map(export).transpose()?;

        let is_alone = recipes.len() == 1 && revision.is_none();
        let pairing = if is_alone { Pairing::Cases(baselines) } else { Pairing::Jobs };
        let train = |targets: &[Target]| train(targets, &selection.filters, pairing, &harness);
        let (mut builds, mut targets, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
        let (directory, head) = (workspace.build_directory(), head(&workspace, supervisor));
        let mut build =
            |recipe: &Recipe, workspace: &Workspace, other: Option<(&Revision, &Dependencies)>| {
                let (other, borrowed) = other.unzip();
                let commit = other.map(|it| &it.commit).or(head.as_ref());
                let record = recipe.record(commit.cloned(), other.map(|it| it.name.clone()));
                if !is_alone {
                    let at = other.map_or(String::new(), |it| format!(" at {}", it.name));
                    ui::status(format_args!("Building the job `{}`{at}", record.job));
                }
                let order = Order {
                    workspace,
                    packages: &packages,
                    features: &options.features,
                    directory: other.map_or(&directory, |it| &it.directory),
                    build: builds.len(),
                    is_other_revision: other.is_some(),
                    borrowed,
                };
                let (benches, unfit) = recipe.choose(&order, supervisor)?;
                if other.is_none() {
                    announce(unfit, &mut skipped);
                }
                let programs = recipe.build(&order, &benches, &harness, train)?;
                match other {
                    Some(revision) => revision.require_own(&programs.sources)?,
                    None => announce(programs.skipped, &mut skipped),
                }
                targets.extend(programs.targets);
                builds.push(record);
                anyhow::Ok(programs.dependencies)
            };
        let dependencies: Vec<Dependencies> =
            recipes.iter().map(|recipe| build(recipe, &workspace, None)).collect::<Result<_>>()?;
        if let Some(revision) = &revision {
            let built = revision.workspace(&workspace).and_then(|copy| {
                for (Recipe { job, .. }, borrowed) in recipes.iter().zip(&dependencies) {
                    let recipe = Recipe::under(job, &copy.config, &revision.directory, supervisor)?;
                    build(&recipe, &copy, Some((revision, borrowed)))?;
                }
                Ok(())
            });
            built.with_context(|| format!("at {}", revision.name))?;
        }

        let filters = &selection.filters[..];
        Ok(Self { workspace, harness, builds, targets, skipped, filters, revision })
    }

    /// The current code alone.
    pub(super) fn current(
        options: &BuildOptions,
        selection: &'a Selection,
        supervisor: &'a Supervisor,
    ) -> Result<Self> {
        Self::new(options, selection, &Against::default(), &[], supervisor)
    }

    pub(super) fn catalog(&self) -> Result<Catalog<'_>> {
        let catalog = Catalog::load(&self.targets, self.filters, &self.harness)?;
        catalog.errors.iter().for_each(ui::error);
        catalog.skipped.iter().for_each(|target| ui::status(format_args!("Skipping {target}")));
        catalog.require_matches(self.filters)?;
        Ok(catalog)
    }

    pub(super) fn pairing<'b>(&self, baselines: &'b [String]) -> Pairing<'b> {
        match (&self.revision, self.builds.len()) {
            (Some(_), builds) => Pairing::Revisions { jobs: builds / 2 },
            (None, 1) => Pairing::Cases(baselines),
            (None, _) => Pairing::Jobs,
        }
    }

    pub(super) fn label(&self, benchmark: &Benchmark) -> String {
        benchmark.id.clone() + &self.suffix(benchmark.target)
    }

    /// ` [pgo]`, to follow a name where there are several builds.
    pub(super) fn suffix(&self, target: &Target) -> String {
        Build::label(&self.builds, target.build)
            .map_or(String::new(), |label| format!(" [{label}]"))
    }
}

fn recipes(jobs: &[String], workspace: &Workspace, supervisor: &Supervisor) -> Result<Vec<Recipe>> {
    let recipe = |(at, name): (usize, &String)| {
        ensure!(!jobs[..at].contains(name), "the job `{name}` is given twice");
        Recipe::new(name, workspace, supervisor)
    };
    jobs.iter().enumerate().map(recipe).collect()
}

/// Tells of each target in `found` that is not yet `known`.
fn announce(found: Vec<Skipped>, known: &mut Vec<Skipped>) {
    for target in found {
        if !known.contains(&target) {
            ui::status(format_args!("Skipping {target}"));
            known.push(target);
        }
    }
}

/// A pilot runs just what will be measured, which makes it the training.
fn train(
    targets: &[Target],
    filters: &[String],
    pairing: Pairing,
    harness: &Harness,
) -> Result<()> {
    let catalog = Catalog::load(targets, filters, harness)?;
    if let Some(error) = catalog.errors.first() {
        bail!("{error}");
    }
    if !targets.iter().any(|target| target.is_other_revision) {
        catalog.require_matches(filters)?;
    }
    let groups = measure::plan(&catalog, pairing, Effort::DEFAULT, harness)?;
    groups.iter().find_map(Group::failure).map_or(Ok(()), |failure| bail!("{failure}"))
}

fn head(workspace: &Workspace, supervisor: &Supervisor) -> Option<String> {
    supervisor.output(git(workspace.root()).args(["rev-parse", "HEAD"])).ok()
}

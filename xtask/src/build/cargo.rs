//! Has cargo build the bench targets that can be built.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, BuildScript, Message, Package};

use super::flags::set_rustflags;
use super::job::bare;
use super::{Order, Programs, Recipe, Target, features, variables};
use crate::process::Supervisor;
use crate::workspace::Bench;
use crate::{criterion, ui};

/// What one call of cargo built.
#[derive(Default)]
struct Compiled {
    artifacts: Vec<Artifact>,
    scripts: Vec<BuildScript>,
}

impl Compiled {
    /// What was built from folders, rather than from a registry or git.
    fn local(&self) -> impl Iterator<Item = &Artifact> {
        self.artifacts.iter().filter(|artifact| artifact.package_id.repr.starts_with("path+"))
    }
}

pub(super) struct Cargo<'a> {
    pub(super) recipe: &'a Recipe,
    pub(super) order: &'a Order<'a>,
    pub(super) supervisor: &'a Supervisor,
}

impl Cargo<'_> {
    pub(super) fn build(&self, directory: &Path, extra_flags: &[String]) -> Result<Programs> {
        let packages = self.packages();
        if self.order.is_other_revision {
            for feature in self.features().filter(|it| !features::is_offered(it, &packages)) {
                ui::status(format_args!(
                    "That revision has no feature `{feature}`; building without"
                ));
            }
        }
        let benches: Vec<Vec<Bench>> =
            packages.iter().map(|package| Bench::all_of(package)).collect::<Result<_>>()?;
        let benches = benches.concat();
        let needs_tree = benches.iter().any(Bench::requires_features);
        let tree = if needs_tree { self.feature_tree(&packages)? } else { String::new() };
        let enabled = features::enabled(&tree);

        let (mut wanted, mut programs) = (Vec::new(), Programs::default());
        for bench in benches {
            match bench.obstacle(&enabled) {
                Some(skipped) => programs.skipped.push(skipped),
                None => wanted.push(bench),
            }
        }
        // `--bench NAME` would also take a skipped target of that name from another package.
        let is_ambiguous =
            wanted.iter().any(|bench| programs.skipped.iter().any(|it| it.target == bench.name));
        let flags = Vec::from_iter(self.recipe.rustflags.iter().chain(extra_flags).cloned());
        for batch in wanted.chunk_by(|a, b| !is_ambiguous || a.package.id == b.package.id) {
            let compiled = self.compile(batch, directory, &flags)?;
            self.require_opt_level(&compiled, directory)?;
            programs.sources.extend(compiled.local().map(|it| it.target.src_path.clone().into()));
            for bench in batch {
                let target = self.target(bench, &compiled, directory)?;
                if criterion::is_linked_into(&fs::read(&target.executable)?) {
                    programs.targets.push(target);
                } else {
                    programs.skipped.push(bench.skipped("it does not use criterion".to_owned()));
                }
            }
        }
        programs.targets.sort_by(|a, b| (&a.package, &a.name).cmp(&(&b.package, &b.name)));
        Ok(programs)
    }

    fn packages(&self) -> Vec<&Package> {
        self.order.workspace.packages(self.order.packages).collect()
    }

    fn features(&self) -> impl Iterator<Item = &str> {
        features::split(self.order.features.named.iter().chain(&self.recipe.job.features))
    }

    fn command(&self, subcommand: &str, packages: &[&Package]) -> Result<Command> {
        let Order { workspace, features: options, is_other_revision, .. } = self.order;
        let mut cargo = self.recipe.toolchain.cargo();
        cargo.current_dir(workspace.config.current_dir()).arg(subcommand);
        cargo.arg("--manifest-path").arg(workspace.manifest());
        // With a target named, our flags stay away from build scripts and macros.
        cargo.args(["--target", &workspace.triple()?]);
        cargo.args(packages.iter().map(|package| format!("--package={}", package.id)));
        // One that no package has is passed on, for cargo to explain.
        let is_unknown =
            |feature| !is_other_revision && !features::is_offered(feature, &self.packages());
        let named =
            self.features().filter(|&it| features::is_offered(it, packages) || is_unknown(it));
        cargo.args(named.map(|feature| format!("--features={feature}")));
        cargo.args(options.all_features.then_some("--all-features"));
        cargo.args(options.no_default_features.then_some("--no-default-features"));
        Ok(cargo)
    }

    fn feature_tree(&self, packages: &[&Package]) -> Result<String> {
        let mut cargo = self.command("tree", packages)?;
        cargo.args(["--depth=1", "--prefix=none", "--color=never", "--format={f} {p}"]);
        let finished = self.supervisor.run(&mut cargo, Duration::MAX)?;
        ensure!(finished.succeeded(), "cargo cannot resolve the features");
        Ok(finished.stdout)
    }

    fn compile(&self, benches: &[Bench], directory: &Path, flags: &[String]) -> Result<Compiled> {
        let job = &self.recipe.job;
        let mut cargo =
            self.command("bench", &Vec::from_iter(benches.iter().map(|bench| bench.package)))?;
        cargo.arg("--no-run").args(benches.iter().map(|bench| format!("--bench={}", bench.name)));
        // `asm` needs the symbols, and they change no code.
        let settings = job.profile_settings().chain([r#"strip="none""#.to_owned()]);
        cargo.args(settings.map(|setting| format!("--config=profile.bench.{setting}")));
        cargo.arg("--target-dir").arg(directory).env("CARGO_BUILD_BUILD_DIR", directory);
        set_rustflags(&mut cargo, flags);
        // A profile that cannot be used only earns a warning, so those must be read.
        let format = if job.pgo { "json" } else { "json-render-diagnostics" };
        let finished =
            self.supervisor.run(cargo.args(["--message-format", format]), Duration::MAX)?;

        let mut compiled = Compiled::default();
        for message in Message::parse_stream(finished.stdout.as_bytes()) {
            match message? {
                Message::CompilerArtifact(artifact) => compiled.artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => compiled.scripts.push(script),
                Message::CompilerMessage(said) => super::pgo::heed(&said.message, job)?,
                _ => {}
            }
        }
        ensure!(finished.succeeded(), "the benchmarks do not build under the job `{}`", job.name);
        Ok(compiled)
    }

    /// A profile's setting for one package outranks the job's. Only the user's own code is checked,
    /// and none that was built for the host.
    fn require_opt_level(&self, compiled: &Compiled, directory: &Path) -> Result<()> {
        let job = &self.recipe.job;
        let Some(wanted) = job.profile.get("opt-level") else { return Ok(()) };
        let folder = directory.join(self.order.workspace.triple()?);
        let is_linked = |it: &&Artifact| it.filenames.iter().any(|file| file.starts_with(&folder));
        compiled.local().filter(is_linked).try_for_each(|Artifact { target, profile, .. }| {
            let overruled = format_args!("{} keeps `opt-level={}`", target.name, profile.opt_level);
            job.require_effect(profile.opt_level == bare(wanted), overruled)
        })
    }

    fn target(&self, bench: &Bench, compiled: &Compiled, directory: &Path) -> Result<Target> {
        let Bench { package, name, .. } = *bench;
        let is_it = |artifact: &&Artifact| {
            artifact.package_id == package.id
                && artifact.target.is_bench()
                && artifact.target.name == name
        };
        let executable =
            compiled.artifacts.iter().find(is_it).and_then(|it| it.executable.as_ref());
        let executable = executable
            .with_context(|| format!("cargo did not build {}, bench {name}", package.name))?;
        let workspace = self.order.workspace;
        let mut environment = variables::of_package(package, &compiled.scripts, &workspace.config);
        let folders =
            [executable.with_file_name("").into(), self.recipe.toolchain.libraries.clone()];
        environment.push(variables::library_path(&compiled.scripts, directory, folders)?);
        Ok(Target {
            package: package.name.to_string(),
            name: name.to_owned(),
            build: self.order.build,
            is_other_revision: self.order.is_other_revision,
            executable: executable.into(),
            package_root: package.manifest_path.with_file_name("").into(),
            runner: workspace.config.runner(workspace.triple()?)?.as_ref().map(super::words),
            environment,
        })
    }
}

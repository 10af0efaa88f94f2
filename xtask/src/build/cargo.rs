//! Has cargo build the bench targets that can be built.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message, Package};

use super::job::bare;
use super::{Order, Programs, Recipe, Target};
use crate::criterion;
use crate::process::Supervisor;
use crate::workspace::Bench;

pub(super) struct Cargo<'a> {
    pub(super) recipe: &'a Recipe,
    pub(super) order: &'a Order<'a>,
    pub(super) supervisor: &'a Supervisor,
}

impl Cargo<'_> {
    pub(super) fn build(&self, directory: &Path, extra_flag: Option<String>) -> Result<Programs> {
        let packages = Vec::from_iter(self.order.workspace.packages(self.order.packages));
        let benches: Vec<Vec<Bench>> =
            packages.iter().map(|package| Bench::all_of(package)).collect::<Result<_>>()?;
        let benches = benches.concat();
        let needs_tree = benches.iter().any(Bench::requires_features);
        let tree = if needs_tree { self.feature_tree(&packages)? } else { String::new() };
        let features = enabled_features(&tree);

        let (mut wanted, mut programs) = (Vec::new(), Programs::default());
        for bench in benches {
            match bench.obstacle(&features) {
                Some(skipped) => programs.skipped.push(skipped),
                None => wanted.push(bench),
            }
        }
        // `--bench NAME` would also take a skipped target of that name from another package.
        let is_ambiguous =
            wanted.iter().any(|bench| programs.skipped.iter().any(|it| it.target == bench.name));
        let flags = Vec::from_iter(self.recipe.rustflags.iter().cloned().chain(extra_flag));
        for batch in wanted.chunk_by(|a, b| !is_ambiguous || a.package.id == b.package.id) {
            let artifacts = self.compile(batch, directory, &flags)?;
            for bench in batch {
                let target = self.target(bench, &artifacts)?;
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

    fn command<'a>(
        &self,
        subcommand: &str,
        packages: impl Iterator<Item = &'a Package>,
    ) -> Result<Command> {
        let Order { workspace, features, .. } = self.order;
        let mut cargo = self.recipe.toolchain.cargo();
        cargo.current_dir(workspace.config.current_dir()).arg(subcommand);
        cargo.arg("--manifest-path").arg(workspace.manifest());
        // With a target named, our flags stay away from build scripts and macros.
        cargo.args(["--target", &workspace.triple()?]);
        cargo.args(packages.map(|package| format!("--package={}", package.id)));
        let named = features.named.iter().chain(&self.recipe.job.features);
        cargo.args(named.map(|feature| format!("--features={feature}")));
        cargo.args(features.all_features.then_some("--all-features"));
        cargo.args(features.no_default_features.then_some("--no-default-features"));
        Ok(cargo)
    }

    fn feature_tree(&self, packages: &[&Package]) -> Result<String> {
        let mut cargo = self.command("tree", packages.iter().copied())?;
        cargo.args(["--depth=1", "--prefix=none", "--color=never", "--format={f} {p}"]);
        let finished = self.supervisor.run(&mut cargo, Duration::MAX)?;
        ensure!(finished.succeeded(), "cargo cannot resolve the features");
        Ok(finished.stdout)
    }

    fn compile(
        &self,
        benches: &[Bench],
        directory: &Path,
        flags: &[String],
    ) -> Result<Vec<Artifact>> {
        let job = &self.recipe.job;
        let mut cargo = self.command("bench", benches.iter().map(|bench| bench.package))?;
        cargo.arg("--no-run").args(benches.iter().map(|bench| format!("--bench={}", bench.name)));
        // `asm` needs the symbols, and they change no code.
        let settings = job.profile_settings().chain([r#"strip="none""#.to_owned()]);
        cargo.args(settings.map(|setting| format!("--config=profile.bench.{setting}")));
        cargo.arg("--target-dir").arg(directory).env("CARGO_BUILD_BUILD_DIR", directory);
        cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\u{1f}"));
        // A profile that cannot be used only earns a warning, so those must be read.
        let format = if job.pgo { "json" } else { "json-render-diagnostics" };
        let finished =
            self.supervisor.run(cargo.args(["--message-format", format]), Duration::MAX)?;

        let mut artifacts = Vec::new();
        for message in Message::parse_stream(finished.stdout.as_bytes()) {
            match message? {
                Message::CompilerArtifact(artifact) => artifacts.push(artifact),
                Message::CompilerMessage(said) => super::pgo::heed(&said.message, job)?,
                _ => {}
            }
        }
        ensure!(finished.succeeded(), "the benchmarks do not build under the job `{}`", job.name);
        Ok(artifacts)
    }

    fn target(&self, bench: &Bench, artifacts: &[Artifact]) -> Result<Target> {
        let Bench { package, name, .. } = *bench;
        let is_it = |artifact: &&Artifact| {
            artifact.package_id == package.id
                && artifact.target.is_bench()
                && artifact.target.name == name
        };
        let built = artifacts
            .iter()
            .find(is_it)
            .and_then(|it| Some((it.executable.as_ref()?, &it.profile)));
        let (executable, profile) =
            built.with_context(|| format!("cargo did not build {}, bench {name}", package.name))?;
        if let Some(wanted) = self.recipe.job.profile.get("opt-level") {
            let overruled =
                format_args!("{} keeps `opt-level={}`", package.name, profile.opt_level);
            self.recipe.job.require_effect(profile.opt_level == bare(wanted), overruled)?;
        }
        let workspace = self.order.workspace;
        Ok(Target {
            package: package.name.to_string(),
            name: name.to_owned(),
            build: self.order.build,
            executable: executable.into(),
            package_root: package.manifest_path.with_file_name("").into(),
            runner: workspace.config.runner(workspace.triple()?)?.as_ref().map(super::words),
            environment: self.environment(package),
        })
    }

    /// What `cargo bench` would set for a benchmark that might read it.
    fn environment(&self, package: &Package) -> Vec<(String, OsString)> {
        let own = [
            ("CARGO_MANIFEST_DIR", package.manifest_path.parent().map_or("", |path| path.as_str())),
            ("CARGO_PKG_NAME", &package.name),
            ("CARGO_PKG_VERSION", &package.version.to_string()),
        ];
        let configured = self.order.workspace.config.env.iter();
        let configured = configured.filter(|(name, it)| it.force || env::var_os(name).is_none());
        let configured = configured.map(|(name, it)| (name.clone(), it.value.clone()));
        configured.chain(own.map(|(name, value)| (name.to_owned(), value.into()))).collect()
    }
}

/// Reads lines such as `default,std base64 v0.22.1`.
fn enabled_features(tree: &str) -> HashMap<&str, HashSet<&str>> {
    let mut enabled = HashMap::<_, HashSet<_>>::new();
    for mut words in tree.lines().map(|line| line.split(' ')) {
        if let (Some(features), Some(package)) = (words.next(), words.next()) {
            enabled.entry(package).or_default().extend(features.split(','));
        }
    }
    enabled
}

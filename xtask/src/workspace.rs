//! Finds benchmark targets through cargo, and builds them.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use cargo_config2::{Config, Flags};
use cargo_metadata::{Message, Metadata, MetadataCommand, Package};

use crate::process::{Supervisor, terminal_command};
use crate::ui;

/// Starts functions and loops on a cache line, so that timings depend less on where code lands.
const ALIGNMENT_FLAGS: [&str; 2] =
    ["-Cllvm-args=-align-all-functions=6", "-Cllvm-args=-align-loops=64"];

/// A built benchmark program.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Target {
    pub(crate) package: String,
    pub(crate) name: String,
    pub(crate) package_root: PathBuf,
    pub(crate) executable: PathBuf,
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, bench {}", self.package, self.name)
    }
}

pub(crate) struct Workspace {
    metadata: Metadata,
    config: Config,
    rustflags: Flags,
}

impl Workspace {
    /// The workspace around the current directory.
    pub(crate) fn find() -> Result<Self> {
        let metadata =
            MetadataCommand::new().no_deps().exec().context("cannot read the workspace")?;
        let config = Config::load().context("cannot read cargo's configuration")?;
        // Flags in the environment replace those in configuration files, so pass the user's on.
        let mut rustflags = config.rustflags(config.host_triple()?)?.unwrap_or_default();
        for flag in ALIGNMENT_FLAGS {
            let option = flag.trim_start_matches("-Cllvm-args=").split('=').next().unwrap_or(flag);
            if !rustflags.flags.iter().any(|given| given.contains(option)) {
                rustflags.push(flag);
            }
        }
        Ok(Self { metadata, config, rustflags })
    }

    pub(crate) fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    pub(crate) fn target_directory(&self) -> &Path {
        self.metadata.target_directory.as_std_path()
    }

    /// Our flags differ from cargo's own, and sharing its directory would rebuild everything.
    pub(crate) fn build_directory(&self) -> PathBuf {
        self.target_directory().join("xtask").join("default")
    }

    pub(crate) fn rustflags(&self) -> &[String] {
        &self.rustflags.flags
    }

    /// The names of the members under `crates/`.
    pub(crate) fn libraries(&self) -> impl Iterator<Item = &str> {
        let folder = self.metadata.workspace_root.join("crates");
        let members = self.metadata.workspace_packages().into_iter();
        members
            .filter(move |member| member.manifest_path.starts_with(&folder))
            .map(|member| member.name.as_str())
    }

    /// The compiler that cargo uses here.
    pub(crate) fn rustc(&self) -> Command {
        self.config.rustc().into()
    }

    /// Builds the benchmarks of the named packages, or of all if none is named.
    pub(crate) fn build(&self, names: &[String], supervisor: &Supervisor) -> Result<Vec<Target>> {
        let packages = self.packages_with_benches(names)?;
        let mut cargo = terminal_command(self.config.cargo());
        cargo.args(["bench", "--no-run", "--benches", "--message-format=json-render-diagnostics"]);
        cargo.args(packages.iter().flat_map(|package| ["--package", &package.id.repr]));
        cargo.arg("--target-dir").arg(self.build_directory());
        cargo.env("CARGO_ENCODED_RUSTFLAGS", self.rustflags.encode()?);
        let finished = supervisor.run(&mut cargo, Duration::MAX)?;
        ensure!(finished.succeeded(), "the benchmarks do not build");

        let mut targets = Vec::new();
        for message in Message::parse_stream(finished.stdout.as_bytes()) {
            if let Message::CompilerArtifact(artifact) = message?
                && artifact.target.is_bench()
                && let Some(executable) = artifact.executable
            {
                let package = &self.metadata[&artifact.package_id];
                targets.push(Target {
                    package: package.name.to_string(),
                    name: artifact.target.name,
                    package_root: package.manifest_path.with_file_name("").into(),
                    executable: executable.into(),
                });
            }
        }
        targets.sort_by(|a, b| (&a.package, &a.name).cmp(&(&b.package, &b.name)));
        report_unbuilt(&packages, &targets);
        Ok(targets)
    }

    fn packages_with_benches(&self, names: &[String]) -> Result<Vec<&Package>> {
        let mut packages = self.metadata.workspace_packages();
        packages.retain(|package| package.targets.iter().any(|target| target.is_bench()));
        ensure!(!packages.is_empty(), "no package in {} has benchmarks", self.root().display());
        let known = Vec::from_iter(packages.iter().map(|package| package.name.as_str()));
        if let Some(unknown) = names.iter().find(|name| !known.contains(&name.as_str())) {
            bail!(
                "`{unknown}` is not a package with benchmarks; choose from {}",
                ui::quoted(known)
            );
        }
        packages.retain(|package| names.is_empty() || names.contains(&package.name));
        Ok(packages)
    }
}

/// Cargo silently leaves out a target whose `required-features` are off.
fn report_unbuilt(packages: &[&Package], built: &[Target]) {
    for package in packages {
        for bench in package.targets.iter().filter(|target| target.is_bench()) {
            if !built
                .iter()
                .any(|target| package.name == target.package && bench.name == target.name)
            {
                let reason = match &bench.required_features[..] {
                    [] => "it sets `bench = false`".to_owned(),
                    features => format!(
                        "it needs the features {}",
                        ui::quoted(features.iter().map(String::as_str))
                    ),
                };
                ui::status(format_args!(
                    "Skipping {}, bench {}: {reason}",
                    package.name, bench.name
                ));
            }
        }
    }
}

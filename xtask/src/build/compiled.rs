//! Reads what one call of cargo built.

use std::path::Path;

use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::{Artifact, BuildScript, Message, PackageId};

use super::recorder::Record;
use super::workspace::Bench;

#[derive(Default)]
pub(super) struct Compiled {
    artifacts: Vec<Artifact>,
    scripts: Vec<BuildScript>,
    records: Vec<Record>,
}

impl Compiled {
    /// `output` holds cargo's messages, and then the recorder's.
    pub(super) fn read(output: &str, heed: impl Fn(&Diagnostic) -> Result<()>) -> Result<Self> {
        let mut compiled = Self::default();
        for message in Message::parse_stream(output.as_bytes()) {
            match message? {
                Message::CompilerArtifact(artifact) => compiled.artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => compiled.scripts.push(script),
                Message::CompilerMessage(said) => heed(&said.message)?,
                Message::TextLine(line) => compiled.records.extend(serde_json::from_str(&line)),
                _ => {}
            }
        }
        Ok(compiled)
    }

    /// What was built from folders, rather than from a registry or git.
    pub(super) fn local(&self) -> impl Iterator<Item = &Artifact> {
        self.artifacts.iter().filter(|artifact| is_local(&artifact.package_id))
    }

    /// The files and folders that were made for packages from a registry or git.
    pub(super) fn outputs_of_dependencies(&self) -> impl Iterator<Item = &Path> {
        let artifacts = self.artifacts.iter().filter(|it| !is_local(&it.package_id));
        let scripts = self.scripts.iter().filter(|it| !is_local(&it.package_id));
        let outputs = artifacts.flat_map(|it| &it.filenames).chain(scripts.map(|it| &it.out_dir));
        outputs.map(AsRef::as_ref)
    }

    pub(super) fn record_of(&self, bench: &Bench) -> Option<&Record> {
        // A job's cargo may write ids in another form than the one that listed the packages.
        let is_it = |it: &&Artifact| {
            it.manifest_path == bench.package.manifest_path
                && it.target.is_bench()
                && it.target.name == bench.name
        };
        let executable = self.artifacts.iter().find(is_it)?.executable.as_ref()?;
        self.records.iter().find(|record| record.executable == *executable)
    }
}

/// Before cargo 1.77, the source came last in an id.
fn is_local(id: &PackageId) -> bool {
    id.repr.contains("path+file:")
}

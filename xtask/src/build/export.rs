//! Copies another revision of the project aside. The repository is only read.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::git::Git;
use super::workspace::{Config, Workspace};
use crate::process::Supervisor;

pub(crate) struct Export {
    /// What the user called it.
    pub(crate) name: String,
    pub(crate) commit: String,
    /// It holds the copy, and the builds of that.
    pub(crate) directory: PathBuf,
    manifest: PathBuf,
    config: Config,
    working_tree: PathBuf,
    /// The symbolic links in the copy.
    links: Vec<PathBuf>,
}

impl Export {
    /// Copies the commit that `name` is, or the one where its history and that of `HEAD` part.
    ///
    /// The copy is in one place for all runs, so the caller must have the project's turn.
    pub(crate) fn new(
        name: &str,
        merge_base: bool,
        workspace: &Workspace,
        supervisor: &Supervisor,
    ) -> Result<Self> {
        let here = Git { folder: workspace.root(), supervisor };
        let top =
            here.ask(&["rev-parse", "--show-toplevel"]).context("--against needs git's history")?;
        let commit = here.resolve(name, merge_base)?;

        let directory = workspace.build_directory().join("against");
        let source = directory.join("source");
        let repository = Git { folder: top.as_ref(), supervisor };
        let links = repository.copy(&commit, &source, &directory.join("index"))?;
        let manifest = source.join(here.ask(&["rev-parse", "--show-prefix"])?).join("Cargo.toml");
        ensure!(manifest.is_file(), "at `{name}` there is no {}", workspace.manifest().display());
        // A lock file that git does not track is from an earlier run.
        if here.ask(&["cat-file", "-e", &format!("{commit}:./Cargo.lock")]).is_err() {
            _ = fs::remove_file(manifest.with_file_name("Cargo.lock"));
        }
        let name = if merge_base { format!("merge base with {name}") } else { name.to_owned() };
        let working_tree = fs::canonicalize(&top)?;
        let mut config =
            workspace.config.for_copy(top.as_ref(), &source, |file| repository.ignores(file))?;
        // Rustup picks a toolchain by the folder, and both revisions are to have the same.
        let mut rustup = workspace.config.prepare(Command::new("rustup"));
        if let Ok(active) = supervisor.output(rustup.args(["show", "active-toolchain"])) {
            let name = active.lines().next().and_then(|line| line.split(" (").next());
            config = config.with("RUSTUP_TOOLCHAIN", name.unwrap_or_default());
        }
        Ok(Self { name, commit, directory, manifest, config, working_tree, links })
    }

    /// Fails if the copy, built from `sources`, reaches into the working tree. The current code would
    /// then be compared with itself.
    pub(crate) fn require_own(&self, sources: &[PathBuf]) -> Result<()> {
        let copy = fs::canonicalize(&self.directory)?;
        for path in sources.iter().chain(&self.links).flat_map(fs::canonicalize) {
            ensure!(
                path.starts_with(&copy) || !path.starts_with(&self.working_tree),
                "it takes {} from the working tree, through an absolute path or a `[patch]` in \
                 cargo's configuration",
                path.display()
            );
        }
        Ok(())
    }

    /// The copy as a workspace. Call this once `current` has been built, and so has a lock file.
    pub(crate) fn workspace(&self, current: &Workspace) -> Result<Workspace> {
        let lock_file = self.manifest.with_file_name("Cargo.lock");
        if !lock_file.exists() {
            fs::copy(current.root().join("Cargo.lock"), lock_file)
                .context("cannot copy Cargo.lock")?;
        }
        // Cargo would take a lone package for a stray member of the workspace that the copy is in.
        let is_workspace =
            |text: &str| text.parse().is_ok_and(|it: toml::Table| it.contains_key("workspace"));
        let text = fs::read_to_string(&self.manifest)?;
        if !is_workspace(&text) && is_workspace(&fs::read_to_string(current.manifest())?) {
            fs::write(&self.manifest, text + "\n[workspace]\n")?;
        }
        Workspace::load(Some(&self.manifest), self.config.clone())
    }
}

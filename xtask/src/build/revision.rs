//! Copies another revision of the project aside. The repository is only read.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};

use crate::process::Supervisor;
use crate::workspace::Workspace;

/// The mode that git gives to a submodule in a tree.
const SUBMODULE: &str = "160000 commit ";

pub(crate) struct Revision {
    /// What the user called it.
    pub(crate) name: String,
    pub(crate) commit: String,
    /// It holds the copy, and the builds of that.
    pub(crate) directory: PathBuf,
    manifest: PathBuf,
    /// Another run would replace the copy while this one measures it.
    _lock: File,
}

impl Revision {
    /// Copies the commit that `name` is, or the one where its history and that of `HEAD` part.
    pub(crate) fn export(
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
        fs::create_dir_all(&directory)?;
        let lock = File::create(directory.join("lock"))?;
        if lock.try_lock().is_err() {
            crate::ui::status("Waiting for another run with --against to end");
            supervisor.wait_until(|| lock.try_lock().is_ok())?;
        }
        let source = directory.join("source");
        Git { folder: top.as_ref(), supervisor }.copy(
            &commit,
            &source,
            &directory.join("index"),
        )?;
        let manifest = source.join(here.ask(&["rev-parse", "--show-prefix"])?).join("Cargo.toml");
        ensure!(manifest.is_file(), "at `{name}` there is no {}", workspace.manifest().display());
        // A lock file that git does not track is from an earlier run.
        if here.ask(&["cat-file", "-e", &format!("{commit}:./Cargo.lock")]).is_err() {
            _ = fs::remove_file(manifest.with_file_name("Cargo.lock"));
        }
        let name = if merge_base { format!("merge base with {name}") } else { name.to_owned() };
        Ok(Self { name, commit, directory, manifest, _lock: lock })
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
        current.copy_at(&self.manifest)
    }
}

struct Git<'a> {
    folder: &'a Path,
    supervisor: &'a Supervisor,
}

impl Git<'_> {
    fn command(&self) -> Command {
        let mut git = Command::new("git");
        git.current_dir(self.folder);
        git
    }

    fn ask(&self, arguments: &[&str]) -> Result<String> {
        self.supervisor.output(self.command().args(arguments))
    }

    fn resolve(&self, name: &str, merge_base: bool) -> Result<String> {
        let explain = |problem: String| {
            if self.ask(&["rev-parse", "--is-shallow-repository"]).is_ok_and(|it| it == "true") {
                anyhow!(
                    "{problem}. This clone is shallow: run `git fetch --unshallow`, or give \
                     actions/checkout `fetch-depth: 0`"
                )
            } else {
                anyhow!(problem)
            }
        };
        let commit =
            self.ask(&["rev-parse", "--verify", "--end-of-options", &format!("{name}^{{commit}}")]);
        let commit = commit.map_err(|_| explain(format!("git knows no commit `{name}`")))?;
        if !merge_base {
            return Ok(commit);
        }
        self.ask(&["merge-base", &commit, "HEAD"])
            .map_err(|_| explain(format!("`{name}` and HEAD have no commit in common")))
    }

    /// Uses an `index` of its own, through which git rewrites only the files that differ from the
    /// last copy. Cargo then rebuilds only those.
    fn copy(&self, commit: &str, destination: &Path, index: &Path) -> Result<()> {
        fs::create_dir_all(destination)?;
        let mut git = self.command();
        git.env("GIT_INDEX_FILE", index).arg("--work-tree").arg(destination);
        for setting in ["core.sparseCheckout", "core.splitIndex", "core.fsmonitor"] {
            git.args(["-c", &format!("{setting}=false")]);
        }
        git.args(["read-tree", "--reset", "-u", "--no-recurse-submodules", commit]);
        self.supervisor.output(&mut git)?;

        let tree = self.ask(&["ls-tree", "-rz", commit])?;
        let submodules =
            tree.split('\0').filter_map(|entry| entry.strip_prefix(SUBMODULE)?.split_once('\t'));
        for (commit, path) in
            submodules.filter(|(_, path)| self.folder.join(path).join(".git").exists())
        {
            let index = index.with_added_extension(path.replace('/', "."));
            Git { folder: &self.folder.join(path), ..*self }
                .copy(commit, &destination.join(path), &index)
                .with_context(|| format!("cannot copy the submodule {path}"))?;
        }
        Ok(())
    }
}

//! Copies another revision of the project aside. The repository is only read.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use crate::process::{Supervisor, git};
use crate::ui;
use crate::workspace::Workspace;

/// How git starts the entries of a tree.
const SUBMODULE: &str = "160000 commit ";
const LINK: &str = "120000 blob ";

pub(crate) struct Revision {
    /// What the user called it.
    pub(crate) name: String,
    pub(crate) commit: String,
    /// It holds the copy, and the builds of that.
    pub(crate) directory: PathBuf,
    manifest: PathBuf,
    working_tree: PathBuf,
    /// The symbolic links in the copy.
    links: Vec<PathBuf>,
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
            ui::status("Waiting for another run with --against to end");
            supervisor.wait_until(|| lock.try_lock().is_ok())?;
        }
        let source = directory.join("source");
        let links = Git { folder: top.as_ref(), supervisor }.copy(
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
        let working_tree = fs::canonicalize(top)?;
        Ok(Self { name, commit, directory, manifest, working_tree, links, _lock: lock })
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
        current.copy_at(&self.manifest)
    }
}

struct Git<'a> {
    folder: &'a Path,
    supervisor: &'a Supervisor,
}

impl Git<'_> {
    fn ask(&self, arguments: &[&str]) -> Result<String> {
        self.supervisor.output(git(self.folder).args(arguments))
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
    /// last copy. Cargo then rebuilds only those. Returns the symbolic links.
    fn copy(&self, commit: &str, destination: &Path, index: &Path) -> Result<Vec<PathBuf>> {
        fs::create_dir_all(destination)?;
        let mut git = git(self.folder);
        git.env("GIT_INDEX_FILE", index).arg("--work-tree").arg(destination);
        for setting in ["core.sparseCheckout", "core.splitIndex", "core.fsmonitor"] {
            git.args(["-c", &format!("{setting}=false")]);
        }
        git.args(["read-tree", "--reset", "-u", "--no-recurse-submodules", commit]);
        self.supervisor.output(&mut git)?;

        let tree = self.ask(&["ls-tree", "-rz", commit])?;
        let entries =
            |kind| tree.split('\0').filter_map(move |it| it.strip_prefix(kind)?.split_once('\t'));
        let mut links = Vec::from_iter(entries(LINK).map(|(_, path)| destination.join(path)));
        for (commit, path) in entries(SUBMODULE) {
            let (folder, destination) = (&self.folder.join(path), destination.join(path));
            let index = index.with_added_extension(path.replace('/', "."));
            if folder.join(".git").exists() {
                let copied = Git { folder, ..*self }.copy(commit, &destination, &index);
                links.extend(copied.with_context(|| format!("cannot copy the submodule {path}"))?);
            } else {
                ui::status(format_args!(
                    "Leaving out the submodule {path}, which is not checked out"
                ));
                // An earlier run may have copied another commit of it.
                _ = fs::remove_dir_all(destination);
                _ = fs::remove_file(index);
            }
        }
        Ok(links)
    }
}

//! Reads commits from a repository, and changes nothing in it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use crate::process::{Supervisor, git};
use crate::ui;

/// How git starts the entries of a tree.
const SUBMODULE: &str = "160000 commit ";
const LINK: &str = "120000 blob ";

pub(super) struct Git<'a> {
    pub(super) folder: &'a Path,
    pub(super) supervisor: &'a Supervisor,
}

impl Git<'_> {
    pub(super) fn ask(&self, arguments: &[&str]) -> Result<String> {
        self.supervisor.output(git(self.folder).args(arguments))
    }

    pub(super) fn ignores(&self, path: &Path) -> bool {
        self.supervisor.output(git(self.folder).args(["check-ignore", "--quiet"]).arg(path)).is_ok()
    }

    fn is_shallow(&self) -> bool {
        self.ask(&["rev-parse", "--is-shallow-repository"]).is_ok_and(|it| it == "true")
    }

    /// Fails unless this submodule has `commit`.
    fn require(&self, commit: &str) -> Result<()> {
        self.ask(&["cat-file", "-e", &format!("{commit}^{{tree}}")]).map(drop).map_err(|_| {
            let (problem, option) = if self.is_shallow() {
                ("is shallow, and lacks", "--unshallow")
            } else {
                ("lacks", "--all")
            };
            anyhow!(
                "it {problem} the commit {commit}: run `git fetch {option}` in {}",
                self.folder.display()
            )
        })
    }

    pub(super) fn resolve(&self, name: &str, merge_base: bool) -> Result<String> {
        let explain = |problem: String| {
            if self.is_shallow() {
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
    pub(super) fn copy(
        &self,
        commit: &str,
        destination: &Path,
        index: &Path,
    ) -> Result<Vec<PathBuf>> {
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
                let module = Git { folder, ..*self };
                let copied =
                    module.require(commit).and_then(|()| module.copy(commit, &destination, &index));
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

//! A built benchmark program, and the build that it comes from.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::PathBuf;
use std::process::Command;

use crate::results::Build;

/// Changes to this process's environment. `None` removes a variable.
pub(crate) type Variables = BTreeMap<OsString, Option<OsString>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Revision {
    /// The working tree.
    Current,
    /// The commit that `--against` names.
    Other,
}

/// Names one build of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BuildId {
    /// A position among the run's jobs.
    pub(crate) job: usize,
    pub(crate) revision: Revision,
}

impl BuildId {
    /// Its place among the `stored` builds, where the other revision's follow the current ones.
    pub(crate) fn position(self, stored: &[Build]) -> usize {
        match self.revision {
            Revision::Current => self.job,
            Revision::Other => stored.len() / 2 + self.job,
        }
    }

    pub(crate) fn is_current(self) -> bool {
        self.revision == Revision::Current
    }
}

/// A built criterion program.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Target {
    pub(crate) package: String,
    pub(crate) name: String,
    pub(crate) build: BuildId,
    pub(crate) executable: PathBuf,
    pub(crate) folder: PathBuf,
    pub(crate) runner: Vec<String>,
    pub(crate) environment: Variables,
}

impl Target {
    /// Starts the program as `cargo bench` would.
    pub(crate) fn command(&self) -> Command {
        let words = self.runner.iter().map(OsStr::new);
        let mut words = words.chain([self.executable.as_os_str()]);
        let mut command = Command::new(words.next().expect("the executable is always there"));
        command.args(words).current_dir(&self.folder);
        set_variables(&mut command, &self.environment);
        command
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, bench {}", self.package, self.name)
    }
}

pub(crate) fn set_variables(command: &mut Command, variables: &Variables) {
    for (name, value) in variables {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
}

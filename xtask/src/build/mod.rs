//! Turns a workspace and a job into benchmark programs.

mod cargo;
mod features;
mod flags;
mod job;
mod pgo;
mod revision;
mod toolchain;
mod variables;

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use cargo_config2::PathAndArgs;

use cargo::Cargo;
pub(crate) use flags::set_rustflags;
pub(crate) use job::Job;
use pgo::Profiler;
pub(crate) use revision::Revision;
use toolchain::Toolchain;

use crate::cli::Features;
use crate::criterion::Harness;
use crate::results::Build;
use crate::workspace::{Skipped, Workspace};

/// A built criterion program.
#[derive(Debug, PartialEq)]
pub(crate) struct Target {
    pub(crate) package: String,
    pub(crate) name: String,
    /// The position of its [`Build`] among those of the run.
    pub(crate) build: usize,
    pub(crate) is_other_revision: bool,
    pub(crate) executable: PathBuf,
    package_root: PathBuf,
    runner: Option<Vec<OsString>>,
    environment: Vec<(String, OsString)>,
}

impl Target {
    /// Starts the program as `cargo bench` would: from the root of its package.
    pub(crate) fn command(&self) -> Command {
        let words = self.runner.iter().flatten().map(OsString::as_os_str);
        let mut words = words.chain([self.executable.as_os_str()]);
        let mut command = Command::new(words.next().expect("the executable is always there"));
        command.args(words).current_dir(&self.package_root).envs(self.environment.iter().cloned());
        command
    }

    /// Whether the two are one bench target, in whichever builds.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.package == other.package && self.name == other.name
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, bench {}", self.package, self.name)
    }
}

fn words(program: &PathAndArgs) -> Vec<OsString> {
    [program.path.clone().into()].into_iter().chain(program.args.clone()).collect()
}

/// A job whose tools have been found. That is done for every job before anything is built.
pub(crate) struct Recipe {
    pub(crate) job: Job,
    toolchain: Toolchain,
    rustflags: Vec<String>,
    profiler: Option<Profiler>,
}

/// What to build, and where.
pub(crate) struct Order<'a> {
    pub(crate) workspace: &'a Workspace,
    /// None means all.
    pub(crate) packages: &'a [String],
    pub(crate) features: &'a Features,
    /// It gets a directory for each job.
    pub(crate) directory: &'a Path,
    pub(crate) build: usize,
    /// Such a workspace need not have every feature that the current one has.
    pub(crate) is_other_revision: bool,
}

#[derive(Default)]
pub(crate) struct Programs {
    pub(crate) targets: Vec<Target>,
    pub(crate) skipped: Vec<Skipped>,
    /// The root file of each crate that was built from a folder.
    pub(crate) sources: Vec<PathBuf>,
}

impl Recipe {
    pub(crate) fn new(name: &str, workspace: &Workspace, harness: &Harness) -> Result<Self> {
        let job = Job::named(name, workspace.setting("jobs"))?;
        let find_tools = |job: Job| -> Result<Self> {
            let toolchain =
                Toolchain::find(job.toolchain.as_deref(), workspace, harness.supervisor)?;
            let triple = workspace.triple()?;
            let own = workspace.config.rustflags(&triple)?.unwrap_or_default();
            let rustflags = flags::combine(own.flags, &job, &triple)?;
            let profiler = job.pgo.then(|| Profiler::find(&toolchain, harness.supervisor));
            Ok(Self { job, rustflags, profiler: profiler.transpose()?, toolchain })
        };
        find_tools(job).with_context(|| format!("the job `{name}` cannot be run"))
    }

    /// Builds the programs, and checks that the job took effect. A profile comes from `train`.
    pub(crate) fn build(
        &self,
        order: &Order,
        harness: &Harness,
        train: impl FnOnce(&[Target]) -> Result<()>,
    ) -> Result<Programs> {
        let cargo = Cargo { recipe: self, order, supervisor: harness.supervisor };
        let directory = order.directory.join("jobs").join(&self.job.name);
        let programs = match &self.profiler {
            Some(profiler) => profiler.build(&cargo, &directory, train)?,
            None => cargo.build(&directory, &[])?,
        };
        if flags::value_of("panic", &self.job.rustflags) == Some("abort") {
            for target in &programs.targets {
                let aborts = harness.aborts_on_panic(target)?;
                self.job.require_effect(aborts, format_args!("{target} still unwinds"))?;
            }
        }
        Ok(programs)
    }

    /// What is stored about a build of `revision`, which is the user's `against` if that is given.
    pub(crate) fn record(&self, revision: Option<String>, against: Option<String>) -> Build {
        Build {
            job: self.job.name.clone(),
            revision,
            against,
            rustc: self.toolchain.version.clone(),
            rustflags: self.rustflags.clone(),
            profile: self.job.profile_settings().collect(),
            features: self.job.features.clone(),
            pgo: self.job.pgo,
        }
    }
}

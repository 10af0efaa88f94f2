//! Turns a workspace and a job into benchmark programs.

mod cargo;
mod compiled;
mod dependencies;
mod features;
mod flags;
mod git;
mod job;
mod pgo;
mod probe;
mod recorder;
mod revision;
mod runner;
mod toolchain;

use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use cargo::Cargo;
pub(crate) use dependencies::Dependencies;
pub(crate) use flags::set_rustflags;
pub(crate) use job::Job;
use pgo::Profiler;
pub(crate) use recorder::record_if_asked;
pub(crate) use revision::Revision;
pub(crate) use toolchain::Toolchain;

use crate::cli::Features;
use crate::criterion::Harness;
use crate::process::Supervisor;
use crate::results::Build;
use crate::ui;
use crate::workspace::{Bench, Config, Skipped, Variables, Workspace, set_variables};

/// A built criterion program.
#[derive(Debug, PartialEq)]
pub(crate) struct Target {
    pub(crate) package: String,
    pub(crate) name: String,
    /// The position of its [`Build`] among those of the run.
    pub(crate) build: usize,
    pub(crate) is_other_revision: bool,
    pub(crate) executable: PathBuf,
    folder: PathBuf,
    runner: Vec<String>,
    environment: Variables,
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
    /// What the same job has built for the current code.
    pub(crate) borrowed: Option<&'a Dependencies>,
}

#[derive(Default)]
pub(crate) struct Programs {
    pub(crate) targets: Vec<Target>,
    /// Those that turned out not to be criterion's.
    pub(crate) skipped: Vec<Skipped>,
    /// The root file of each crate that was built from a folder.
    pub(crate) sources: Vec<PathBuf>,
    pub(crate) dependencies: Dependencies,
}

impl Recipe {
    pub(crate) fn new(name: &str, workspace: &Workspace, supervisor: &Supervisor) -> Result<Self> {
        let job = Job::named(name, workspace.setting("jobs"))?;
        Self::under(&job, &workspace.config, &workspace.build_directory(), supervisor)
    }

    /// `job` on top of `config`, to be built in `directory`.
    pub(crate) fn under(
        job: &Job,
        config: &Config,
        directory: &Path,
        supervisor: &Supervisor,
    ) -> Result<Self> {
        let find_tools = || -> Result<Self> {
            let toolchain =
                Toolchain::find(job.toolchain.as_deref(), config, directory, supervisor)?;
            let own = &toolchain.settings;
            let rustflags = flags::combine(own.rustflags.clone(), job, &own.triple)?;
            let profiler = job.pgo.then(|| Profiler::find(&toolchain, supervisor)).transpose()?;
            Ok(Self { job: job.clone(), rustflags, profiler, toolchain })
        };
        find_tools().with_context(|| format!("the job `{}` cannot be run", job.name))
    }

    /// The targets that are worth building, and the rest.
    pub(crate) fn choose<'a>(
        &self,
        order: &Order<'a>,
        supervisor: &Supervisor,
    ) -> Result<(Vec<Bench<'a>>, Vec<Skipped>)> {
        Cargo { recipe: self, order, supervisor }.choose()
    }

    /// Builds the programs, and checks that the job took effect. A profile comes from `train`.
    pub(crate) fn build(
        &self,
        order: &Order,
        benches: &[Bench],
        harness: &Harness,
        train: impl FnOnce(&[Target]) -> Result<()>,
    ) -> Result<Programs> {
        let cargo = Cargo { recipe: self, order, supervisor: harness.supervisor };
        let directory = order.directory.join("jobs").join(&self.job.name);
        if let Some(Err(error)) = order.borrowed.map(|it| it.lend_to(&directory)) {
            ui::status(format_args!(
                "Cannot share the dependencies, so building them again: {error}"
            ));
        }
        let programs = match &self.profiler {
            Some(profiler) => profiler.build(&cargo, benches, &directory, train)?,
            None => cargo.build(benches, &directory, &[])?,
        };
        if flags::value_of("panic", &self.job.rustflags) == Some("abort") {
            for target in &programs.targets {
                if let Some(aborts) = harness.aborts_on_panic(target)? {
                    self.job.require_effect(aborts, format_args!("{target} still unwinds"))?;
                }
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

//! Pins benchmarks to one CPU.

use anyhow::Result;

/// A CPU that this process is allowed to run on.
#[derive(Clone, Copy)]
pub(crate) struct Cpu(#[cfg(target_os = "linux")] usize);

#[cfg(target_os = "linux")]
impl Cpu {
    pub(crate) fn new(index: usize) -> Result<Self> {
        use rustix::thread::{CpuSet, sched_getaffinity};

        let allowed = sched_getaffinity(None)?;
        let allowed = Vec::from_iter((0..CpuSet::MAX_CPU).filter(|&cpu| allowed.is_set(cpu)));
        anyhow::ensure!(
            allowed.contains(&index),
            "cannot pin to CPU {index}: the available CPUs are {allowed:?}"
        );
        Ok(Self(index))
    }

    /// Pins the calling thread, and so every process that it starts afterwards.
    pub(crate) fn pin(self) -> Result<()> {
        use rustix::thread::{CpuSet, sched_setaffinity};

        let mut only = CpuSet::new();
        only.set(self.0);
        Ok(sched_setaffinity(None, &only)?)
    }
}

#[cfg(not(target_os = "linux"))]
impl Cpu {
    pub(crate) fn new(index: usize) -> Result<Self> {
        anyhow::bail!("cannot pin to CPU {index}: --pin works only on Linux")
    }

    pub(crate) fn pin(self) -> Result<()> {
        unreachable!("no `Cpu` can be made on this system")
    }
}

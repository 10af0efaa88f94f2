//! Decides which CPU a benchmark runs on. Only Linux offers the means.

use std::io;
use std::process::Child;

use anyhow::Result;
#[cfg(target_os = "linux")]
use rustix::thread::{CpuSet, Pid, sched_getaffinity, sched_setaffinity};

/// A CPU that this process is allowed to run on.
#[derive(Clone, Copy)]
pub(crate) struct Cpu(#[cfg(target_os = "linux")] usize);

#[cfg(target_os = "linux")]
impl Cpu {
    pub(crate) fn new(index: usize) -> Result<Self> {
        let allowed = Vec::from_iter(members(sched_getaffinity(None)?));
        anyhow::ensure!(
            allowed.contains(&index),
            "cannot pin to CPU {index}: the available CPUs are {allowed:?}"
        );
        Ok(Self(index))
    }

    /// Pins the calling thread, and so every process that it starts afterwards.
    pub(crate) fn pin(self) -> Result<()> {
        Ok(sched_setaffinity(None, &only(self.0))?)
    }
}

/// Starts every child on the same CPU, without confining it there.
///
/// CPUs that share their cores with different neighbours run at different speeds, which pairing
/// cannot cancel. Pinning would mend that too, but would starve benchmarks that use threads.
#[cfg(target_os = "linux")]
pub(super) fn on_the_usual_cpu(spawn: impl FnOnce() -> io::Result<Child>) -> io::Result<Child> {
    let Ok(allowed) = sched_getaffinity(None) else { return spawn() };
    let mut cpus = members(allowed);
    let (Some(ours), Some(theirs)) = (cpus.next(), cpus.next()) else { return spawn() };
    // This is only a hint, and the child may be gone already, so errors do not matter.
    let move_to = |process, cpu| {
        _ = sched_setaffinity(process, &only(cpu));
        _ = sched_setaffinity(process, &allowed);
    };
    // On the child's CPU, the driver could be preempted between those two calls.
    move_to(None, ours);
    spawn().inspect(|child| move_to(Some(Pid::from_child(child)), theirs))
}

#[cfg(target_os = "linux")]
fn members(set: CpuSet) -> impl Iterator<Item = usize> {
    (0..CpuSet::MAX_CPU).filter(move |&cpu| set.is_set(cpu))
}

#[cfg(target_os = "linux")]
fn only(cpu: usize) -> CpuSet {
    let mut set = CpuSet::new();
    set.set(cpu);
    set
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

#[cfg(not(target_os = "linux"))]
pub(super) fn on_the_usual_cpu(spawn: impl FnOnce() -> io::Result<Child>) -> io::Result<Child> {
    spawn()
}

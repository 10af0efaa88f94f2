//! Reads callgrind's *dumps*. Each holds what all threads ran since the one before.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};

use super::symbols;

/// The function of the C library through which every clock is read.
pub(super) const CLOCK: &str = "clock_gettime";

/// How often each instruction ran.
pub(super) type Profile = HashMap<Site, u64>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Site {
    /// The symbol of its function and then those of any callers, with `'` between.
    stack: Rc<str>,
    /// `None` in a shared library.
    pub(super) address: Option<u64>,
}

impl Site {
    pub(super) fn symbols(&self) -> impl Iterator<Item = &str> {
        // A number is the depth of a recursion.
        self.stack.split('\'').filter(|symbol| symbol.parse::<u32>().is_err())
    }
}

/// What made callgrind write a dump.
#[derive(Debug, PartialEq)]
pub(super) enum Trigger<'a> {
    Entering(&'a str),
    Leaving,
}

pub(super) struct Dump {
    text: String,
    program: Rc<str>,
}

impl Dump {
    fn field(&self, name: &str) -> Option<&str> {
        self.text.split_once(name)?.1.lines().next()
    }

    pub(super) fn trigger(&self) -> Trigger<'_> {
        self.field("\ndesc: Trigger: --dump-before=").map_or(Trigger::Leaving, Trigger::Entering)
    }

    pub(super) fn total(&self) -> u64 {
        self.field("\nsummary: ").and_then(|total| total.parse().ok()).unwrap_or(0)
    }

    pub(super) fn reads_clock(&self) -> bool {
        self.text.contains(CLOCK)
    }

    /// Leaves out reading the clock. Most of that is criterion's, and its cost varies with the time.
    pub(super) fn add_to(&self, profile: &mut Profile) {
        let (mut stack, mut is_in_program) = (None::<Rc<str>>, false);
        let mut lines = self.text.lines();
        while let Some(line) = lines.next() {
            match line.split_once('=') {
                Some(("ob", file)) => is_in_program = file == &*self.program,
                Some(("fn", names)) => {
                    let symbol = names.split('\'').next().unwrap_or_default();
                    stack = (!is_clock(&symbols::plain(symbol))).then(|| names.into());
                }
                // The next line is the cost of the callee, which has lines of its own.
                Some(("calls", _)) => _ = lines.next(),
                _ => {
                    if let Some((stack, (address, count))) = stack.clone().zip(cost(line)) {
                        let site = Site { stack, address: is_in_program.then_some(address) };
                        *profile.entry(site).or_default() += count;
                    }
                }
            }
        }
    }
}

/// Reads `0x1e5eb0 12`.
fn cost(line: &str) -> Option<(u64, u64)> {
    let (address, count) = line.strip_prefix("0x")?.split_once(' ')?;
    Some((u64::from_str_radix(address, 16).ok()?, count.trim().parse().ok()?))
}

fn is_clock(function: &str) -> bool {
    function.contains(CLOCK)
        || function.starts_with("std::") && function.contains("::time::")
        || function.contains("::measurement::WallTime")
}

/// The dumps of a process that may still be running. It can give more after it has given `None`.
pub(super) struct Dumps {
    stem: PathBuf,
    program: Rc<str>,
    read: usize,
}

impl Dumps {
    /// Each file has this name, and its number as an extension.
    pub(super) const STEM: &str = "dump";

    pub(super) fn in_folder(folder: &Path, program: &Path) -> io::Result<Self> {
        let program = fs::canonicalize(program)?.to_string_lossy().into();
        Ok(Self { stem: folder.join(Self::STEM), program, read: 0 })
    }
}

impl Iterator for Dumps {
    type Item = Dump;

    fn next(&mut self) -> Option<Dump> {
        let path = self.stem.with_extension((self.read + 1).to_string());
        let text = String::from_utf8_lossy(&fs::read(&path).ok()?).into_owned();
        text.lines().next_back()?.strip_prefix("totals:")?;
        _ = fs::remove_file(path);
        self.read += 1;
        Some(Dump { text, program: Rc::clone(&self.program) })
    }
}

//! Puts dumps together into criterion's batches, and keeps what was on its clock.

use std::mem;

use super::dump::{Dump, Profile, Trigger};
use super::symbols::TimingLoops;
use crate::criterion::TimingLoop;

/// Even an empty routine has had two million calls by then.
const MAX_BATCHES: usize = 21;

/// A dump takes milliseconds, so counting stops once the clock has cut this many.
const ENOUGH_READS: usize = 200;

/// Criterion alone never reads the clock this often before then.
const MAX_READS: usize = 4 * ENOUGH_READS;

/// Set-up outside the timing loop uses the budget up this many times more slowly. It recurs in every
/// batch, and so must have a limit, but should seldom leave the routine few calls.
const SET_UP_DISCOUNT: u64 = 20;

/// What one process ran on criterion's clock.
pub(super) struct Count {
    /// The first has one call, and each has twice as many as the one before. There is at least one.
    pub(super) batches: Vec<Profile>,
    pub(super) cuts: Cuts,
    /// Whether criterion stopped first, by the clock, as a group's own settings can make it.
    pub(super) was_stopped: bool,
}

impl Count {
    /// Those of the first `len` batches that count, and their number of calls. The first call may
    /// build what later ones only use, so it counts only if there is no other.
    pub(super) fn counted(&self, len: usize) -> (&[Profile], f64) {
        let skipped = usize::from(len > 1);
        (&self.batches[skipped..len], f64::from((1 << len) - (1 << skipped)))
    }

    pub(super) fn per_call(&self, len: usize) -> f64 {
        let (batches, calls) = self.counted(len);
        let total: u64 = batches.iter().flat_map(Profile::values).sum();
        // A routine that was optimised away may round to nothing, and a ratio needs more.
        rounded(total as f64 / calls).max(0.01)
    }
}

/// Each batch starts with a few instructions of its own, which are a fraction of one for each call.
pub(super) fn rounded(per_call: f64) -> f64 {
    if per_call < 1000.0 { (per_call * 100.0).round() / 100.0 } else { per_call.round() }
}

/// Where callgrind ends one dump and starts the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cuts {
    /// At both ends of the timing loop, until that turns out to run set-up too.
    Loops,
    /// Also where the clock is read, which parts set-up from the routine.
    ClockToo,
    /// As at first, because others than criterion read the clock. Set-up is then counted.
    LoopsAnyway,
}

pub(super) enum Stop {
    StartAgain(Cuts),
    NothingRan,
}

pub(super) struct Batches<'a> {
    loops: &'a TimingLoops,
    cuts: Cuts,
    /// How many more instructions are to run. The first batch does not use it up.
    budget: u64,
    reads: usize,
    done: Vec<Profile>,
    /// The batch that is running, and how often it has read the clock.
    open: Option<(Profile, usize)>,
    /// Whether the clock has been read since the last batch.
    is_between_batches: bool,
    outcome: Option<Result<(), Stop>>,
}

impl<'a> Batches<'a> {
    pub(super) fn new(loops: &'a TimingLoops, cuts: Cuts, budget: u64) -> Self {
        let (done, open, outcome) = (Vec::new(), None, None);
        Self { loops, cuts, budget, reads: 0, done, open, is_between_batches: false, outcome }
    }

    /// Gives whether no more are needed. That depends on the dumps alone, not on when they are read.
    pub(super) fn take_from(&mut self, dumps: &mut impl Iterator<Item = Dump>) -> bool {
        while self.outcome.is_none()
            && let Some(dump) = dumps.next()
        {
            self.outcome = self.take(&dump);
        }
        self.outcome.is_some()
    }

    fn take(&mut self, dump: &Dump) -> Option<Result<(), Stop>> {
        if !self.done.is_empty() {
            let discount = if self.open.is_some() { 1 } else { SET_UP_DISCOUNT };
            self.budget = self.budget.saturating_sub(dump.total() / discount);
        }
        if let Some((profile, reads)) = &mut self.open {
            // Criterion's second read starts a timed stretch, as does every other one but the last.
            let is_timed = *reads > 0 && *reads % 2 == 0 && dump.trigger() != Trigger::Leaving;
            if is_timed || self.cuts != Cuts::ClockToo {
                dump.add_to(profile);
            }
        } else {
            self.is_between_batches |= dump.reads_clock();
        }
        match dump.trigger() {
            Trigger::Entering(symbol) => match self.loops.get(symbol) {
                Some(&timing_loop) => self.start_batch(timing_loop),
                None => self.note_read(),
            },
            Trigger::Leaving => self.end_batch(),
        }
    }

    fn start_batch(&mut self, timing_loop: TimingLoop) -> Option<Result<(), Stop>> {
        if (timing_loop, self.cuts) == (TimingLoop::Batched, Cuts::Loops) {
            return Some(Err(Stop::StartAgain(Cuts::ClockToo)));
        }
        // If a benchmark has two timing loops, criterion keeps the time of the last.
        if !mem::take(&mut self.is_between_batches) {
            self.done.pop();
        }
        self.open = Some((Profile::new(), 0));
        let is_spent =
            self.budget == 0 || self.reads >= ENOUGH_READS || self.done.len() >= MAX_BATCHES;
        (is_spent && self.done.len() > 1).then_some(Ok(()))
    }

    fn note_read(&mut self) -> Option<Result<(), Stop>> {
        self.reads += 1;
        if let Some((_, reads)) = &mut self.open {
            *reads += 1;
        }
        (self.reads > MAX_READS).then_some(Err(Stop::StartAgain(Cuts::LoopsAnyway)))
    }

    fn end_batch(&mut self) -> Option<Result<(), Stop>> {
        let (profile, reads) = self.open.take()?;
        let is_only_criterions = TimingLoop::may_read_clock(reads, 1 << self.done.len());
        self.done.push(profile);
        (self.cuts == Cuts::ClockToo && !is_only_criterions)
            .then_some(Err(Stop::StartAgain(Cuts::LoopsAnyway)))
    }

    pub(super) fn finish(self) -> Result<Count, Stop> {
        let was_stopped = self.outcome.transpose()?.is_none();
        if self.done.is_empty() {
            return Err(Stop::NothingRan);
        }
        Ok(Count { batches: self.done, cuts: self.cuts, was_stopped })
    }
}

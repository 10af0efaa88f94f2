//! Puts dumps together into criterion's batches, and keeps what was on its clock.

use std::mem;

use super::Count;
use super::dump::{Dump, Profile, Trigger};
use super::symbols::TimingLoops;
use crate::criterion::TimingLoop;

/// Even an empty routine has had two million calls by then.
const MAX_BATCHES: usize = 21;

/// A dump takes milliseconds, so counting stops once the clock has cut this many.
const ENOUGH_READS: usize = 200;

/// Criterion alone never reads the clock this often before then.
const MAX_READS: usize = 4 * ENOUGH_READS;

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
    /// The first has one call, and each has twice as many as the one before.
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
            self.budget = self.budget.saturating_sub(dump.total());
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
        let is_only_criterions = !self.done.is_empty() || reads == TimingLoop::READS_FOR_ONE_CALL;
        self.done.push(profile);
        (self.cuts == Cuts::ClockToo && !is_only_criterions)
            .then_some(Err(Stop::StartAgain(Cuts::LoopsAnyway)))
    }

    /// The first call may build what later ones only use, so it counts only if there is no other.
    pub(super) fn finish(mut self) -> Result<Count, Stop> {
        self.outcome.unwrap_or(Ok(()))?;
        let mut warnings = Vec::new();
        if self.cuts == Cuts::LoopsAnyway {
            warnings.push("set-up is counted too, since the clock does not mark where it ends");
        }
        let calls = match self.done.len() {
            0 => return Err(Stop::NothingRan),
            1 => {
                warnings.push("only the first call was counted, in the time that the group allows");
                1
            }
            batches => {
                self.done.remove(0);
                (1 << batches) - 2
            }
        };
        let mut profile = Profile::new();
        for (site, count) in self.done.into_iter().flatten() {
            *profile.entry(site).or_default() += count;
        }
        Ok(Count { profile, calls, warnings })
    }
}

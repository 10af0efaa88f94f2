//! Chooses the searchers of a set, and which of them takes a text.

use memchr::memmem;

use super::automaton::Automaton;
use super::{Affixes, BuildError, Case, Match, Needles, StringSet, Teddy};
use crate::simd::{self, Backend};

/// What can search any text in linear time.
#[derive(Clone)]
pub(super) enum Engine {
    Memmem(Box<memmem::Finder<'static>>),
    Automaton(Automaton),
}

impl StringSet {
    pub(super) fn assemble(needles: Needles, backend: Backend) -> Result<Self, BuildError> {
        let teddy = Teddy::new(&needles, backend);
        let affixes = Affixes::new(&needles);
        let engine = if needles.len() == 1 && needles.case() == Case::Sensitive {
            Engine::Memmem(Box::new(memmem::Finder::new(needles.get(0)).into_owned()))
        } else {
            // Where Teddy has given up, aho-corasick's own prefilters would do no better.
            let prefilter = !teddy.as_ref().is_some_and(Teddy::is_vectorised);
            Engine::Automaton(Automaton::new(&needles, affixes.distinct(&needles), prefilter)?)
        };
        Ok(Self { needles, teddy, engine, affixes })
    }

    pub(super) fn describe(&self) -> String {
        match (&self.engine, &self.teddy) {
            _ if self.is_empty() => "no needles".to_owned(),
            (Engine::Memmem(_), _) => "memmem".to_owned(),
            (_, Some(teddy)) if teddy.is_vectorised() => teddy.to_string(),
            (Engine::Automaton(automaton), _) => automaton.to_string(),
        }
    }

    #[inline]
    pub(super) fn search(&self, text: &[u8], start: usize) -> Option<Match> {
        // The number of offsets, from `start` on, that leave room for a match.
        let starts = text.len().checked_sub(start)?.checked_sub(self.needles.min_match_len())? + 1;
        match &self.teddy {
            Some(teddy) if teddy.is_short(starts) => {
                teddy.find_short(&self.needles, text, start..start + starts)
            }
            _ => self.search_long(text, start),
        }
    }

    fn search_long(&self, text: &[u8], start: usize) -> Option<Match> {
        match (&self.engine, &self.teddy) {
            (Engine::Memmem(finder), _) => {
                let start = start + finder.find(&text[start..])?;
                Some(Match::new(start..start + finder.needle().len(), 0))
            }
            (Engine::Automaton(automaton), Some(teddy)) if teddy.is_vectorised() => {
                self.take_turns(teddy, automaton, text, start)
            }
            (Engine::Automaton(automaton), _) => automaton.find(&self.needles, text, start),
        }
    }

    /// Whenever Teddy gives up, the automaton takes a turn, each twice as long as the last.
    #[inline]
    fn take_turns(
        &self,
        teddy: &Teddy,
        automaton: &Automaton,
        text: &[u8],
        mut start: usize,
    ) -> Option<Match> {
        const FIRST_TURN: usize = 4096;
        // This much beyond a turn holds any match that starts in it, with no character cut short.
        // It is also enough text for Teddy's next turn.
        let margin = self.max_match_len() + simd::HALF;
        let mut turn = FIRST_TURN.max(margin);
        loop {
            match teddy.find(&self.needles, text, start) {
                Ok(found) => return found,
                Err(gave_up) => start = gave_up.resume_at,
            }
            let end = start.saturating_add(turn);
            let Some(visible) = text.get(..end.saturating_add(margin)) else {
                return automaton.find(&self.needles, text, start);
            };
            match automaton.find(&self.needles, visible, start) {
                Some(found) if found.start() < end => return Some(found),
                _ => (start, turn) = (end, turn * 2),
            }
        }
    }
}

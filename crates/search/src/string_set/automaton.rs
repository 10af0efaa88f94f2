//! Searches for any number of needles in linear time, with aho-corasick's automata.

use std::fmt;

use aho_corasick::automaton::Automaton as Transitions;
use aho_corasick::dfa::DFA;
use aho_corasick::nfa::{contiguous, noncontiguous};
use aho_corasick::{Input, MatchKind};

use super::ballast::Ballast;
use super::{BuildError, Case, Match, Needles, teddy};

/// A DFA reads one table entry for each byte, but needs a row for each byte of the needles.
const MAX_DFA_BYTES: usize = 16 << 20;

/// Filling a DFA's row takes time in proportion to the state's depth, for needles such as `aaa…`.
const MAX_DFA_DEPTH: usize = 256;

/// For small sets aho-corasick's prefilter compares whole needles at every candidate.
const MAX_PREFILTERED_LEN: usize = 32;

/// Sets beyond this size get [`Ballast`].
const MAX_NEEDLES_WITHOUT_BALLAST: usize = 4096;

#[derive(Clone)]
pub(super) struct Automaton {
    machine: Machine,
    /// The needle behind each pattern. Duplicates are left out, since aho-corasick would copy them
    /// all into every state that matches.
    needle_of: Box<[usize]>,
    ballast: Option<Ballast>,
}

#[derive(Clone)]
enum Machine {
    Dfa(Box<DFA>),
    Nfa(Box<contiguous::NFA>),
}

/// How to build an automaton.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) dfa: bool,
    pub(super) prefilter: bool,
    pub(super) ballast: bool,
}

impl Automaton {
    pub(super) fn new(
        needles: &Needles,
        distinct: Box<[usize]>,
        prefilter: bool,
    ) -> Result<Self, BuildError> {
        let distinct_bytes = crate::ByteSet::new(needles.all_bytes()).len();
        let cases = if needles.case() == Case::AsciiInsensitive { 2 } else { 1 };
        let row_bytes = (distinct_bytes * cases + 1).next_power_of_two() * size_of::<u32>();
        let suits_dfa = needles.all_bytes().len() <= MAX_DFA_BYTES / row_bytes
            && needles.max_match_len() <= MAX_DFA_DEPTH;
        let stays_linear =
            distinct.len() > teddy::MAX_NEEDLES || needles.max_match_len() <= MAX_PREFILTERED_LEN;
        let plan = Plan {
            dfa: suits_dfa,
            prefilter: prefilter && stays_linear,
            ballast: distinct.len() > MAX_NEEDLES_WITHOUT_BALLAST,
        };
        Self::build(needles, distinct, plan).map_err(|_| BuildError::TooLarge)
    }

    pub(super) fn build(
        needles: &Needles,
        needle_of: Box<[usize]>,
        plan: Plan,
    ) -> Result<Self, aho_corasick::BuildError> {
        let ballast = if plan.ballast { Ballast::new(needles) } else { None };
        let first_pattern = ballast.map(|ballast| ballast.pattern(needles));
        let reads_raw_text = matches!(needles.case(), Case::Sensitive | Case::AsciiInsensitive);
        let trie = noncontiguous::NFA::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .ascii_case_insensitive(needles.case() == Case::AsciiInsensitive)
            .prefilter(plan.prefilter && reads_raw_text)
            .build(
                first_pattern
                    .as_deref()
                    .into_iter()
                    .chain(needle_of.iter().map(|&needle| needles.get(needle))),
            )?;
        let machine = if plan.dfa {
            Machine::Dfa(Box::new(DFA::builder().build_from_noncontiguous(&trie)?))
        } else {
            Machine::Nfa(Box::new(contiguous::NFA::builder().build_from_noncontiguous(&trie)?))
        };
        Ok(Self { machine, needle_of, ballast })
    }

    pub(super) fn find(&self, needles: &Needles, text: &[u8], start: usize) -> Option<Match> {
        let found = match &self.machine {
            Machine::Dfa(dfa) => find(&**dfa, needles, text, start),
            Machine::Nfa(nfa) => find(&**nfa, needles, text, start),
        }?;
        Some(match (self.ballast, found.needle()) {
            (Some(ballast), 0) => ballast.true_match(found.start(), needles),
            (Some(_), pattern) => Match::new(found.range(), self.needle_of[pattern - 1]),
            (None, pattern) => Match::new(found.range(), self.needle_of[pattern]),
        })
    }
}

const UNANCHORED: &str = "both automata support unanchored searches";

#[cfg_attr(not(feature = "unicode"), expect(unused_variables))]
fn find(
    automaton: &impl Transitions,
    needles: &Needles,
    text: &[u8],
    start: usize,
) -> Option<Match> {
    #[cfg(feature = "unicode")]
    if let Some(folding) = needles.folding() {
        return find_folded(automaton, folding, text, start);
    }
    let found = automaton.try_find(&Input::new(text).range(start..)).expect(UNANCHORED)?;
    Some(Match::new(found.range(), found.pattern().as_usize()))
}

/// Folds the text on its way into the automaton, so that no copy is made.
#[cfg(feature = "unicode")]
fn find_folded(
    automaton: &impl Transitions,
    folding: &super::folding::Folding,
    text: &[u8],
    start: usize,
) -> Option<Match> {
    use aho_corasick::Anchored;

    let mut offset = super::folding::next_boundary(text, start);
    let mut state = automaton.start_state(Anchored::No).expect(UNANCHORED);
    let mut best = None;
    for (folded, len) in folding.forwards(&text[offset..]) {
        state = folded
            .iter()
            .fold(state, |state, &byte| automaton.next_state(Anchored::No, state, byte));
        offset += len;
        if automaton.is_dead(state) {
            break;
        } else if automaton.is_match(state) {
            best = Some((automaton.match_pattern(state, 0), offset));
        }
    }

    // The automaton knows only the folded length, so walk back until that is used up.
    let (needle, end) = best?;
    let (mut start, mut folded_len) = (end, automaton.pattern_len(needle));
    for (folded, len) in folding.backwards(&text[..end]) {
        (start, folded_len) = (start - len, folded_len - folded.len());
        if folded_len == 0 {
            break;
        }
    }
    Some(Match::new(start..end, needle.as_usize()))
}

impl fmt::Display for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, bytes) = match &self.machine {
            Machine::Dfa(dfa) => ("DFA", dfa.memory_usage()),
            Machine::Nfa(nfa) => ("NFA", nfa.memory_usage()),
        };
        write!(f, "aho-corasick {kind} of {} KiB", bytes.div_ceil(1024))
    }
}

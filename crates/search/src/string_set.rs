//! A set of strings.

use std::error::Error;
use std::fmt;
use std::ops::Range;

use aho_corasick::{AhoCorasick, Input, MatchKind};

use crate::ByteSet;

/// Text shorter than this is checked for a needle's first byte before aho-corasick is called.
const SHORT: usize = 16;

/// A set of strings to search for. The leftmost match wins, then the longest, then the first listed.
#[derive(Clone, Debug)]
pub struct StringSet {
    first_bytes: ByteSet,
    min_len: usize,
    automaton: AhoCorasick,
}

impl StringSet {
    /// The set of these needles.
    ///
    /// # Errors
    ///
    /// If a needle is empty, or the needles are too large to index.
    pub fn new(needles: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<Self, BuildError> {
        let needles = Vec::from_iter(needles);
        let first_bytes: Vec<u8> = (needles.iter().enumerate())
            .map(|(needle, text)| {
                text.as_ref().first().ok_or(BuildError::EmptyNeedle { needle }).copied()
            })
            .collect::<Result<_, _>>()?;
        let automaton = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .build(&needles)
            .map_err(|_| BuildError::TooLarge)?;
        let min_len = automaton.min_pattern_len();
        Ok(Self { first_bytes: ByteSet::new(&first_bytes), min_len, automaton })
    }

    /// The first match in `text`.
    #[inline]
    pub fn find(&self, text: &(impl AsRef<[u8]> + ?Sized)) -> Option<Match> {
        let text = text.as_ref();
        let last_start = text.len().checked_sub(self.min_len)?;
        let start =
            if text.len() < SHORT { self.first_bytes.find(&text[..=last_start])? } else { 0 };
        let found = self.automaton.find(Input::new(text).range(start..))?;
        Some(Match { start: found.start(), end: found.end(), needle: found.pattern().as_usize() })
    }

    /// Describes how long text is searched. The text is for people and may change.
    #[must_use]
    pub fn strategy(&self) -> impl fmt::Display + use<> {
        format!("aho-corasick {:?}", self.automaton.kind())
    }
}

/// Where a needle was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Match {
    start: usize,
    end: usize,
    needle: usize,
}

impl Match {
    /// The offset of the first byte.
    #[must_use]
    pub const fn start(&self) -> usize {
        self.start
    }

    /// The offset after the last byte.
    #[must_use]
    pub const fn end(&self) -> usize {
        self.end
    }

    /// `start()..end()`.
    #[must_use]
    pub const fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    /// The needle's position in the list that the set was built from.
    #[must_use]
    pub const fn needle(&self) -> usize {
        self.needle
    }
}

/// Why a [`StringSet`] could not be built.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuildError {
    /// A needle is empty, and would match everywhere.
    EmptyNeedle {
        /// Its position in the list, from 0.
        needle: usize,
    },
    /// The needles are too many or too long to index.
    TooLarge,
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EmptyNeedle { needle } => write!(f, "the needle at index {needle} is empty"),
            Self::TooLarge => f.write_str("the needles are too many or too long to index"),
        }
    }
}

impl Error for BuildError {}

//! Settings, errors, and the choice of strategy.

use std::error::Error;
use std::fmt;

use memchr::memmem;

use super::{Affixes, Automaton, Engine, Needles, StringSet, Teddy};
use crate::simd::Backend;

/// Which differences of case a [`StringSet`] ignores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Case {
    /// None: bytes must be equal.
    #[default]
    Sensitive,
    /// `A` to `Z` equal `a` to `z`. Other bytes must be equal.
    AsciiInsensitive,
    /// Characters are equal under Unicode simple case folding. Needs the default `unicode` feature.
    ///
    /// Folding maps one character to one, so `Σ`, `σ` and `ς` are equal, but `ß` is not `ss`, and
    /// the Turkish `İ` and `ı` equal only themselves. A match never splits a character, and may
    /// differ in length from its needle. A byte that is not valid UTF-8 matches only the same byte
    /// where that is not valid either.
    ///
    /// The Unicode version is that of regex-syntax, so updating it can add pairs of letters.
    #[cfg(feature = "unicode")]
    UnicodeInsensitive,
}

/// Settings for a [`StringSet`], from [`StringSet::builder`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    case: Case,
}

impl Builder {
    /// Sets which differences of case are ignored. The default is none.
    pub fn case(mut self, case: Case) -> Self {
        self.case = case;
        self
    }

    /// Builds the set of these needles, in time close to linear in their total length.
    ///
    /// # Errors
    ///
    /// If a needle is empty, or the needles run to gigabytes.
    pub fn build(
        &self,
        needles: impl IntoIterator<Item: AsRef<[u8]>>,
    ) -> Result<StringSet, BuildError> {
        StringSet::assemble(Needles::new(needles, self.case)?, Backend::best())
    }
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
}

/// Why a [`StringSet`] could not be built.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuildError {
    /// A needle is empty, and would match everywhere.
    #[non_exhaustive]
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

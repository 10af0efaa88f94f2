//! The settings of a set.

use super::{BuildError, Edges, Needles, StringSet};
use crate::simd::Backend;

/// Which differences of case a [`StringSet`] ignores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Case {
    /// Case matters, so bytes must be equal.
    #[default]
    Sensitive,
    /// `A` to `Z` equal `a` to `z`. Other bytes must be equal.
    AsciiInsensitive,
    /// Characters are equal under Unicode simple case folding. Needs the default `unicode` feature.
    ///
    /// Simple folding maps one character to one. So `Σ`, `σ` and `ς` are equal, but `ß` does not equal
    /// `ss`, and the Turkish `İ` and `ı` equal only themselves. A match never splits a character, and may
    /// differ in length from its needle. A byte of a needle that is not valid UTF-8 matches only the same
    /// byte, and only where it is also invalid in the text.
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
    edges: Edges,
}

impl Builder {
    /// Sets which differences of case are ignored. The default is [`Case::Sensitive`].
    pub fn case(mut self, case: Case) -> Self {
        self.case = case;
        self
    }

    /// Sets whether only whole words match. The default is `false`.
    ///
    /// A match is a whole word if neither the character before it nor the one after it is a letter of any
    /// script, a digit or `_`. So in a script that has no spaces between words, most words do not match:
    /// `東京` is not found in `東京に`.
    ///
    /// The rule applies to every search with the set, before the longest match is chosen. It looks only
    /// outside the match, so `C++` is found in `(C++)` but not in `C++11`. Common combining marks, such as
    /// the accents in decomposed text, count as letters. A byte that is not valid UTF-8 does not count as a
    /// letter. A match never splits a character.
    ///
    /// ```
    /// let places = search::StringSet::builder().whole_words(true).build(["new", "new york"])?;
    /// assert_eq!(places.find("renew in new york").unwrap().range(), 9..17);
    /// assert_eq!(places.find("new yorker").unwrap().range(), 0..3);
    /// # Ok::<(), search::BuildError>(())
    /// ```
    pub fn whole_words(mut self, yes: bool) -> Self {
        self.edges = if yes { Edges::Words } else { Edges::Anywhere };
        self
    }

    /// Builds the set of these needles, in time close to linear in their total length.
    ///
    /// # Errors
    ///
    /// Returns an error if a needle is empty, or if the needles are too large to index, which takes
    /// gigabytes of them.
    pub fn build(
        &self,
        needles: impl IntoIterator<Item: AsRef<[u8]>>,
    ) -> Result<StringSet, BuildError> {
        Ok(StringSet::assemble(Needles::new(needles, self.case)?, self.edges, Backend::best()))
    }
}

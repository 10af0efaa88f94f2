//! Why a text could not be read.

use core::error::Error;
use core::fmt;

/// An error from parsing text. It says where parsing failed and what was expected there.
///
/// ```
/// let error = "C7/".parse::<pitch::Chord>().unwrap_err();
/// assert_eq!(error.to_string(), "expected a note from A to G at byte 3, but the text ends");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ParseError {
    position: usize,
    expected: &'static str,
    found: Option<char>,
}

impl ParseError {
    #[cold]
    pub(super) fn new(text: &str, position: usize, expected: &'static str) -> Self {
        Self { position, expected, found: text[position..].chars().next() }
    }

    /// Returns the byte offset at which parsing failed. It is on a character boundary, and may
    /// equal the length of the text.
    #[must_use]
    pub const fn position(&self) -> usize {
        self.position
    }

    /// Describes what was expected at that position. The wording is meant for people and may
    /// change.
    #[must_use]
    pub const fn expected(&self) -> &'static str {
        self.expected
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {} at byte {}, ", self.expected, self.position)?;
        match self.found {
            Some(found) => write!(f, "but found {found:?}"),
            None => f.write_str("but the text ends"),
        }
    }
}

impl Error for ParseError {}

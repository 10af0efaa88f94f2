//! Why a tuning or a voicing could not be made.

use core::error::Error;
use core::fmt;

use super::{Tuning, Voicing};

/// An error from creating a [`Tuning`] or a [`Voicing`] with invalid numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FretboardError {
    /// A tuning has no strings, or more than [`Tuning::MAX_STRINGS`].
    #[non_exhaustive]
    StringCount {
        /// The number of strings.
        count: usize,
    },
    /// A string is tuned above [`Tuning::HIGHEST_OPEN`].
    #[non_exhaustive]
    StringTooHigh {
        /// The index of the string, counting from 0.
        string: usize,
    },
    /// A voicing does not have one entry for each string.
    #[non_exhaustive]
    FretCount {
        /// The number of entries.
        frets: usize,
        /// The number of strings.
        strings: usize,
    },
    /// A string's fret is above [`Voicing::MAX_FRET`].
    #[non_exhaustive]
    FretTooHigh {
        /// The index of the string, counting from 0.
        string: usize,
    },
}

impl fmt::Display for FretboardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::StringCount { count } => {
                write!(f, "a tuning needs from 1 to {} strings, not {count}", Tuning::MAX_STRINGS)
            }
            Self::StringTooHigh { string } => {
                write!(f, "string {string} is tuned above MIDI number {}", Tuning::HIGHEST_OPEN)
            }
            Self::FretCount { frets, strings } => {
                write!(f, "the tuning has {strings} strings, but the voicing has {frets}")
            }
            Self::FretTooHigh { string } => {
                write!(f, "string {string} is stopped above fret {}", Voicing::MAX_FRET)
            }
        }
    }
}

impl Error for FretboardError {}

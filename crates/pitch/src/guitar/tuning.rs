//! The open strings of an instrument.

use core::iter::FusedIterator;

use super::FretboardError;
use crate::Pitch;

/// The pitch of each of an instrument's strings when it is played *open*, with no finger on it.
///
/// The strings are in the order that fingerings list them, which on a guitar is from lowest to
/// highest.
///
/// ```
/// use pitch::Tuning;
///
/// assert_eq!("D2 A2 D3 G3 B3 E4".parse(), Ok(Tuning::DROP_D));
/// assert_eq!("drop D".parse(), Ok(Tuning::DROP_D));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tuning {
    /// Zero beyond `len`.
    midi: [u8; Self::MAX_STRINGS],
    len: u8,
}

impl Tuning {
    /// The most strings that a tuning can have. Count a pair of strings that are pressed together,
    /// as on a mandolin, as one string.
    pub const MAX_STRINGS: usize = 12;

    /// The highest MIDI note number that an open string can have, which is that of `C7`. This keeps
    /// the note at every fret within MIDI's range.
    pub const HIGHEST_OPEN: u8 = 96;

    /// Standard guitar tuning: `E2 A2 D3 G3 B3 E4`.
    pub const STANDARD: Self = Self::known(&[40, 45, 50, 55, 59, 64]);
    /// Drop D guitar tuning: `D2 A2 D3 G3 B3 E4`.
    pub const DROP_D: Self = Self::known(&[38, 45, 50, 55, 59, 64]);
    /// DADGAD guitar tuning: `D2 A2 D3 G3 A3 D4`.
    pub const DADGAD: Self = Self::known(&[38, 45, 50, 55, 57, 62]);
    /// Open D guitar tuning: `D2 A2 D3 F#3 A3 D4`.
    pub const OPEN_D: Self = Self::known(&[38, 45, 50, 54, 57, 62]);
    /// Open G guitar tuning: `D2 G2 D3 G3 B3 D4`.
    pub const OPEN_G: Self = Self::known(&[38, 43, 50, 55, 59, 62]);
    /// Standard bass guitar tuning: `E1 A1 D2 G2`.
    pub const BASS: Self = Self::known(&[28, 33, 38, 43]);
    /// Standard mandolin tuning: `G3 D4 A4 E5`.
    pub const MANDOLIN: Self = Self::known(&[55, 62, 69, 76]);
    /// Standard ukulele tuning: `G4 C4 E4 A4`. The first string is not the lowest.
    pub const UKULELE: Self = Self::known(&[67, 60, 64, 69]);

    /// Creates a tuning from the MIDI note number of each open string.
    ///
    /// # Errors
    ///
    /// Returns an error if there are no strings or more than [`MAX_STRINGS`](Self::MAX_STRINGS), or
    /// if a number is above [`HIGHEST_OPEN`](Self::HIGHEST_OPEN).
    pub const fn from_midi(strings: &[u8]) -> Result<Self, FretboardError> {
        if strings.is_empty() || strings.len() > Self::MAX_STRINGS {
            return Err(FretboardError::StringCount { count: strings.len() });
        }
        let (mut midi, mut string) = ([0; Self::MAX_STRINGS], 0);
        while string < strings.len() {
            if strings[string] > Self::HIGHEST_OPEN {
                return Err(FretboardError::StringTooHigh { string });
            }
            midi[string] = strings[string];
            string += 1;
        }
        Ok(Self { midi, len: strings.len() as u8 })
    }

    /// Returns the number of strings.
    #[must_use]
    pub const fn string_count(self) -> usize {
        self.len as usize
    }

    /// Returns an iterator over the pitches of the open strings, in their
    /// [usual](crate::Note::usual) spelling.
    pub fn strings(
        self,
    ) -> impl DoubleEndedIterator<Item = Pitch> + ExactSizeIterator + FusedIterator + Clone {
        (0..self.string_count()).map(move |string| self.pitch_at(string, 0))
    }

    #[cfg(feature = "alloc")]
    pub(super) fn midi(&self) -> &[u8] {
        &self.midi[..self.string_count()]
    }

    pub(super) fn pitch_at(&self, string: usize, fret: u8) -> Pitch {
        Pitch::from_midi(self.midi[string] + fret)
            .expect("strings and frets are limited to fit MIDI")
    }

    const fn known(strings: &[u8]) -> Self {
        match Self::from_midi(strings) {
            Ok(tuning) => tuning,
            Err(_) => panic!("a built-in tuning is out of range"),
        }
    }
}

/// The default is [`Tuning::STANDARD`].
impl Default for Tuning {
    fn default() -> Self {
        Self::STANDARD
    }
}

//! The open strings of an instrument.

use core::iter::FusedIterator;

use super::FretboardError;
use crate::Pitch;

/// The pitches of an instrument's open strings, in the order that fingerings list them: from the
/// side that is low on a guitar.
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
    /// The most strings that a tuning can have. Count a pair that is stopped together as one.
    pub const MAX_STRINGS: usize = 12;

    /// The highest MIDI number of an open string, which is `C7`. Every fret is then within range.
    pub const HIGHEST_OPEN: u8 = 96;

    /// The guitar's `E2 A2 D3 G3 B3 E4`.
    pub const STANDARD: Self = Self::known(&[40, 45, 50, 55, 59, 64]);
    /// `D2 A2 D3 G3 B3 E4`
    pub const DROP_D: Self = Self::known(&[38, 45, 50, 55, 59, 64]);
    /// `D2 A2 D3 G3 A3 D4`
    pub const DADGAD: Self = Self::known(&[38, 45, 50, 55, 57, 62]);
    /// `D2 A2 D3 F#3 A3 D4`
    pub const OPEN_D: Self = Self::known(&[38, 45, 50, 54, 57, 62]);
    /// `D2 G2 D3 G3 B3 D4`
    pub const OPEN_G: Self = Self::known(&[38, 43, 50, 55, 59, 62]);
    /// `E1 A1 D2 G2`
    pub const BASS: Self = Self::known(&[28, 33, 38, 43]);
    /// `G3 D4 A4 E5`
    pub const MANDOLIN: Self = Self::known(&[55, 62, 69, 76]);
    /// `G4 C4 E4 A4`, whose first string is not its lowest.
    pub const UKULELE: Self = Self::known(&[67, 60, 64, 69]);

    /// The tuning whose open strings have these MIDI numbers.
    ///
    /// # Errors
    ///
    /// If there are no strings or too many, or one is too high.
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

    /// The number of strings.
    #[must_use]
    pub const fn string_count(self) -> usize {
        self.len as usize
    }

    /// The open strings, in their [usual](crate::Note::usual) spelling.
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

/// [`Tuning::STANDARD`].
impl Default for Tuning {
    fn default() -> Self {
        Self::STANDARD
    }
}

//! Notes in an octave, and their MIDI numbers.

use core::fmt::{self, Write};

use crate::text::{Cursor, Parsed, debug_as_display, from_str, padded};
use crate::{Note, PitchClass};

/// A [`Note`] in an octave, within MIDI's range. Middle C is `C4`, which is number 60.
///
/// The octave goes with the letter, so `B#3` sounds as `C4`.
///
/// ```
/// use pitch::Pitch;
///
/// assert_eq!("A4".parse::<Pitch>()?.midi(), 69);
/// assert_eq!(Pitch::from_midi(58).unwrap().to_string(), "Bb3");
/// # Ok::<_, pitch::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pitch {
    note: Note,
    midi: u8,
}

impl Pitch {
    /// `None` outside MIDI's range, which is from `C-1` to `G9`.
    #[must_use]
    pub const fn new(note: Note, octave: i8) -> Option<Self> {
        match 12 * (octave as i16 + 1) + semitones_above_c(note) {
            midi @ 0..=127 => Some(Self { note, midi: midi as u8 }),
            _ => None,
        }
    }

    /// The pitch with this number, in its [usual](Note::usual) spelling. `None` from 128 up.
    #[must_use]
    pub const fn from_midi(midi: u8) -> Option<Self> {
        if midi < 128 {
            Some(Self { note: Note::usual(PitchClass::from_midi(midi)), midi })
        } else {
            None
        }
    }

    /// The MIDI number, from 0 to 127.
    #[must_use]
    pub const fn midi(self) -> u8 {
        self.midi
    }

    /// The note, without the octave.
    #[must_use]
    pub const fn note(self) -> Note {
        self.note
    }

    /// The octave.
    #[must_use]
    pub const fn octave(self) -> i8 {
        ((self.midi as i16 - semitones_above_c(self.note)) / 12 - 1) as i8
    }

    /// The class, without octave or spelling.
    #[must_use]
    pub const fn pitch_class(self) -> PitchClass {
        PitchClass::from_midi(self.midi)
    }

    pub(crate) fn read(cursor: &mut Cursor) -> Parsed<Self> {
        let note = Note::read(cursor, Note::MAX_ACCIDENTALS)?;
        let sign = if cursor.eat("-") { -1 } else { 1 };
        cursor.number("an octave within MIDI's range", |octave| {
            Self::new(note, sign * i8::try_from(octave).ok()?)
        })
    }
}

/// Counted from the C of the note's own octave, so it may be negative or above 11.
const fn semitones_above_c(note: Note) -> i16 {
    note.sharpened(-note.accidentals()).pitch_class().value() as i16 + note.accidentals() as i16
}

from_str! {
    /// Reads a note and then an octave, as `F#3` or `C-1`.
    Pitch, Pitch::read
}

impl fmt::Display for Pitch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(f, |text| write!(text, "{}{}", self.note, self.octave()))
    }
}

debug_as_display!(Pitch);

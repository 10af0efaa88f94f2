//! Notes in an octave, and their MIDI numbers.

use core::fmt::{self, Write};

use crate::text::{Cursor, Parsed, debug_as_display, from_str, padded};
use crate::{Note, PitchClass};

/// The twelfth root of 2 to each power from 0 to 11. Without std there is no `powf`.
const RATIOS: [f64; 12] = [
    1.0,
    1.0594630943592953,
    1.122462048309373,
    1.189207115002721,
    1.2599210498948732,
    1.3348398541700344,
    core::f64::consts::SQRT_2,
    1.4983070768766815,
    1.5874010519681996,
    1.681792830507429,
    1.7817974362806785,
    1.887748625363387,
];

/// The 24th root of 2.
const QUARTER_TONE: f64 = 1.029302236643492;

/// A [`Note`] in a particular octave, such as `F#3`.
///
/// Every pitch has a MIDI note number, which counts semitones from 0 to 127. Middle C is `C4`, and
/// its number is 60.
///
/// Octaves start at C, and the octave number belongs to the letter. So `B#3` is a semitone above
/// `B3`, and sounds the same as `C4`.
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
    /// Creates the pitch of `note` in `octave`. Returns `None` if it is outside MIDI's range, which
    /// is from `C-1` to `G9`.
    #[must_use]
    pub const fn new(note: Note, octave: i8) -> Option<Self> {
        match 12 * (octave as i16 + 1) + semitones_above_c(note) {
            midi @ 0..=127 => Some(Self { note, midi: midi as u8 }),
            _ => None,
        }
    }

    /// Returns the pitch with this MIDI note number, in its [usual](Note::usual) spelling. Returns
    /// `None` if `midi` is 128 or more.
    #[must_use]
    pub const fn from_midi(midi: u8) -> Option<Self> {
        if midi < 128 {
            Some(Self { note: Note::usual(PitchClass::from_midi(midi)), midi })
        } else {
            None
        }
    }

    /// Returns the MIDI note number, from 0 to 127.
    #[must_use]
    pub const fn midi(self) -> u8 {
        self.midi
    }

    /// Returns the note, without the octave.
    #[must_use]
    pub const fn note(self) -> Note {
        self.note
    }

    /// Returns the octave number, such as 4 for `C4`.
    #[must_use]
    pub const fn octave(self) -> i8 {
        ((self.midi as i16 - semitones_above_c(self.note)) / 12 - 1) as i8
    }

    /// Returns the pitch class, which has no octave or spelling.
    #[must_use]
    pub const fn pitch_class(self) -> PitchClass {
        PitchClass::from_midi(self.midi)
    }

    /// Returns the frequency in hertz, with `A4` at 440 Hz. The tuning is equal temperament, in
    /// which all semitones are the same size.
    ///
    /// ```
    /// let low_e: pitch::Pitch = "E2".parse()?;
    /// assert_eq!(format!("{:.2}", low_e.frequency()), "82.41");
    /// assert_eq!(pitch::Pitch::from_frequency(83.0), Some(low_e));
    /// # Ok::<_, pitch::ParseError>(())
    /// ```
    #[must_use]
    pub const fn frequency(self) -> f64 {
        self.frequency_with_a4(440.0)
    }

    /// Returns the frequency in hertz on an instrument whose `A4` is tuned to `a4` hertz.
    #[must_use]
    pub const fn frequency_with_a4(self, a4: f64) -> f64 {
        // Number 69 is six octaves above the A that lies three semitones below number 0.
        let steps = self.midi as usize + 3;
        a4 * RATIOS[steps % 12] * (1 << (steps / 12)) as f64 / 64.0
    }

    /// Returns the pitch whose [`frequency`](Self::frequency) is nearest to `hertz`. Returns `None`
    /// if no pitch in MIDI's range is within a quarter tone (half a semitone) of it.
    #[must_use]
    pub fn from_frequency(hertz: f64) -> Option<Self> {
        let mut pitches = (0..128).filter_map(Self::from_midi).peekable();
        pitches.peek().filter(|lowest| hertz >= lowest.frequency() / QUARTER_TONE)?;
        pitches.find(|pitch| hertz < pitch.frequency() * QUARTER_TONE)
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
    /// Parses a note followed by an octave number, such as `F#3` or `C-1`.
    Pitch, Pitch::read
}

impl fmt::Display for Pitch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(f, |text| write!(text, "{}{}", self.note, self.octave()))
    }
}

debug_as_display!(Pitch);

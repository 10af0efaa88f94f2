//! Notes with their spelling.

use core::fmt;
use core::ops::{Add, Sub};

use crate::text::{Cursor, Parsed, debug_as_display, from_str};
use crate::{Interval, Notation, PitchClass};

/// The letter in a note's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "each is its own name")]
pub enum Letter {
    C,
    D,
    E,
    F,
    G,
    A,
    B,
}

/// A note name without an octave: a letter and its sharps or flats, such as `F#`.
///
/// A sharp (`#`) raises a note by a semitone, and a flat (`b`) lowers it by one. Both are called
/// *accidentals*, and a note with neither is a *natural*. One sound can have several names, or
/// *spellings*. `C#` and `Db` are different `Note`s, although they have the same [`PitchClass`].
///
/// ```
/// use pitch::{Interval, Note};
///
/// let third = Note::E + Interval::MAJOR_THIRD;
/// assert_eq!((third, third.pitch_class().value()), ("G♯".parse()?, 8));
/// assert_eq!((third - Note::C).to_string(), "A5");
/// # Ok::<_, pitch::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Note {
    /// Its place on the line of fifths, where C is 0 and a sharp adds 7. Intervals add there.
    fifths: i8,
}

#[expect(missing_docs, reason = "each is its own name")]
impl Note {
    pub const F: Self = Self { fifths: -1 };
    pub const C: Self = Self { fifths: 0 };
    pub const G: Self = Self { fifths: 1 };
    pub const D: Self = Self { fifths: 2 };
    pub const A: Self = Self { fifths: 3 };
    pub const E: Self = Self { fifths: 4 };
    pub const B: Self = Self { fifths: 5 };
}

const FROM_A: [Note; 7] = [Note::A, Note::B, Note::C, Note::D, Note::E, Note::F, Note::G];

impl Note {
    /// The most sharps or flats that a note can have. If arithmetic would give a note more, the
    /// result is *respelled*: it gets another name for the same sound.
    pub const MAX_ACCIDENTALS: i8 = 4;

    /// Creates a note with `accidentals` sharps, or with flats if `accidentals` is negative.
    /// Returns `None` if there are more than [`MAX_ACCIDENTALS`](Self::MAX_ACCIDENTALS) of either.
    #[must_use]
    pub const fn new(letter: Letter, accidentals: i8) -> Option<Self> {
        if accidentals.unsigned_abs() > Self::MAX_ACCIDENTALS as u8 {
            return None;
        }
        Some(Self::natural(letter).sharpened(accidentals))
    }

    const fn natural(letter: Letter) -> Self {
        [Self::C, Self::D, Self::E, Self::F, Self::G, Self::A, Self::B][letter as usize]
    }

    /// Returns the letter of the note's name.
    #[must_use]
    pub const fn letter(self) -> Letter {
        use Letter::{A, B, C, D, E, F, G};
        [C, G, D, A, E, B, F][self.fifths.rem_euclid(7) as usize]
    }

    /// Returns the number of sharps, or the number of flats as a negative number.
    #[must_use]
    pub const fn accidentals(self) -> i8 {
        (self.fifths + 1).div_euclid(7)
    }

    /// Returns the note's pitch class, which is the same for every spelling of its sound.
    #[inline]
    #[must_use]
    pub const fn pitch_class(self) -> PitchClass {
        Interval::from_fifths(self.fifths).semitones()
    }

    /// Returns the most common name of a pitch class. This is a natural if there is one, and
    /// otherwise `C#`, `Eb`, `F#`, `Ab` or `Bb`.
    #[must_use]
    pub const fn usual(class: PitchClass) -> Self {
        Self::spelled_from(class, -4)
    }

    /// Names a pitch class as a natural if possible, and otherwise with one sharp.
    #[must_use]
    pub const fn with_sharps(class: PitchClass) -> Self {
        Self::spelled_from(class, -1)
    }

    /// Names a pitch class as a natural if possible, and otherwise with one flat.
    #[must_use]
    pub const fn with_flats(class: PitchClass) -> Self {
        Self::spelled_from(class, -6)
    }

    /// Returns the note that is `interval` above this one. Outside a `const`, you can also write
    /// `note + interval`.
    #[must_use]
    pub const fn transposed(self, interval: Interval) -> Self {
        Self { fifths: self.fifths + interval.fifths() }.with_at_most(Self::MAX_ACCIDENTALS)
    }

    /// Its place on the line of fifths, where C is 0, G is 1 and F is -1.
    pub(crate) const fn fifths(self) -> i8 {
        self.fifths
    }

    /// The spelling among the twelve from `flattest` up the line of fifths.
    pub(crate) const fn spelled_from(class: PitchClass, flattest: i8) -> Self {
        // Seven fifths make a semitone.
        Self { fifths: (class.value() as i8 * 7 - flattest).rem_euclid(12) + flattest }
    }

    /// The same sound, respelled as little as brings it within so many accidentals.
    pub(crate) const fn with_at_most(mut self, accidentals: i8) -> Self {
        while self.accidentals().abs() > accidentals {
            self.fifths -= 12 * self.fifths.signum();
        }
        self
    }

    #[inline(always)]
    pub(crate) fn read_letter(cursor: &mut Cursor) -> Parsed<Self> {
        let natural =
            cursor.peek().and_then(|byte| FROM_A.get(usize::from(byte.wrapping_sub(b'A'))));
        let natural = *cursor.require(natural, "a note from A to G")?;
        cursor.advance(1);
        Ok(natural)
    }

    /// Reads a letter and all the accidentals that follow it in one direction, up to `most`.
    #[inline(always)]
    pub(crate) fn read(cursor: &mut Cursor, most: i8) -> Parsed<Self> {
        Self::read_letter(cursor)?.read_accidentals(cursor, most)
    }

    /// Reads a letter in either case.
    #[inline(always)]
    pub(crate) fn read_any_letter(cursor: &mut Cursor) -> Parsed<Self> {
        let Some(small @ b'a'..=b'g') = cursor.peek() else { return Self::read_letter(cursor) };
        cursor.advance(1);
        Ok(FROM_A[usize::from(small - b'a')])
    }

    /// Reads the accidentals after this natural note's name.
    #[inline(always)]
    pub(crate) fn read_accidentals(self, cursor: &mut Cursor, most: i8) -> Parsed<Self> {
        let mut note = self;
        loop {
            let before = *cursor;
            let Some(step) = cursor.accidental() else { return Ok(note) };
            let so_far = note.accidentals();
            if so_far != 0 && step.signum() != so_far.signum() || (so_far + step).abs() > most {
                return before.fail("no further accidental");
            }
            note = note.sharpened(step);
            if step == 0 {
                return Ok(note);
            }
        }
    }

    /// The result must have few enough accidentals.
    #[inline(always)]
    pub(crate) const fn sharpened(self, semitones: i8) -> Self {
        Self { fifths: self.fifths + 7 * semitones }
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&"CDEFGAB"[*self as usize..][..1])
    }
}

impl From<Letter> for Note {
    fn from(letter: Letter) -> Self {
        Self::natural(letter)
    }
}

impl From<Note> for PitchClass {
    fn from(note: Note) -> Self {
        note.pitch_class()
    }
}

impl Add<Interval> for Note {
    type Output = Self;

    fn add(self, interval: Interval) -> Self {
        self.transposed(interval)
    }
}

impl Sub<Interval> for Note {
    type Output = Self;

    fn sub(self, interval: Interval) -> Self {
        self + -interval
    }
}

/// `a - b` is the interval from `b` up to `a`.
impl Sub for Note {
    type Output = Interval;

    fn sub(self, lower: Self) -> Interval {
        Interval::from_fifths(self.fifths - lower.fifths)
    }
}

from_str! {
    /// Parses a capital letter from `A` to `G`, followed by any accidentals. These are written `#`
    /// or `♯` (sharp), `b` or `♭` (flat), `𝄪` (double sharp), `𝄫` (double flat) and `♮` (natural).
    Note, |cursor| Note::read(cursor, Note::MAX_ACCIDENTALS)
}

/// Prints in ASCII, as `F#` or `Bbb`.
impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Notation::English.note(*self).fmt(f)
    }
}

debug_as_display!(Note);

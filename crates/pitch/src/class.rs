//! Arithmetic modulo 12.

use core::fmt;
use core::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use crate::text::{Cursor, Parsed, from_str};

/// One of the twelve notes of the octave, as a number from 0 for C to 11 for B.
///
/// Each step is a *semitone*, the distance from one piano key to the next. A pitch class has no
/// octave and no spelling, so C♯ and D♭ in any octave are both 1.
///
/// A pitch class can also stand for a distance in semitones, so pitch classes can be added and
/// subtracted, modulo 12. Ten and eleven print as `T` and `E`.
///
/// ```
/// use pitch::PitchClass;
///
/// let (one, eleven) = (PitchClass::new(1).unwrap(), PitchClass::new(11).unwrap());
/// assert_eq!((eleven - one).to_string(), "T");
/// assert_eq!((one - eleven).to_string(), "2");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PitchClass(pub(crate) u8);

impl PitchClass {
    /// Returns the pitch class with this number, or `None` if `value` is 12 or more.
    #[inline]
    #[must_use]
    pub const fn new(value: u8) -> Option<Self> {
        if value < 12 { Some(Self(value)) } else { None }
    }

    /// Returns the pitch class that is `semitones` above C, or below C if `semitones` is negative.
    #[inline]
    #[must_use]
    pub const fn wrapping(semitones: i32) -> Self {
        Self(semitones.rem_euclid(12) as u8)
    }

    /// Returns the pitch class of a MIDI note number. To keep the octave too, use
    /// [`Pitch`](crate::Pitch).
    #[inline]
    #[must_use]
    pub const fn from_midi(midi: u8) -> Self {
        Self(midi % 12)
    }

    /// Returns the number of semitones above C, from 0 to 11.
    #[inline]
    #[must_use]
    pub const fn value(self) -> u8 {
        self.0
    }

    /// Returns the distance to `other` in semitones, going up or down, whichever is shorter. The
    /// result is from 0 to 6.
    #[inline]
    #[must_use]
    pub const fn interval_class(self, other: Self) -> u8 {
        let distance = self.0.abs_diff(other.0);
        if distance > 6 { 12 - distance } else { distance }
    }

    /// Reads a number of one or two digits, or `T` or `E`.
    pub(crate) fn read(cursor: &mut Cursor) -> Parsed<Self> {
        match cursor.peek() {
            Some(b'0'..=b'9') => cursor.number(EXPECTED, Self::new),
            _ => Self::read_digit(cursor),
        }
    }

    pub(crate) fn read_digit(cursor: &mut Cursor) -> Parsed<Self> {
        let digit = cursor.peek().map(|byte| byte.to_ascii_uppercase());
        let value =
            cursor.require(DIGITS.bytes().position(|known| Some(known) == digit), EXPECTED)?;
        cursor.advance(1);
        Ok(Self(value as u8))
    }
}

const DIGITS: &str = "0123456789TE";
const EXPECTED: &str = "a pitch class from 0 to 11, T or E";

from_str! {
    /// Parses a number from `0` to `11`, or `T` for ten or `E` for eleven. To parse the name of a
    /// note, such as the note E, use [`Note`](crate::Note).
    PitchClass, PitchClass::read
}

// Neither operator uses `%`, which takes several instructions and vectorises poorly.
impl Add for PitchClass {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let sum = self.0 + other.0;
        Self(sum - if sum < 12 { 0 } else { 12 })
    }
}

impl Sub for PitchClass {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        let borrowed = if self.0 < other.0 { 12 } else { 0 };
        Self(self.0 + borrowed - other.0)
    }
}

impl AddAssign for PitchClass {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for PitchClass {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for PitchClass {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(0) - self
    }
}

impl From<PitchClass> for u8 {
    #[inline]
    fn from(class: PitchClass) -> Self {
        class.0
    }
}

impl fmt::Display for PitchClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&DIGITS[usize::from(self.0)..][..1])
    }
}

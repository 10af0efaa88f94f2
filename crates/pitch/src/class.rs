//! Arithmetic modulo 12.

use core::fmt;
use core::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use crate::text::{Cursor, Parsed, from_str};

/// One of the twelve notes, without octave or spelling. C is 0.
///
/// It also stands for an interval in semitones, so classes add and subtract, modulo 12. Ten and
/// eleven print as `T` and `E`.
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
    /// The class with this number, or `None` from 12 up.
    #[inline]
    #[must_use]
    pub const fn new(value: u8) -> Option<Self> {
        if value < 12 { Some(Self(value)) } else { None }
    }

    /// The class of any number of semitones above C, or below it if negative.
    #[inline]
    #[must_use]
    pub const fn wrapping(semitones: i32) -> Self {
        Self(semitones.rem_euclid(12) as u8)
    }

    /// The class of a MIDI note number. [`Pitch`](crate::Pitch) keeps the octave too.
    #[inline]
    #[must_use]
    pub const fn from_midi(midi: u8) -> Self {
        Self(midi % 12)
    }

    /// The number of semitones above C, from 0 to 11.
    #[inline]
    #[must_use]
    pub const fn value(self) -> u8 {
        self.0
    }

    /// The shorter way round to `other` in semitones, from 0 to 6.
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
    /// Reads `0` to `11`, `T` or `E`. Here `E` is eleven: read a note's name as a [`Note`](crate::Note).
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

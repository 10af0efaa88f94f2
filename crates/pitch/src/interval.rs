//! Intervals with their spelling.

use core::fmt::{self, Write};
use core::ops::Neg;

use crate::PitchClass;
use crate::text::{Cursor, Parsed, debug_as_display, from_str, padded};

/// The distance from one [`Note`](crate::Note) up to another, such as a major third.
///
/// An interval has a *number*, which counts letters, and a *quality*, such as major or minor, which
/// fixes its exact size. It therefore depends on how the notes are spelled. C to F♯ is an augmented
/// fourth and C to G♭ is a diminished fifth, although both are six semitones.
///
/// Octaves are ignored, so a ninth equals a second. Negating an interval gives its *inversion*:
/// going up by `-interval` reaches the same note as going down by `interval`.
///
/// ```
/// use pitch::Interval;
///
/// assert_eq!(-Interval::MAJOR_THIRD, "m6".parse()?);
/// assert_ne!(Interval::AUGMENTED_FOURTH, Interval::DIMINISHED_FIFTH);
/// # Ok::<_, pitch::ParseError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Interval {
    fifths: i8,
}

#[expect(missing_docs, reason = "each is its own name")]
impl Interval {
    pub const UNISON: Self = Self::from_fifths(0);
    pub const MINOR_SECOND: Self = Self::from_fifths(-5);
    pub const MAJOR_SECOND: Self = Self::from_fifths(2);
    pub const MINOR_THIRD: Self = Self::from_fifths(-3);
    pub const MAJOR_THIRD: Self = Self::from_fifths(4);
    pub const PERFECT_FOURTH: Self = Self::from_fifths(-1);
    pub const AUGMENTED_FOURTH: Self = Self::from_fifths(6);
    pub const DIMINISHED_FIFTH: Self = Self::from_fifths(-6);
    pub const PERFECT_FIFTH: Self = Self::from_fifths(1);
    pub const AUGMENTED_FIFTH: Self = Self::from_fifths(8);
    pub const MINOR_SIXTH: Self = Self::from_fifths(-4);
    pub const MAJOR_SIXTH: Self = Self::from_fifths(3);
    pub const MINOR_SEVENTH: Self = Self::from_fifths(-2);
    pub const MAJOR_SEVENTH: Self = Self::from_fifths(5);
}

/// The distance between the flattest note and the sharpest.
const MAX_FIFTHS: u8 = 62;

impl Interval {
    /// Returns the number of letters that the interval spans, counting both ends. It is from 1 to
    /// 7: for example, 3 for the third from C to E.
    #[must_use]
    pub const fn number(self) -> u8 {
        self.fifths.rem_euclid(7) as u8 * 4 % 7 + 1
    }

    /// Returns the size of the interval in semitones, modulo 12.
    #[inline]
    #[must_use]
    pub const fn semitones(self) -> PitchClass {
        // The offset is a multiple of 12 that keeps the sum positive.
        PitchClass(((self.fifths as i32 * 7 + 1200) as u32 % 12) as u8)
    }

    #[inline]
    pub(crate) const fn from_fifths(fifths: i8) -> Self {
        Self { fifths }
    }

    pub(crate) const fn fifths(self) -> i8 {
        self.fifths
    }

    /// Degree `number` of the major scale, from 1 up, raised by some semitones.
    pub(crate) const fn of_degree(number: u8, raised: i8) -> Self {
        Self { fifths: [0, 2, 4, -1, 1, 3, 5][(number as usize - 1) % 7] + 7 * raised }
    }

    /// The semitones by which it exceeds the major or perfect interval with its number.
    pub(crate) const fn alteration(self) -> i8 {
        (self.fifths + 1).div_euclid(7)
    }

    /// Whether the intervals with this number are perfect, rather than major and minor.
    const fn has_perfect_form(number: u8) -> bool {
        Self::of_degree(number, 0).fifths <= 1
    }

    fn read(cursor: &mut Cursor) -> Parsed<Self> {
        let start = *cursor;
        let quality = cursor.take_while(|byte| byte.is_ascii_alphabetic());
        let count = i8::try_from(quality.len()).ok().filter(|count| (1..=9).contains(count));
        let count = start.require(count, "P, M, m, A or d")?;
        let number = cursor.number("a number from 1 to 15", |number| {
            (1..=15).contains(&number).then_some(number)
        })?;
        let is_all = |letter| quality.bytes().all(|byte| byte == letter);
        let raised = match (quality, Self::has_perfect_form(number)) {
            ("P", true) | ("M", false) => 0,
            ("m", false) => -1,
            _ if is_all(b'A') => count,
            (_, is_perfect) if is_all(b'd') => -count - i8::from(!is_perfect),
            (_, true) => return start.fail("P, A or d for that number"),
            (_, false) => return start.fail("M, m, A or d for that number"),
        };
        let interval = Some(Self::of_degree(number, raised));
        start.require(
            interval.filter(|it| it.fifths.unsigned_abs() <= MAX_FIFTHS),
            "an interval between two notes",
        )
    }
}

impl Neg for Interval {
    type Output = Self;

    fn neg(self) -> Self {
        Self { fifths: -self.fifths }
    }
}

from_str! {
    /// Parses a quality followed by a number from 1 to 15, such as `P5` or `m3`.
    ///
    /// The quality is `P` (perfect), `M` (major), `m` (minor), `A` (augmented) or `d` (diminished).
    /// `A` and `d` may be repeated, as in `dd2`.
    Interval, Interval::read
}

/// Prints as `P5`, `M3`, `m7`, `A4` or `dd2`.
impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.number();
        let raised = self.alteration();
        let (letter, count) = match (raised, Self::has_perfect_form(number)) {
            (1.., _) => ('A', raised),
            (0, true) => ('P', 1),
            (0, false) => ('M', 1),
            (-1, false) => ('m', 1),
            (_, is_perfect) => ('d', -raised - i8::from(!is_perfect)),
        };
        padded(f, |text| {
            (0..count).try_for_each(|_| text.write_char(letter))?;
            write!(text, "{number}")
        })
    }
}

debug_as_display!(Interval);

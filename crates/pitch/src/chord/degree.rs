//! The notes of a chord, counted from its root.

use core::fmt::{self, Write};
use core::iter::FusedIterator;

use crate::text::padded;
use crate::{Interval, PitchClassSet};

macro_rules! degrees {
    ($($name:ident = $number:literal, $raised:literal, $doc:literal;)+) => {
        /// A note of a chord, identified by its distance above the chord's root.
        ///
        /// Degrees are numbered by the steps of the major scale that starts on the root. On the
        /// root C, 1 is C, 3 is E and 5 is G. The numbers continue into the next octave, so 9 is D.
        /// A flat lowers a step by a semitone and a sharp raises it, so ♭3 is E♭.
        ///
        /// Degrees are ordered by number, and then from flat to sharp. They print as `b7` or `#11`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Degree {
            $(#[doc = $doc] $name,)+
        }

        const ALL: &[(Degree, u8, i8)] = &[$((Degree::$name, $number, $raised)),+];
    };
}

degrees! {
    Root = 1, 0, "1";
    FlatSecond = 2, -1, "♭2";
    Second = 2, 0, "2";
    SharpSecond = 2, 1, "♯2";
    MinorThird = 3, -1, "♭3";
    MajorThird = 3, 0, "3";
    Fourth = 4, 0, "4";
    SharpFourth = 4, 1, "♯4";
    FlatFifth = 5, -1, "♭5";
    Fifth = 5, 0, "5";
    SharpFifth = 5, 1, "♯5";
    FlatSixth = 6, -1, "♭6";
    Sixth = 6, 0, "6";
    DiminishedSeventh = 7, -2, "♭♭7";
    MinorSeventh = 7, -1, "♭7";
    MajorSeventh = 7, 0, "7";
    FlatNinth = 9, -1, "♭9";
    Ninth = 9, 0, "9";
    SharpNinth = 9, 1, "♯9";
    Eleventh = 11, 0, "11";
    SharpEleventh = 11, 1, "♯11";
    FlatThirteenth = 13, -1, "♭13";
    Thirteenth = 13, 0, "13";
}

impl Degree {
    /// Returns the degree for step `number`, raised by `alteration` semitones or lowered if that is
    /// negative. Returns `None` if no variant of this enum matches.
    #[inline]
    #[must_use]
    pub const fn new(number: u8, alteration: i8) -> Option<Self> {
        const BY_NUMBER: [[Option<Degree>; 4]; 14] = {
            let (mut table, mut rest) = ([[None; 4]; 14], ALL);
            while let [(degree, number, alteration), later @ ..] = rest {
                table[*number as usize][(*alteration + 2) as usize] = Some(*degree);
                rest = later;
            }
            table
        };
        match (number, alteration) {
            (..=13, -2..=1) => BY_NUMBER[number as usize][(alteration + 2) as usize],
            _ => None,
        }
    }

    /// Returns the number of the step, from 1 to 13. For example, it is 7 for ♭7.
    #[inline]
    #[must_use]
    pub const fn number(self) -> u8 {
        ALL[self as usize].1
    }

    /// Returns the number of semitones by which the step is raised. For example, it is 1 for ♯5 and
    /// -1 for ♭7.
    #[must_use]
    pub const fn alteration(self) -> i8 {
        ALL[self as usize].2
    }

    /// Returns the interval from the root up to this degree.
    #[must_use]
    pub const fn interval(self) -> Interval {
        Interval::of_degree(self.number(), self.alteration())
    }
}

impl fmt::Display for Degree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = ["bb", "b", "", "#"][(self.alteration() + 2) as usize];
        padded(f, |text| write!(text, "{sign}{}", self.number()))
    }
}

/// A set of degrees.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Degrees(u32);

impl Degrees {
    pub(crate) const NONE: Self = Self(0);

    #[inline(always)]
    pub(crate) const fn of(mut degrees: &[Degree]) -> Self {
        let mut set = Self::NONE;
        while let [degree, rest @ ..] = degrees {
            (set, degrees) = (set.with(*degree), rest);
        }
        set
    }

    /// The degrees with this number, however altered. It must be at most 13.
    #[inline(always)]
    pub(crate) const fn numbered(number: u8) -> Self {
        const BY_NUMBER: [Degrees; 14] = {
            let (mut table, mut rest) = ([Degrees::NONE; 14], ALL);
            while let [(degree, number, _), later @ ..] = rest {
                table[*number as usize] = table[*number as usize].with(*degree);
                rest = later;
            }
            table
        };
        BY_NUMBER[number as usize]
    }

    #[inline(always)]
    pub(crate) const fn has(self, degree: Degree) -> bool {
        self.0 >> degree as u32 & 1 == 1
    }

    #[inline(always)]
    pub(crate) const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub(crate) const fn has_number(self, number: u8) -> bool {
        self.meets(Self::numbered(number))
    }

    #[inline(always)]
    pub(crate) const fn with(self, degree: Degree) -> Self {
        Self(self.0 | 1 << degree as u32)
    }

    #[inline(always)]
    pub(crate) const fn without(self, degree: Degree) -> Self {
        Self(self.0 & !(1 << degree as u32))
    }

    #[inline(always)]
    pub(crate) const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub(crate) const fn difference(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn iter(self) -> impl DoubleEndedIterator<Item = Degree> + FusedIterator + Clone {
        ALL.iter().map(|&(degree, ..)| degree).filter(move |&degree| self.has(degree))
    }

    /// The classes that these degrees have above C.
    #[inline]
    pub(crate) const fn above_c(self) -> PitchClassSet {
        /// For each byte of the mask, the classes of each of its values.
        static BY_BYTE: [[PitchClassSet; 256]; 3] = {
            let (mut tables, mut index) = ([[PitchClassSet::EMPTY; 256]; 3], 0);
            while index < ALL.len() {
                let (table, bit, mut lower) = (&mut tables[index / 8], 1 << (index % 8), 0);
                while lower < bit {
                    table[bit + lower] = table[lower].with(ALL[index].0.interval().semitones());
                    lower += 1;
                }
                index += 1;
            }
            tables
        };
        let [low, middle, high, _] = self.0.to_le_bytes();
        BY_BYTE[0][low as usize].union(BY_BYTE[1][middle as usize]).union(BY_BYTE[2][high as usize])
    }
}

impl FromIterator<Degree> for Degrees {
    fn from_iter<I: IntoIterator<Item = Degree>>(degrees: I) -> Self {
        degrees.into_iter().fold(Self::NONE, Self::with)
    }
}

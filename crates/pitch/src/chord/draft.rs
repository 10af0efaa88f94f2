//! What the parts of a symbol mean together. Every convention in the README's table is applied here.

use super::Degree::{self, *};
use super::Degrees;

/// The triad that a symbol starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Triad {
    Major,
    Minor,
    Diminished,
    HalfDiminished,
}

/// The parts of a symbol that have been read so far.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) triad: Option<Triad>,
    /// The main number, as in `C6` or `Cm11`, or else 0.
    pub(super) number: u8,
    pub(super) seventh_is_major: bool,
    pub(super) suspended: Degrees,
    /// Each of these takes the place of the degree with its number.
    altered: Degrees,
    displaced: Degrees,
    pub(super) omitted: Degrees,
    pub(super) added: Degrees,
}

pub(super) const ALTERED_DOMINANT: Degrees =
    Degrees::of(&[FlatFifth, SharpFifth, FlatNinth, SharpNinth]);

impl Draft {
    /// Fails if the degree is there already.
    #[inline(always)]
    pub(super) fn alter(&mut self, degree: Degree) -> bool {
        self.displaced = self.displaced.union(Degrees::numbered(degree.number()));
        insert(&mut self.altered, degree)
    }

    /// The degree that a plain 7 stands for.
    #[inline(always)]
    pub(super) fn seventh(&self) -> Degree {
        match self.triad {
            _ if self.seventh_is_major => MajorSeventh,
            Some(Triad::Diminished) => DiminishedSeventh,
            _ => MinorSeventh,
        }
    }

    #[inline(always)]
    pub(super) fn finish(&self) -> Degrees {
        let mut degrees = match self.triad {
            None | Some(Triad::Major) => Degrees::of(&[Root, MajorThird, Fifth]),
            Some(Triad::Minor) => Degrees::of(&[Root, MinorThird, Fifth]),
            Some(Triad::Diminished) => Degrees::of(&[Root, MinorThird, FlatFifth]),
            Some(Triad::HalfDiminished) => {
                Degrees::of(&[Root, MinorThird, FlatFifth, MinorSeventh])
            }
        };
        let is_minor = degrees.has(MinorThird);
        if self.number >= 7 {
            degrees = degrees.with(self.seventh());
        }
        let is_dominant = !is_minor && degrees.has(MinorSeventh);
        degrees = match self.number {
            2 => degrees.with(Ninth),
            4 => degrees.difference(Degrees::numbered(3)).with(Fourth),
            5 => degrees.without(MajorThird),
            6 => degrees.with(Sixth),
            9 => degrees.with(Ninth),
            11 if is_dominant => degrees.without(MajorThird).with(Ninth).with(Eleventh),
            11 => degrees.with(Ninth).with(Eleventh),
            13 if is_minor => degrees.with(Ninth).with(Eleventh).with(Thirteenth),
            13 => degrees.with(Ninth).with(Thirteenth),
            _ => degrees,
        };
        if self.suspended != Degrees::NONE {
            degrees = degrees.difference(Degrees::numbered(3)).union(self.suspended);
        }
        if is_dominant && self.altered.has(FlatThirteenth) && !self.altered.has_number(9) {
            degrees = degrees.without(Fifth);
        }
        degrees
            .difference(self.displaced)
            .union(self.altered)
            .difference(self.omitted)
            .union(self.added)
    }
}

/// Fails if the degree is there already.
#[inline(always)]
pub(super) fn insert(set: &mut Degrees, degree: Degree) -> bool {
    !core::mem::replace(set, set.with(degree)).has(degree)
}

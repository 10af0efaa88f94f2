//! Sets up to transposition and inversion.

use core::fmt::{self, Write};
use core::iter::FusedIterator;

use super::PitchClassSet;
use super::forms::SYMMETRIES;
use super::forte::{CLASS_COUNT, CLASSES, FIRST_OF_SIZE, MEMBERS, PARTNERS};
use crate::text::{Cursor, Parsed, debug_as_display, from_str, padded};

/// A family of [`PitchClassSet`]s that are [transpositions](PitchClassSet::transposed) or
/// [inversions](PitchClassSet::inverted) of one another.
///
/// The sets in the family are its *members*. For example, the 12 major and 12 minor triads are the
/// members of one set class.
///
/// A set class has a name from Allen Forte's catalogue, such as `3-11`. The first number is the
/// *cardinality*, which is the number of notes in each member. The second is the *ordinal*, which
/// is the class's position among those of that size. There are 224 set classes, including `0-1` for
/// the empty set and `12-1` for the full one. They are ordered by cardinality and then by ordinal.
///
/// ```
/// use pitch::{PitchClassSet, SetClass};
///
/// let triads = "047".parse::<PitchClassSet>()?.set_class();
/// assert_eq!((triads.to_string(), triads.members().count()), ("3-11".into(), 24));
/// assert_eq!("4-15".parse::<SetClass>()?.z_partner(), Some("4-Z29".parse()?));
/// # Ok::<_, pitch::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SetClass(u8);

impl SetClass {
    /// Returns the set class whose name has these two numbers, or `None` if there is no such class.
    #[must_use]
    pub const fn new(cardinality: u8, ordinal: u8) -> Option<Self> {
        let size = cardinality as usize;
        if size > 12 || ordinal == 0 || ordinal > FIRST_OF_SIZE[size + 1] - FIRST_OF_SIZE[size] {
            return None;
        }
        Some(Self(FIRST_OF_SIZE[size] + (ordinal - 1)))
    }

    /// Returns an iterator over all 224 set classes, in order.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + FusedIterator + Clone
    {
        (0..CLASS_COUNT as u8).map(Self)
    }

    /// Returns the number of notes in each member. This is the 3 in the name `3-11`.
    #[must_use]
    pub const fn cardinality(self) -> u8 {
        self.member().len() as u8
    }

    /// Returns the position among the classes of the same size, counting from 1. This is the 11 in
    /// the name `3-11`.
    #[must_use]
    pub const fn ordinal(self) -> u8 {
        self.0 - FIRST_OF_SIZE[self.member().len()] + 1
    }

    /// Returns the [prime form](PitchClassSet::prime_form) that all members share, by Rahn's rule.
    #[must_use]
    pub const fn prime_form(self) -> PitchClassSet {
        self.member().prime_form()
    }

    /// Returns the prime form that all members share, by
    /// [Forte's rule](PitchClassSet::prime_form_forte).
    #[must_use]
    pub const fn prime_form_forte(self) -> PitchClassSet {
        self.member().prime_form_forte()
    }

    /// Returns the [interval vector](PitchClassSet::interval_vector) that all members share.
    #[must_use]
    pub const fn interval_vector(self) -> [u8; 6] {
        self.member().interval_vector()
    }

    /// Returns the set class that contains the [complement](PitchClassSet::complement) of each
    /// member.
    #[must_use]
    pub const fn complement(self) -> Self {
        self.member().complement().set_class()
    }

    /// Returns the other set class with the same size and interval vector, if there is one. Two
    /// such classes are called *Z-related*, and have a `Z` in their names.
    #[must_use]
    pub const fn z_partner(self) -> Option<Self> {
        let partner = PARTNERS[self.0 as usize];
        if partner == self.0 { None } else { Some(Self(partner)) }
    }

    /// Returns an iterator over the members, without repeats. The prime form comes first, then its
    /// transpositions, and then any inversions that differ from those.
    pub fn members(self) -> impl DoubleEndedIterator<Item = PitchClassSet> + FusedIterator + Clone {
        let prime = self.prime_form();
        let is_new = move |&symmetry: &u8| {
            (0..symmetry).all(|earlier| prime.under(earlier) != prime.under(symmetry))
        };
        (0..SYMMETRIES).filter(is_new).map(move |symmetry| prime.under(symmetry))
    }

    #[inline]
    pub(super) const fn of(set: PitchClassSet) -> Self {
        Self(CLASSES[set.index()])
    }

    const fn member(self) -> PitchClassSet {
        MEMBERS[self.0 as usize]
    }

    fn read(cursor: &mut Cursor) -> Parsed<Self> {
        let cardinality =
            cursor.number("a size from 0 to 12", |size| (size <= 12).then_some(size))?;
        if !cursor.eat_any(&["-", "–"]) {
            return cursor.fail("a hyphen");
        }
        let at_z = *cursor;
        let has_z = cursor.eat_word("z");
        let class = cursor.number("the number of a class of that size", |ordinal| {
            Self::new(cardinality, ordinal)
        })?;
        if has_z && class.z_partner().is_none() {
            return at_z.fail("no Z for a class that has no partner");
        }
        Ok(class)
    }
}

from_str! {
    /// Parses a name such as `4-Z15`. The `Z` may be left out.
    SetClass, SetClass::read
}

impl fmt::Display for SetClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let z = if self.z_partner().is_some() { "Z" } else { "" };
        padded(f, |text| write!(text, "{}-{z}{}", self.cardinality(), self.ordinal()))
    }
}

debug_as_display!(SetClass);

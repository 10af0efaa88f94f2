//! A set of pitch classes in twelve bits.

mod forms;
mod forte;
mod iter;
mod notation;
mod set_class;
mod theory;

use core::iter::FusedIterator;
use core::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

pub use iter::{AllSets, PitchClasses};
pub use set_class::SetClass;

use crate::PitchClass;

/// A set of [pitch classes](PitchClass), such as the notes of a chord or a scale without their
/// octaves or order.
///
/// You can combine sets with `|`, `&`, `^`, `-` and `!`. In a `const`, use the equivalent methods,
/// such as [`union`](Self::union). Sets are ordered by their [`bits`](Self::bits).
///
/// ```
/// use pitch::PitchClassSet;
///
/// let c_major = PitchClassSet::from_bits(0b0000_1001_0001).unwrap();
/// let a_minor = PitchClassSet::from_bits(0b0010_0001_0001).unwrap();
/// assert_eq!((c_major & a_minor).to_string(), "{0,4}");
/// assert_eq!(c_major.prime_form(), a_minor.prime_form());
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PitchClassSet(pub(crate) u16);

impl PitchClassSet {
    /// The set with no members.
    pub const EMPTY: Self = Self(0);

    /// The set of all twelve pitch classes.
    pub const CHROMATIC: Self = Self(0xFFF);

    /// Creates a set from a mask in which bit `i` stands for pitch class `i`. Returns `None` if any
    /// bit above the lowest twelve is set.
    #[inline]
    #[must_use]
    pub const fn from_bits(bits: u16) -> Option<Self> {
        if bits <= Self::CHROMATIC.0 { Some(Self(bits)) } else { None }
    }

    /// Creates a set of the given pitch classes. Unlike `from_iter`, it can be used in a `const`.
    #[must_use]
    pub const fn of(mut classes: &[PitchClass]) -> Self {
        let mut set = Self::EMPTY;
        while let [class, rest @ ..] = classes {
            (set, classes) = (set.with(*class), rest);
        }
        set
    }

    /// Returns the set as a mask in which bit `i` stands for pitch class `i`. It is below 4,096.
    #[inline]
    #[must_use]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Returns an iterator over all 4,096 sets, in ascending order.
    #[inline]
    pub const fn all() -> AllSets {
        AllSets(0..Self::CHROMATIC.0 + 1)
    }

    /// Returns an iterator over the members, in ascending order.
    #[inline]
    pub const fn iter(self) -> PitchClasses {
        PitchClasses::starting_at(PitchClass(0), self)
    }

    /// Returns the number of members.
    #[inline]
    #[must_use]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Returns `true` if there are no members.
    #[inline]
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Returns `true` if `class` is a member.
    #[inline]
    #[must_use]
    pub const fn contains(self, class: PitchClass) -> bool {
        self.0 >> class.0 & 1 == 1
    }

    /// Returns `true` if every member of this set is also in `other`.
    #[inline]
    #[must_use]
    pub const fn is_subset(self, other: Self) -> bool {
        self.difference(other).is_empty()
    }

    /// Returns `true` if every member of `other` is also in this set.
    #[inline]
    #[must_use]
    pub const fn is_superset(self, other: Self) -> bool {
        other.is_subset(self)
    }

    /// Returns `true` if the sets have no member in common.
    #[inline]
    #[must_use]
    pub const fn is_disjoint(self, other: Self) -> bool {
        self.intersection(other).is_empty()
    }

    /// Returns an iterator over all subsets in ascending order, from the empty set to this one.
    pub fn subsets(self) -> impl FusedIterator<Item = Self> + Clone {
        // Subtracting the mask counts up by one, with the carry passing through the gaps.
        let next = move |subset: &Self| {
            (*subset != self).then_some(Self(subset.0.wrapping_sub(self.0) & self.0))
        };
        core::iter::successors(Some(Self::EMPTY), next)
    }

    /// Returns this set with `class` added.
    #[inline]
    #[must_use]
    pub const fn with(self, class: PitchClass) -> Self {
        Self(self.0 | 1 << class.0)
    }

    /// Returns this set with `class` removed.
    #[inline]
    #[must_use]
    pub const fn without(self, class: PitchClass) -> Self {
        Self(self.0 & !(1 << class.0))
    }

    /// Returns the pitch classes that are in either set. You can also write `a | b`.
    #[inline]
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Returns the pitch classes that are in both sets. You can also write `a & b`.
    #[inline]
    #[must_use]
    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Returns the pitch classes that are in this set but not in `other`. You can also write
    /// `a - b`.
    #[inline]
    #[must_use]
    pub const fn difference(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Returns the pitch classes that are in exactly one of the sets. You can also write `a ^ b`.
    #[inline]
    #[must_use]
    pub const fn symmetric_difference(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    /// Returns the pitch classes that are not in this set. You can also write `!set`.
    #[inline]
    #[must_use]
    pub const fn complement(self) -> Self {
        Self::CHROMATIC.difference(self)
    }
}

impl From<PitchClass> for PitchClassSet {
    #[inline]
    fn from(class: PitchClass) -> Self {
        Self::EMPTY.with(class)
    }
}

impl FromIterator<PitchClass> for PitchClassSet {
    fn from_iter<I: IntoIterator<Item = PitchClass>>(classes: I) -> Self {
        classes.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<const N: usize> From<[PitchClass; N]> for PitchClassSet {
    fn from(classes: [PitchClass; N]) -> Self {
        Self::of(&classes)
    }
}

impl Extend<PitchClass> for PitchClassSet {
    fn extend<I: IntoIterator<Item = PitchClass>>(&mut self, classes: I) {
        *self |= Self::from_iter(classes);
    }
}

impl IntoIterator for PitchClassSet {
    type Item = PitchClass;
    type IntoIter = PitchClasses;

    #[inline]
    fn into_iter(self) -> PitchClasses {
        self.iter()
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident, $assigning:ident::$assign:ident => $meaning:ident;)+) => {$(
        impl $assigning for PitchClassSet {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$meaning(other);
            }
        }

        impl $operator for PitchClassSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                self.$meaning(other)
            }
        }
    )+};
}

operators! {
    BitOr::bitor, BitOrAssign::bitor_assign => union;
    BitAnd::bitand, BitAndAssign::bitand_assign => intersection;
    BitXor::bitxor, BitXorAssign::bitxor_assign => symmetric_difference;
    Sub::sub, SubAssign::sub_assign => difference;
}

impl Not for PitchClassSet {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.complement()
    }
}

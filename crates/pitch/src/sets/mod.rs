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

/// A set of pitch classes: a chord or a scale, without octaves or order.
///
/// Sets combine with `|`, `&`, `^`, `-` and `!`, or in a `const` with the methods of the same
/// meaning. They are ordered by their [`bits`](Self::bits).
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

    /// The set of all twelve classes.
    pub const CHROMATIC: Self = Self(0xFFF);

    /// The set that holds class `i` where bit `i` is set, or `None` if a bit from 12 up is.
    #[inline]
    #[must_use]
    pub const fn from_bits(bits: u16) -> Option<Self> {
        if bits <= Self::CHROMATIC.0 { Some(Self(bits)) } else { None }
    }

    /// The set of these `classes`. This is `from_iter`, for a `const`.
    #[must_use]
    pub const fn of(mut classes: &[PitchClass]) -> Self {
        let mut set = Self::EMPTY;
        while let [class, rest @ ..] = classes {
            (set, classes) = (set.with(*class), rest);
        }
        set
    }

    /// The mask in which bit `i` stands for class `i`. It is below 4,096.
    #[inline]
    #[must_use]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// All 4,096 sets, in ascending order.
    #[inline]
    pub const fn all() -> AllSets {
        AllSets(0..Self::CHROMATIC.0 + 1)
    }

    /// The members, in ascending order.
    #[inline]
    pub const fn iter(self) -> PitchClasses {
        PitchClasses::starting_at(PitchClass(0), self)
    }

    /// The number of members.
    #[inline]
    #[must_use]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are no members.
    #[inline]
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `class` is a member.
    #[inline]
    #[must_use]
    pub const fn contains(self, class: PitchClass) -> bool {
        self.0 >> class.0 & 1 == 1
    }

    /// Whether every member is also in `other`.
    #[inline]
    #[must_use]
    pub const fn is_subset(self, other: Self) -> bool {
        self.difference(other).is_empty()
    }

    /// Whether every member of `other` is also in this set.
    #[inline]
    #[must_use]
    pub const fn is_superset(self, other: Self) -> bool {
        other.is_subset(self)
    }

    /// Whether the sets have no member in common.
    #[inline]
    #[must_use]
    pub const fn is_disjoint(self, other: Self) -> bool {
        self.intersection(other).is_empty()
    }

    /// All subsets in ascending order, from the empty one to this set itself.
    pub fn subsets(self) -> impl FusedIterator<Item = Self> + Clone {
        // Subtracting the mask counts up by one, with the carry passing through the gaps.
        let next = move |subset: &Self| {
            (*subset != self).then_some(Self(subset.0.wrapping_sub(self.0) & self.0))
        };
        core::iter::successors(Some(Self::EMPTY), next)
    }

    /// This set and `class`.
    #[inline]
    #[must_use]
    pub const fn with(self, class: PitchClass) -> Self {
        Self(self.0 | 1 << class.0)
    }

    /// This set less `class`.
    #[inline]
    #[must_use]
    pub const fn without(self, class: PitchClass) -> Self {
        Self(self.0 & !(1 << class.0))
    }

    /// The classes in either set.
    #[inline]
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The classes in both sets.
    #[inline]
    #[must_use]
    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The classes in this set and not in `other`.
    #[inline]
    #[must_use]
    pub const fn difference(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The classes in exactly one of the sets.
    #[inline]
    #[must_use]
    pub const fn symmetric_difference(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    /// The classes that are not members.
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

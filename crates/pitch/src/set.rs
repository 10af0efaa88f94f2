//! A set of pitch classes in twelve bits.

use core::fmt;
use core::ops::{BitAnd, BitOr, BitXor, Not, Sub};

use crate::{AllSets, PitchClass, PitchClasses, prime_form};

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
        PitchClasses(self)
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

    /// Every member raised by `interval`: the operation written T<sub>n</sub>.
    #[inline]
    #[must_use]
    pub const fn transposed(self, interval: PitchClass) -> Self {
        Self((self.0 << interval.0 | self.0 >> (12 - interval.0)) & Self::CHROMATIC.0)
    }

    /// Every member mirrored about C: the operation written I.
    #[inline]
    #[must_use]
    pub const fn inverted(self) -> Self {
        // Reversing twelve bits maps class i to 11 - i, one short of -i.
        Self(self.0.reverse_bits() >> 4).transposed(PitchClass(1))
    }

    /// How many pairs of members lie 1, 2, 3, 4, 5 and 6 semitones apart.
    #[inline]
    #[must_use]
    pub const fn interval_vector(self) -> [u8; 6] {
        let mut vector = [0; 6];
        let mut at = 0;
        while at < 6 {
            vector[at] = self.intersection(self.transposed(PitchClass(at as u8 + 1))).len() as u8;
            at += 1;
        }
        // A tritone is found from both of its ends.
        vector[5] /= 2;
        vector
    }

    /// The most compact transposition or inversion, after Rahn: ties are broken from the top down.
    #[inline]
    #[must_use]
    pub const fn prime_form(self) -> Self {
        prime_form::rahn(self)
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

impl IntoIterator for PitchClassSet {
    type Item = PitchClass;
    type IntoIter = PitchClasses;

    #[inline]
    fn into_iter(self) -> PitchClasses {
        self.iter()
    }
}

macro_rules! operators {
    ($($operator:ident :: $method:ident => $meaning:ident),+) => {$(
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
    BitOr::bitor => union,
    BitAnd::bitand => intersection,
    BitXor::bitxor => symmetric_difference,
    Sub::sub => difference
}

impl Not for PitchClassSet {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.complement()
    }
}

/// Prints as `{0,4,7,T}`.
impl fmt::Display for PitchClassSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Padding needs the whole text at once.
        let mut text = [b','; "{0,1,2,3,4,5,6,7,8,9,T,E}".len()];
        for (slot, class) in text[1..].iter_mut().step_by(2).zip(*self) {
            *slot = class.digit().as_bytes()[0];
        }
        let last = (2 * self.len()).max(1);
        (text[0], text[last]) = (b'{', b'}');
        f.pad(str::from_utf8(&text[..=last]).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for PitchClassSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

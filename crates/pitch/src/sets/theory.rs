//! What music theory does with a set, beyond the algebra of any set.

use core::iter::FusedIterator;

use super::forms::{FORTE_PRIMES, Packing, RAHN_PRIMES};
use super::{PitchClassSet, PitchClasses, SetClass};
use crate::PitchClass;

impl PitchClassSet {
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
        RAHN_PRIMES[self.index()]
    }

    /// [`prime_form`](Self::prime_form) after Forte: ties are broken from the bottom up. The two differ
    /// in the classes 5-20, 6-Z29, 6-31, 7-Z18, 7-20 and 8-26.
    #[inline]
    #[must_use]
    pub const fn prime_form_forte(self) -> Self {
        FORTE_PRIMES[self.index()]
    }

    /// The members in the rotation that spans least, after Rahn. Of equal ones, it starts lowest.
    ///
    /// ```
    /// let g7: pitch::PitchClassSet = "257E".parse()?;
    /// assert!(g7.normal_order().map(u8::from).eq([11, 2, 5, 7]));
    /// # Ok::<_, pitch::ParseError>(())
    /// ```
    pub const fn normal_order(self) -> PitchClasses {
        PitchClasses::starting_at(Packing::Rahn.first_note(self), self)
    }

    /// [`normal_order`](Self::normal_order) after Forte.
    pub const fn normal_order_forte(self) -> PitchClasses {
        PitchClasses::starting_at(Packing::Forte.first_note(self), self)
    }

    /// The class of all its transpositions and inversions.
    #[inline]
    #[must_use]
    pub const fn set_class(self) -> SetClass {
        SetClass::of(self)
    }

    /// The set as heard from `tonic`: transposed so that `tonic` becomes C.
    #[inline]
    #[must_use]
    pub const fn mode(self, tonic: PitchClass) -> Self {
        Self((self.0 >> tonic.0 | self.0 << (12 - tonic.0)) & Self::CHROMATIC.0)
    }

    /// The [`mode`](Self::mode) on each member in turn. A symmetric set repeats some.
    ///
    /// ```
    /// let major: pitch::PitchClassSet = "024579E".parse()?;
    /// assert_eq!(major.modes().nth(1), Some("023579T".parse()?)); // Dorian
    /// # Ok::<_, pitch::ParseError>(())
    /// ```
    pub fn modes(
        self,
    ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + FusedIterator + Clone {
        self.iter().map(move |tonic| self.mode(tonic))
    }
}

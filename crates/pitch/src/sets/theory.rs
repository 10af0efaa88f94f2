//! What music theory does with a set, beyond the algebra of any set.

use core::iter::FusedIterator;

use super::forms::{FORTE_PRIMES, Packing, RAHN_PRIMES};
use super::{PitchClassSet, PitchClasses, SetClass};
use crate::PitchClass;

impl PitchClassSet {
    /// Returns the set with every member raised by `interval` semitones, modulo 12. Set theory
    /// writes this operation as T<sub>n</sub>.
    #[inline]
    #[must_use]
    pub const fn transposed(self, interval: PitchClass) -> Self {
        Self((self.0 << interval.0 | self.0 >> (12 - interval.0)) & Self::CHROMATIC.0)
    }

    /// Returns the set mirrored about C, so that each member `n` becomes `12 - n`, modulo 12. Set
    /// theory calls this *inversion*, and writes it as I.
    #[inline]
    #[must_use]
    pub const fn inverted(self) -> Self {
        // Reversing twelve bits maps class i to 11 - i, one short of -i.
        Self(self.0.reverse_bits() >> 4).transposed(PitchClass(1))
    }

    /// Counts the pairs of members that are 1, 2, 3, 4, 5 and 6 semitones apart. Each distance is
    /// measured the [shorter way](PitchClass::interval_class) round the octave.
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

    /// Returns the *prime form*, which is the most compact of the set's transpositions and
    /// inversions, starting at 0. Two sets have the same prime form exactly when they are in the
    /// same [`SetClass`].
    ///
    /// This follows John Rahn's rule. It chooses the form whose highest member is lowest, and
    /// breaks ties by the second highest member, then the third highest, and so on.
    #[inline]
    #[must_use]
    pub const fn prime_form(self) -> Self {
        RAHN_PRIMES[self.index()]
    }

    /// Returns the [prime form](Self::prime_form) by Allen Forte's rule, which breaks ties by the
    /// second lowest member, then the third lowest, and so on.
    ///
    /// The two rules differ only for the set classes 5-20, 6-Z29, 6-31, 7-Z18, 7-20 and 8-26.
    #[inline]
    #[must_use]
    pub const fn prime_form_forte(self) -> Self {
        FORTE_PRIMES[self.index()]
    }

    /// Returns an iterator over the members in *normal order*. That order goes upwards, wrapping
    /// from 11 to 0, and starts at the member that makes the distance from first to last smallest.
    ///
    /// Ties are broken by Rahn's rule, as in [`prime_form`](Self::prime_form). If several orders
    /// still tie, the one that starts at the lowest pitch class is chosen.
    ///
    /// ```
    /// let g7: pitch::PitchClassSet = "257E".parse()?;
    /// assert!(g7.normal_order().map(u8::from).eq([11, 2, 5, 7]));
    /// # Ok::<_, pitch::ParseError>(())
    /// ```
    pub const fn normal_order(self) -> PitchClasses {
        PitchClasses::starting_at(Packing::Rahn.first_note(self), self)
    }

    /// Returns an iterator over the members in [normal order](Self::normal_order), with ties broken
    /// by [Forte's rule](Self::prime_form_forte).
    pub const fn normal_order_forte(self) -> PitchClasses {
        PitchClasses::starting_at(Packing::Forte.first_note(self), self)
    }

    /// Returns the set class, which is the family of all transpositions and inversions of this set.
    #[inline]
    #[must_use]
    pub const fn set_class(self) -> SetClass {
        SetClass::of(self)
    }

    /// Returns the set transposed so that `tonic` becomes 0, which is C. If the set is a scale, the
    /// result is its *mode* on `tonic`: the same notes, measured from that starting note.
    #[inline]
    #[must_use]
    pub const fn mode(self, tonic: PitchClass) -> Self {
        Self((self.0 >> tonic.0 | self.0 << (12 - tonic.0)) & Self::CHROMATIC.0)
    }

    /// Returns an iterator over the [`mode`](Self::mode) on each member, from the lowest member up.
    /// If a transposition maps the set onto itself, some modes appear more than once.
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

//! Normal orders and prime forms. The compiler works out the tables.

use super::PitchClassSet;
use crate::PitchClass;

/// How to choose among rotations of a set that span the same distance.
#[derive(Clone, Copy)]
pub(super) enum Packing {
    /// The lowest note before the last, and so on down.
    Rahn,
    /// The lowest second note, and so on up.
    Forte,
}

impl Packing {
    /// Lower for a set that is packed better. It must hold C.
    const fn looseness(self, set: PitchClassSet) -> u32 {
        match self {
            Self::Rahn => set.0 as u32,
            Self::Forte => set.0.ilog2() << 16 | !set.0.reverse_bits() as u32,
        }
    }

    /// The member that starts the best rotation, the lowest of any that tie, or C if there is none.
    pub(super) const fn first_note(self, set: PitchClassSet) -> PitchClass {
        let (mut best, mut least, mut value) = (PitchClass(0), u32::MAX, 0);
        while let Some(class) = PitchClass::new(value) {
            if set.contains(class) && self.looseness(set.mode(class)) < least {
                (best, least) = (class, self.looseness(set.mode(class)));
            }
            value += 1;
        }
        best
    }

    pub(super) const fn prime_form(self, set: PitchClassSet) -> PitchClassSet {
        let upright = set.mode(self.first_note(set));
        let inverted = set.inverted().mode(self.first_note(set.inverted()));
        if set.is_empty() || self.looseness(upright) <= self.looseness(inverted) {
            upright
        } else {
            inverted
        }
    }
}

pub(super) static RAHN_PRIMES: [PitchClassSet; 4096] = primes(Packing::Rahn);
pub(super) static FORTE_PRIMES: [PitchClassSet; 4096] = primes(Packing::Forte);

const fn primes(packing: Packing) -> [PitchClassSet; 4096] {
    let mut table = [PitchClassSet::EMPTY; 4096];
    let mut bits = 1;
    while bits < 4096 {
        // Filling in a whole class at once keeps the compiler's work short.
        if table[bits as usize].is_empty() {
            let (prime, mut symmetry) = (packing.prime_form(PitchClassSet(bits)), 0);
            while symmetry < SYMMETRIES {
                table[prime.under(symmetry).index()] = prime;
                symmetry += 1;
            }
        }
        bits += 1;
    }
    table
}

/// Twelve transpositions, each with and without inversion.
pub(super) const SYMMETRIES: u8 = 24;

impl PitchClassSet {
    /// The transpositions come first.
    pub(super) const fn under(self, symmetry: u8) -> Self {
        if symmetry < 12 { self } else { self.inverted() }.transposed(PitchClass(symmetry % 12))
    }

    /// The set's place in a table. The remainder changes nothing, but spares a bounds check.
    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize % 4096
    }
}

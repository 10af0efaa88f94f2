//! The table of prime forms, which the compiler computes.

use crate::{PitchClass, PitchClassSet};

static RAHN: [PitchClassSet; 4096] = {
    let mut table = [PitchClassSet::EMPTY; 4096];
    // Rahn's form is the one with the lowest mask. Walking upwards therefore meets it before any
    // other set of its class, and can fill in the whole class from there.
    let mut bits = 1;
    while bits < 4096 {
        let prime = PitchClassSet(bits);
        if table[bits as usize].is_empty() {
            let mut step = 0;
            while step < 12 {
                let member = prime.transposed(PitchClass(step));
                table[member.0 as usize] = prime;
                table[member.inverted().0 as usize] = prime;
                step += 1;
            }
        }
        bits += 1;
    }
    table
};

#[inline]
pub(crate) const fn rahn(set: PitchClassSet) -> PitchClassSet {
    // The remainder changes nothing, but spares a bounds check.
    RAHN[set.0 as usize % 4096]
}

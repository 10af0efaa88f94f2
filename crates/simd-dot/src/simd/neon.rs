//! NEON. The compiler widens and multiplies bytes well here, so they keep the plain loop.

use bytemuck::cast;
use pulp::aarch64::Neon;
use pulp::u32x4;

use super::InstructionSet;

impl InstructionSet for Neon {
    #[inline(always)]
    fn lower(self, register: u32x4, half: usize) -> u32x4 {
        let words = cast(register);
        cast(match half {
            2 => self.neon.vextq_u32::<2>(words, words),
            _ => self.neon.vextq_u32::<1>(words, words),
        })
    }
}

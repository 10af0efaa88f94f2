//! Maps the bits of a number, one to one, onto a signed integer that goes in the same order.

use core::ops::{BitAnd, BitOr, BitXor, Not, Shr, Sub};

use bytemuck::Pod;

use crate::mode::Mode;

/// `i32` or `i64`.
pub(crate) trait Lane:
    Pod
    + Ord
    + From<i8>
    + Into<i64>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shr<usize, Output = Self>
    + Sub<Output = Self>
{
    const MIN: Self;
    const MAX: Self;
    const IS_WIDE: bool = size_of::<Self>() == 8;
}

impl Lane for i32 {
    const MIN: Self = Self::MIN;
    const MAX: Self = Self::MAX;
}

impl Lane for i64 {
    const MIN: Self = Self::MIN;
    const MAX: Self = Self::MAX;
}

#[derive(Clone, Copy)]
pub(super) struct Coding<L> {
    /// The bits to flip where the sign is set. Negative floats run backwards.
    if_negative: L,
    /// The bits to flip after that: the top one if unsigned, and then all to reverse the order.
    always: L,
}

impl<L: Lane> Coding<L> {
    #[inline]
    pub(super) fn integer(is_signed: bool, mode: Mode) -> Self {
        Self { if_negative: L::from(0), always: if is_signed { L::from(0) } else { L::MIN } }
            .under(mode)
    }

    #[inline]
    pub(super) fn float(mode: Mode) -> Self {
        Self { if_negative: L::MAX, always: L::from(0) }.under(mode)
    }

    #[inline]
    fn under(self, mode: Mode) -> Self {
        if mode.is_reversed { self.reversed() } else { self }
    }

    #[inline(always)]
    pub(super) fn reversed(self) -> Self {
        Self { always: !self.always, ..self }
    }

    #[inline]
    pub(super) fn changes_nothing(self) -> bool {
        [self.if_negative, self.always] == [L::from(0); 2]
    }

    #[inline(always)]
    pub(super) fn encode(self, bits: L) -> L {
        self.flip_if_negative(bits) ^ self.always
    }

    #[inline(always)]
    pub(super) fn decode(self, code: L) -> L {
        self.flip_if_negative(code ^ self.always)
    }

    #[inline(always)]
    fn flip_if_negative(self, bits: L) -> L {
        bits ^ (bits >> (8 * size_of::<L>() - 1) & self.if_negative)
    }
}

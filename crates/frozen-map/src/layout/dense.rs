//! The layout for keys that hash as integers lying close together: the slot is the integer.

use std::hash::{Hash, Hasher};

use super::Placement;

/// A dense array may have this many slots for each key, or `FREE_SLOTS` whatever the count.
const SLOTS_PER_KEY: usize = 4;
const FREE_SLOTS: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Dense {
    first: i64,
}

impl Dense {
    /// Fails unless every key has a number of its own, and the numbers span a short range.
    pub(crate) fn place(numbers: impl Iterator<Item = Option<i64>>) -> Option<Placement<Self>> {
        let numbers: Vec<i64> = numbers.collect::<Option<_>>()?;
        let (first, last) = (*numbers.iter().min()?, *numbers.iter().max()?);
        let limit = numbers.len().saturating_mul(SLOTS_PER_KEY).max(FREE_SLOTS);
        let slot_count =
            usize::try_from(last.abs_diff(first)).ok().filter(|&span| span < limit)? + 1;

        let (layout, mut taken) = (Self { first }, vec![false; slot_count]);
        let claim = |number| {
            let slot = layout.slot(number);
            (!std::mem::replace(&mut taken[slot], true)).then_some(slot as u32)
        };
        let slots = numbers.into_iter().map(claim).collect::<Option<_>>()?;
        Some(Placement { layout, slot_count, slots })
    }

    /// A number outside the range gives a slot beyond the last.
    #[inline(always)]
    pub(crate) fn slot(self, number: i64) -> usize {
        usize::try_from(number.wrapping_sub(self.first).cast_unsigned()).unwrap_or(usize::MAX)
    }
}

/// The integer that `key` hashes as, if it writes one and nothing else.
///
/// Once inlined, this is the key itself or a constant `None`.
#[inline]
pub(crate) fn number_of<K: Hash + ?Sized>(key: &K) -> Option<i64> {
    let mut recorder = Recorder::Empty;
    key.hash(&mut recorder);
    if let Recorder::Number(number) = recorder { Some(number) } else { None }
}

enum Recorder {
    Empty,
    Number(i64),
    Other,
}

macro_rules! record_integers {
    ($($method:ident: $integer:ty),+) => {$(
        #[inline]
        fn $method(&mut self, value: $integer) {
            *self = if let Self::Empty = self { Self::Number(value as i64) } else { Self::Other };
        }
    )+};
}

impl Hasher for Recorder {
    record_integers!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_usize: usize);
    record_integers!(write_i8: i8, write_i16: i16, write_i32: i32, write_i64: i64, write_isize: isize);

    #[inline]
    fn write(&mut self, _: &[u8]) {
        *self = Self::Other;
    }

    fn finish(&self) -> u64 {
        if let Self::Number(number) = *self { number as u64 } else { 0 }
    }
}

//! The three ways to find a key's slot. A layout only names a slot: the map then compares the key
//! there, so no layout can make an absent key present.

mod dense;
mod perfect;
mod table;

pub(crate) use dense::{Dense, number_of};
pub(crate) use perfect::Perfect;
pub(crate) use table::{Distinct, Table};

/// Hashes are tried with this many seeds before a map settles for a [`Table`].
pub(crate) const SEEDS: u64 = 3;

/// Seeds that differ in a few low bits would only shuffle a grid of keys, and fail alike.
pub(crate) fn seed(attempt: u64) -> u64 {
    attempt.wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// A layout, and the slot that it gives each key.
pub(crate) struct Placement<L> {
    pub(crate) layout: L,
    pub(crate) slot_count: usize,
    pub(crate) slots: Vec<u32>,
}

impl<L> Placement<L> {
    pub(crate) fn map<M>(self, wrap: impl FnOnce(L) -> M) -> Placement<M> {
        Placement { layout: wrap(self.layout), slot_count: self.slot_count, slots: self.slots }
    }

    /// Moves the keys' entries into their slots.
    pub(crate) fn fill<T>(&self, entries: impl IntoIterator<Item = T>) -> Box<[Option<T>]> {
        let mut slots: Box<[Option<T>]> = (0..self.slot_count).map(|_| None).collect();
        for (&slot, entry) in self.slots.iter().zip(entries) {
            slots[slot as usize] = Some(entry);
        }
        slots
    }
}

pub(crate) fn describe(layout: &str, slots: usize) -> String {
    format!("{layout} of {slots} slots")
}

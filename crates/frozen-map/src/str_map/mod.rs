//! [`FrozenStrMap`] and its iterators.

mod build;
mod digest;
mod iter;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::{Index, Range};

use digest::{Ends, Hashing, INLINE_LEN, have_same_middle};
pub use iter::{IntoIter, IntoKeys, IntoValues, Iter, IterMut, Keys, Values, ValuesMut};

use crate::disjoint;
use crate::layout::{LowBits, Perfect, Table};

/// A map from strings that is read by `&str` or by bytes, and can ignore ASCII case.
///
/// Unlike a [`FrozenMap`](crate::FrozenMap) of `String`s, it makes one allocation for all keys, and
/// compares a key of up to 16 bytes without following a pointer.
///
/// ```
/// use frozen_map::FrozenStrMap;
///
/// let thirds = FrozenStrMap::from([("m", 3), ("M", 4)]);
/// assert_eq!(thirds["m"], 3);
/// assert_eq!(thirds.get(b"M"), Some(&4));
/// ```
#[derive(Clone)]
pub struct FrozenStrMap<V> {
    pub(crate) slots: Box<[Entry<V>]>,
    /// All keys end to end, as they were given.
    pub(crate) text: Box<str>,
    ignores_case: bool,
    /// Whether case matters and `perfect` is in use, as the inlined lookup assumes.
    is_plain: bool,
    hashing: Hashing,
    perfect: Perfect<LowBits>,
    /// In use in place of `perfect`, if building found no perfect hash.
    table: Option<Box<Table>>,
}

#[derive(Clone)]
pub(crate) struct Entry<V> {
    ends: Ends,
    start: u32,
    len: u32,
    value: V,
}

impl<V> Entry<V> {
    #[inline(always)]
    fn range(&self) -> Range<usize> {
        let start = self.start as usize;
        start..start + self.len as usize
    }

    pub(crate) fn key<'t>(&self, text: &'t str) -> &'t str {
        &text[self.range()]
    }

    #[inline(always)]
    fn has_key(&self, key: &[u8], ends: Ends, text: &str, ignores_case: bool) -> bool {
        self.len as usize == key.len()
            && self.ends == ends
            && (key.len() <= INLINE_LEN
                || have_same_middle(&text.as_bytes()[self.start as usize..], key, ignores_case))
    }
}

impl<V> FrozenStrMap<V> {
    /// The number of distinct keys.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether there are no keys.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// Whether `A` to `Z` equal `a` to `z` in this map's keys.
    #[must_use]
    pub fn ignores_ascii_case(&self) -> bool {
        self.ignores_case
    }

    /// The value for `key`.
    #[inline(always)]
    pub fn get(&self, key: &(impl AsRef<[u8]> + ?Sized)) -> Option<&V> {
        Some(&self.find(key.as_ref())?.1.value)
    }

    /// The key as it was given, and its value.
    #[inline]
    pub fn get_key_value(&self, key: &(impl AsRef<[u8]> + ?Sized)) -> Option<(&str, &V)> {
        let (_, entry) = self.find(key.as_ref())?;
        Some((entry.key(&self.text), &entry.value))
    }

    /// The value for `key`, to change. Only the keys are frozen.
    #[inline]
    pub fn get_mut(&mut self, key: &(impl AsRef<[u8]> + ?Sized)) -> Option<&mut V> {
        let (slot, _) = self.find(key.as_ref())?;
        Some(&mut self.slots[slot].value)
    }

    /// The values for several keys, to change at once.
    ///
    /// # Panics
    ///
    /// If two of the keys name the same entry.
    #[track_caller]
    pub fn get_disjoint_mut<Q: AsRef<[u8]> + ?Sized, const N: usize>(
        &mut self,
        keys: [&Q; N],
    ) -> [Option<&mut V>; N] {
        let slots = keys.map(|key| Some(self.find(key.as_ref())?.0));
        disjoint::entries_mut(&mut self.slots, slots).map(|entry| Some(&mut entry?.value))
    }

    /// Whether `key` has a value.
    #[inline(always)]
    pub fn contains_key(&self, key: &(impl AsRef<[u8]> + ?Sized)) -> bool {
        self.get(key).is_some()
    }

    /// Describes the layout that was chosen. The text is for people and may change.
    #[must_use]
    pub fn strategy(&self) -> impl fmt::Display + use<V> {
        let name = if self.table.is_none() { "perfect hash" } else { "hash table" };
        let part =
            if self.hashing.reads_middle { "whole keys" } else { "lengths and up to 16 bytes" };
        let case = if self.ignores_ascii_case() { ", ignoring ASCII case" } else { "" };
        format!("{name} of {part}{case}")
    }

    /// The slot that holds `key`, and its entry.
    #[inline(always)]
    fn find(&self, key: &[u8]) -> Option<(usize, &Entry<V>)> {
        // Each path is compiled without the others' tests, and only the commonest in the caller.
        if key.len() <= INLINE_LEN && self.is_plain {
            self.probe(key, false)
        } else if self.ignores_case {
            self.find_out_of_line::<true>(key)
        } else {
            self.find_out_of_line::<false>(key)
        }
    }

    #[inline(never)]
    fn find_out_of_line<const IGNORES_CASE: bool>(&self, key: &[u8]) -> Option<(usize, &Entry<V>)> {
        match &self.table {
            None => self.probe(key, IGNORES_CASE),
            Some(table) => self.find_in_table(table, key),
        }
    }

    #[inline(always)]
    fn probe(&self, key: &[u8], ignores_case: bool) -> Option<(usize, &Entry<V>)> {
        let ends = Ends::of(key, ignores_case);
        let hash = self.hashing.hash(key, ends, ignores_case);
        let slot = self.perfect.slot(hash, self.slots.len())?;
        let entry = self.slots.get(slot)?;
        entry.has_key(key, ends, &self.text, ignores_case).then_some((slot, entry))
    }

    #[cold]
    #[inline(never)]
    fn find_in_table(&self, table: &Table, key: &[u8]) -> Option<(usize, &Entry<V>)> {
        let ends = Ends::of(key, self.ignores_case);
        let hash = self.hashing.hash(key, ends, self.ignores_case);
        let slot = table
            .slot(hash, |slot| self.slots[slot].has_key(key, ends, &self.text, self.ignores_case));
        Some((slot, self.slots.get(slot)?))
    }
}

/// Panics if the key is absent.
impl<Q: AsRef<[u8]> + ?Sized, V> Index<&Q> for FrozenStrMap<V> {
    type Output = V;

    #[inline]
    #[track_caller]
    fn index(&self, key: &Q) -> &V {
        match self.get(key) {
            Some(value) => value,
            None => panic!("the key \"{}\" is not in the map", key.as_ref().escape_ascii()),
        }
    }
}

/// Maps are equal if they treat case alike and give equal values for the same queries.
impl<V: PartialEq> PartialEq for FrozenStrMap<V> {
    fn eq(&self, other: &Self) -> bool {
        (self.len(), self.ignores_case) == (other.len(), other.ignores_case)
            && self.iter().all(|(key, value)| other.get(key) == Some(value))
    }
}

impl<V: Eq> Eq for FrozenStrMap<V> {}

impl<V: fmt::Debug> fmt::Debug for FrozenStrMap<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

//! [`FrozenStrMap`] and its iterators.

mod build;
mod digest;
mod iter;
#[cfg(test)]
mod tests;

use std::fmt;
use std::num::NonZeroU32;
use std::ops::{Index, Range};

use digest::{Ends, Hashing, INLINE_LEN, WORDS_FROM, have_same_middle};
pub use iter::{IntoIter, IntoKeys, IntoValues, Iter, IterMut, Keys, Values, ValuesMut};

use crate::layout::{self, Perfect, Table};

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
    len: usize,
    slots: Box<[Option<Entry<V>>]>,
    /// A byte of each slot's hash. Most misses stop at this small array, and so are known early.
    tags: Box<[u8]>,
    /// All keys end to end, as they were given.
    text: Box<str>,
    reading: Reading,
    hashing: Hashing,
    perfect: Perfect,
    /// Only a miss asks for this. Where it is in use, `perfect` just misses.
    table: Option<Box<Table>>,
}

/// Which queries the inlined path takes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    /// Those of 4 to 16 bytes.
    Words,
    /// Those of 1 to 16, at some cost, since keys under 4 are common enough to be mispredicted.
    Short,
    /// None: the map ignores case.
    AnyCase,
}

#[derive(Clone)]
struct Entry<V> {
    ends: Ends,
    start: u32,
    /// Zero marks an empty slot, at no cost in space.
    len_plus_one: NonZeroU32,
    value: V,
}

impl<V> Entry<V> {
    #[inline(always)]
    fn range(&self) -> Range<usize> {
        let start = self.start as usize;
        start..start + (self.len_plus_one.get() - 1) as usize
    }

    fn key<'t>(&self, text: &'t str) -> &'t str {
        &text[self.range()]
    }

    #[inline(always)]
    fn has_key(&self, key: &[u8], ends: Ends, text: &str, ignores_case: bool) -> bool {
        self.len_plus_one.get() as usize == key.len() + 1
            && self.ends == ends
            && (key.len() <= INLINE_LEN
                || have_same_middle(&text.as_bytes()[self.start as usize..], key, ignores_case))
    }
}

/// The low bits choose the bucket and the high bits the slot, so these are the most independent.
#[inline(always)]
fn tag_of(hash: u64) -> u8 {
    (hash >> 24) as u8
}

impl<V> FrozenStrMap<V> {
    /// The number of distinct keys.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no keys.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether `A` to `Z` equal `a` to `z` in this map's keys.
    #[must_use]
    pub fn ignores_ascii_case(&self) -> bool {
        self.reading == Reading::AnyCase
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
        Some(&mut self.slots[slot].as_mut()?.value)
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
        format!("{}, on {part}{case}", layout::describe(name, self.slots.len()))
    }

    /// The slot that holds `key`, and its entry.
    #[inline(always)]
    fn find(&self, key: &[u8]) -> Option<(usize, &Entry<V>)> {
        // Each path is compiled without the others' tests, and only the commonest in the caller.
        let found = match (self.reading, key.len()) {
            (Reading::Words, WORDS_FROM..=INLINE_LEN) => {
                self.probe(key, Ends::of_words(key), false)
            }
            (Reading::Short, 1..=INLINE_LEN) => self.probe(key, Ends::of_short(key), false),
            (Reading::AnyCase, _) => self.probe_out_of_line::<true>(key),
            _ => self.probe_out_of_line::<false>(key),
        };
        found.or_else(|| self.find_in_table(self.table.as_ref()?, key))
    }

    #[inline(never)]
    fn probe_out_of_line<const IGNORES_CASE: bool>(
        &self,
        key: &[u8],
    ) -> Option<(usize, &Entry<V>)> {
        self.probe(key, Ends::of(key, IGNORES_CASE), IGNORES_CASE)
    }

    #[inline(always)]
    fn probe(&self, key: &[u8], ends: Ends, ignores_case: bool) -> Option<(usize, &Entry<V>)> {
        let hash = self.hashing.hash(key, ends, ignores_case);
        let slot = self.perfect.slot(hash, self.tags.len())?;
        if *self.tags.get(slot)? != tag_of(hash) {
            return None;
        }
        let entry = self.slots.get(slot)?.as_ref()?;
        entry.has_key(key, ends, &self.text, ignores_case).then_some((slot, entry))
    }

    #[cold]
    #[inline(never)]
    fn find_in_table(&self, table: &Table, key: &[u8]) -> Option<(usize, &Entry<V>)> {
        let ends = Ends::of(key, self.ignores_ascii_case());
        let has_key =
            |entry: &Entry<V>| entry.has_key(key, ends, &self.text, self.ignores_ascii_case());
        let hash = self.hashing.hash(key, ends, self.ignores_ascii_case());
        let slot = table.slot(hash, |slot| self.slots[slot].as_ref().is_some_and(has_key));
        Some((slot, self.slots.get(slot)?.as_ref()?))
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
        (self.len, self.ignores_ascii_case()) == (other.len, other.ignores_ascii_case())
            && self.iter().all(|(key, value)| other.get(key) == Some(value))
    }
}

impl<V: Eq> Eq for FrozenStrMap<V> {}

impl<V: fmt::Debug> fmt::Debug for FrozenStrMap<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

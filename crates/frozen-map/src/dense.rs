//! The layout for keys that hash as integers lying close together.

use std::borrow::Borrow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

/// A dense array may have this many slots for each key, or `FREE_SLOTS` whatever the count.
const SLOTS_PER_KEY: usize = 4;
const FREE_SLOTS: usize = 64;

#[derive(Clone)]
pub(crate) struct Dense<K, V> {
    first: i64,
    slots: Box<[Option<(K, V)>]>,
}

impl<K: Hash, V> Dense<K, V> {
    /// The range that the keys span, if it is short and no two of them share a slot.
    pub(crate) fn span<'a>(keys: impl Iterator<Item = &'a K>) -> Option<RangeInclusive<i64>>
    where
        K: 'a,
    {
        let numbers: Vec<i64> = keys.map(number_of).collect::<Option<_>>()?;
        let (first, last) = (*numbers.iter().min()?, *numbers.iter().max()?);
        let limit = numbers.len().saturating_mul(SLOTS_PER_KEY).max(FREE_SLOTS);
        let width = usize::try_from(last.abs_diff(first)).ok().filter(|&width| width < limit)?;
        let mut taken = vec![false; width + 1];
        let mut claim = |n: &i64| !std::mem::replace(&mut taken[n.abs_diff(first) as usize], true);
        numbers.iter().all(&mut claim).then_some(first..=last)
    }

    pub(crate) fn new(pairs: impl Iterator<Item = (K, V)>, span: RangeInclusive<i64>) -> Self {
        let mut dense = Self { first: *span.start(), slots: span.map(|_| None).collect() };
        for pair in pairs {
            // Only a `Hash` that changes its mind can miss the array.
            if let Some(slot) = dense.position(&pair.0).and_then(|at| dense.slots.get_mut(at)) {
                *slot = Some(pair);
            }
        }
        dense
    }
}

impl<K, V> Dense<K, V> {
    #[inline]
    pub(crate) fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<&(K, V)>
    where
        K: Borrow<Q>,
    {
        self.slots.get(self.position(key)?)?.as_ref().filter(|pair| pair.0.borrow() == key)
    }

    #[inline]
    fn position<Q: Hash + ?Sized>(&self, key: &Q) -> Option<usize> {
        usize::try_from(number_of(key)?.wrapping_sub(self.first) as u64).ok()
    }

    pub(crate) fn pairs(&self) -> impl Iterator<Item = &(K, V)> {
        self.slots.iter().flatten()
    }
}

impl<K, V> fmt::Display for Dense<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "dense array of {} slots", self.slots.len())
    }
}

/// The integer that `key` hashes as, if it writes one and nothing else.
///
/// Once inlined, this is the key itself or a constant `None`.
#[inline]
fn number_of<K: Hash + ?Sized>(key: &K) -> Option<i64> {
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

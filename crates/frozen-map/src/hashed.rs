//! The layout that takes any keys.

use std::borrow::Borrow;
use std::fmt;
use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

#[derive(Clone)]
pub(crate) struct Hashed<K, V>(pub(crate) HashTable<(K, V)>);

#[inline]
pub(crate) fn hash_of<K: Hash + ?Sized>(key: &K) -> u64 {
    FixedState::default().hash_one(key)
}

impl<K, V> Hashed<K, V> {
    /// Among equal keys the first key and the last value are kept, as in `HashMap`.
    pub(crate) fn new(
        pairs: impl Iterator<Item = (K, V)>,
        hash: impl Fn(&K) -> u64,
        equal: impl Fn(&K, &K) -> bool,
    ) -> Self {
        let mut table: HashTable<(K, V)> = HashTable::with_capacity(pairs.size_hint().0);
        for (key, value) in pairs {
            match table.entry(hash(&key), |pair| equal(&pair.0, &key), |pair| hash(&pair.0)) {
                Entry::Occupied(entry) => entry.into_mut().1 = value,
                Entry::Vacant(entry) => _ = entry.insert((key, value)),
            }
        }
        // Room was made for duplicates too.
        table.shrink_to_fit(|pair| hash(&pair.0));
        Self(table)
    }

    #[inline]
    pub(crate) fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<&(K, V)>
    where
        K: Borrow<Q>,
    {
        self.0.find(hash_of(key), |pair| pair.0.borrow() == key)
    }
}

impl<K, V> fmt::Display for Hashed<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("hash table")
    }
}

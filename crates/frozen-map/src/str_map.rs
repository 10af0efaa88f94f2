//! The map for string keys.

use std::fmt;
use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;

use crate::hashed::Hashed;

/// A map from strings that is read by `&str` or by bytes, and can ignore ASCII case.
///
/// The last of several equal keys gives the value.
///
/// ```
/// use frozen_map::FrozenStrMap;
///
/// let thirds = FrozenStrMap::from_iter([("m", 3), ("M", 4)]);
/// assert_eq!(thirds.get("m"), Some(&3));
/// assert_eq!(thirds.get(b"M"), Some(&4));
/// ```
#[derive(Clone)]
pub struct FrozenStrMap<V> {
    ignores_case: bool,
    table: Hashed<Box<str>, V>,
}

impl<V> FrozenStrMap<V> {
    /// Builds a map in which `A` to `Z` equal `a` to `z`. Lookups still allocate nothing.
    pub fn ignoring_ascii_case(pairs: impl IntoIterator<Item = (impl AsRef<str>, V)>) -> Self {
        Self::build(pairs, true)
    }

    fn build(pairs: impl IntoIterator<Item = (impl AsRef<str>, V)>, ignores_case: bool) -> Self {
        let table = Hashed::new(
            pairs.into_iter().map(|(key, value)| (Box::<str>::from(key.as_ref()), value)),
            |key| hash(key.as_bytes(), ignores_case),
            |a, b| equal(a.as_bytes(), b.as_bytes(), ignores_case),
        );
        Self { ignores_case, table }
    }

    /// The value for `key`.
    #[inline]
    pub fn get(&self, key: &(impl AsRef<[u8]> + ?Sized)) -> Option<&V> {
        let key = key.as_ref();
        let is_key = |pair: &(Box<str>, V)| equal(pair.0.as_bytes(), key, self.ignores_case);
        self.table.0.find(hash(key, self.ignores_case), is_key).map(|(_, value)| value)
    }

    /// Whether `key` has a value.
    #[inline]
    pub fn contains_key(&self, key: &(impl AsRef<[u8]> + ?Sized)) -> bool {
        self.get(key).is_some()
    }

    /// The number of distinct keys.
    #[must_use]
    pub fn len(&self) -> usize {
        self.table.0.len()
    }

    /// Whether there are no keys.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.table.0.is_empty()
    }

    /// Describes the layout that was chosen. The text is for people and may change.
    #[must_use]
    pub fn strategy(&self) -> impl fmt::Display + use<V> {
        format!("{}{}", self.table, if self.ignores_case { ", ignoring ASCII case" } else { "" })
    }
}

#[inline]
fn hash(key: &[u8], ignores_case: bool) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    if ignores_case {
        key.iter().for_each(|byte| hasher.write_u8(byte.to_ascii_lowercase()));
    } else {
        hasher.write(key);
    }
    hasher.finish()
}

#[inline]
fn equal(a: &[u8], b: &[u8], ignores_case: bool) -> bool {
    if ignores_case { a.eq_ignore_ascii_case(b) } else { a == b }
}

impl<K: AsRef<str>, V> FromIterator<(K, V)> for FrozenStrMap<V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        Self::build(pairs, false)
    }
}

impl<V: fmt::Debug> fmt::Debug for FrozenStrMap<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.table.0.iter().map(|(key, value)| (key, value))).finish()
    }
}

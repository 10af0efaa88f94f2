//! The map for any key type.

use std::borrow::Borrow;
use std::fmt;
use std::hash::Hash;

use crate::dense::Dense;
use crate::hashed::{Hashed, hash_of};

/// A map whose keys are fixed when it is built. The last of several equal keys gives the value.
///
/// ```
/// use frozen_map::FrozenMap;
///
/// let semitones = FrozenMap::from_iter([('C', 0), ('D', 2), ('E', 4)]);
/// assert_eq!(semitones.get(&'D'), Some(&2));
/// assert!(!semitones.contains_key(&'H'));
/// ```
#[derive(Clone)]
pub struct FrozenMap<K, V> {
    len: usize,
    layout: Layout<K, V>,
}

#[derive(Clone)]
enum Layout<K, V> {
    Dense(Dense<K, V>),
    Hashed(Hashed<K, V>),
}

impl<K, V> FrozenMap<K, V> {
    /// The value for `key`.
    #[inline]
    pub fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        let pair = match &self.layout {
            Layout::Dense(dense) => dense.get(key),
            Layout::Hashed(hashed) => hashed.get(key),
        };
        pair.map(|(_, value)| value)
    }

    /// Whether `key` has a value.
    #[inline]
    pub fn contains_key<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.get(key).is_some()
    }

    /// The number of distinct keys.
    #[must_use]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no keys.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Describes the layout that was chosen. The text is for people and may change.
    #[must_use]
    pub fn strategy(&self) -> impl fmt::Display + use<K, V> {
        match &self.layout {
            Layout::Dense(dense) => dense.to_string(),
            Layout::Hashed(hashed) => hashed.to_string(),
        }
    }
}

impl<K: Hash + Eq, V> FromIterator<(K, V)> for FrozenMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        let hashed = Hashed::new(pairs.into_iter(), hash_of, K::eq);
        let len = hashed.0.len();
        let layout = match Dense::<K, V>::span(hashed.0.iter().map(|(key, _)| key)) {
            Some(span) => Layout::Dense(Dense::new(hashed.0.into_iter(), span)),
            None => Layout::Hashed(hashed),
        };
        Self { len, layout }
    }
}

impl<K: fmt::Debug, V: fmt::Debug> fmt::Debug for FrozenMap<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs: Vec<_> = match &self.layout {
            Layout::Dense(dense) => dense.pairs().collect(),
            Layout::Hashed(hashed) => hashed.0.iter().collect(),
        };
        f.debug_map().entries(pairs.into_iter().map(|(key, value)| (key, value))).finish()
    }
}

//! [`FrozenStrSet`] and its iterators.

use std::collections::HashSet;
use std::fmt;
use std::iter::FusedIterator;

use crate::relations::relations;
use crate::{DuplicateKey, FrozenStrMap, str_map};

/// A set of strings that is read by `&str` or by bytes, and can ignore ASCII case.
///
/// Where two sets treat case differently, each judges by its own rule what it contains.
///
/// ```
/// let keywords = frozen_map::FrozenStrSet::ignoring_ascii_case(["select", "from"]);
/// assert!(keywords.contains("FROM"));
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct FrozenStrSet(FrozenStrMap<()>);

fn without_values<K>(keys: impl IntoIterator<Item = K>) -> impl Iterator<Item = (K, ())> {
    keys.into_iter().map(|key| (key, ()))
}

impl FrozenStrSet {
    /// Builds a set in which `A` to `Z` equal `a` to `z`. The first spelling of each member is kept.
    pub fn ignoring_ascii_case(keys: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self(FrozenStrMap::ignoring_ascii_case(without_values(keys)))
    }

    /// Builds a set in which no key may be given twice.
    ///
    /// # Errors
    ///
    /// At the first key that is.
    pub fn try_from_iter<K: AsRef<str>>(
        keys: impl IntoIterator<Item = K>,
    ) -> Result<Self, DuplicateKey<K>> {
        FrozenStrMap::try_from_iter(without_values(keys)).map(Self)
    }

    /// Builds a set that ignores ASCII case, and in which no key may be given twice.
    ///
    /// # Errors
    ///
    /// At the first key that is, in any case.
    pub fn try_ignoring_ascii_case<K: AsRef<str>>(
        keys: impl IntoIterator<Item = K>,
    ) -> Result<Self, DuplicateKey<K>> {
        FrozenStrMap::try_ignoring_ascii_case(without_values(keys)).map(Self)
    }

    /// The number of members.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no members.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether `A` to `Z` equal `a` to `z` in this set.
    #[must_use]
    pub fn ignores_ascii_case(&self) -> bool {
        self.0.ignores_ascii_case()
    }

    /// Whether `key` is a member.
    #[inline(always)]
    pub fn contains(&self, key: &(impl AsRef<[u8]> + ?Sized)) -> bool {
        self.0.contains_key(key)
    }

    /// The member that equals `key`, as it was given.
    #[inline]
    pub fn get(&self, key: &(impl AsRef<[u8]> + ?Sized)) -> Option<&str> {
        self.0.get_key_value(key).map(|(member, ())| member)
    }

    /// The members, in an unspecified order.
    #[inline]
    pub fn iter(&self) -> Iter<'_> {
        Iter(self.0.keys())
    }

    /// Describes the layout that was chosen. The text is for people and may change.
    #[must_use]
    pub fn strategy(&self) -> impl fmt::Display + use<> {
        self.0.strategy()
    }

    relations!(str);

    /// Whether the sets agree on which keys are equal.
    fn is_alike(&self, other: &Self) -> bool {
        self.ignores_ascii_case() == other.ignores_ascii_case()
    }
}

impl<K: AsRef<str>> FromIterator<K> for FrozenStrSet {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        Self(without_values(keys).collect())
    }
}

impl<K: AsRef<str>, const N: usize> From<[K; N]> for FrozenStrSet {
    fn from(keys: [K; N]) -> Self {
        Self::from_iter(keys)
    }
}

impl<K: AsRef<str>, S> From<HashSet<K, S>> for FrozenStrSet {
    fn from(set: HashSet<K, S>) -> Self {
        Self::from_iter(set)
    }
}

impl fmt::Debug for FrozenStrSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self).finish()
    }
}

impl<'a> IntoIterator for &'a FrozenStrSet {
    type Item = &'a str;
    type IntoIter = Iter<'a>;

    fn into_iter(self) -> Iter<'a> {
        self.iter()
    }
}

impl IntoIterator for FrozenStrSet {
    type Item = String;
    type IntoIter = IntoIter;

    fn into_iter(self) -> IntoIter {
        IntoIter(self.0.into_keys())
    }
}

/// The members of a [`FrozenStrSet`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Iter<'a>(str_map::Keys<'a, ()>);

impl<'a> Iterator for Iter<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for Iter<'_> {}
impl FusedIterator for Iter<'_> {}

/// The members of a [`FrozenStrSet`], by value.
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct IntoIter(str_map::IntoKeys<()>);

impl Iterator for IntoIter {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for IntoIter {}
impl FusedIterator for IntoIter {}

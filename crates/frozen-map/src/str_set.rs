//! [`FrozenStrSet`] and its iterators.

use alloc::borrow::ToOwned;
use alloc::boxed::Box;
use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec;
use core::fmt;
use core::slice;

use crate::iter::iterator;
use crate::perfect::Entry;
use crate::relations::{operators, relations};
use crate::{DuplicateKey, FrozenStrMap};

/// A set of strings that is read by `&str` or by bytes, and can ignore ASCII case.
///
/// Where two sets treat case differently, each judges by its own rule what it contains. The result of
/// `|`, `&`, `^` or `-` treats case as its left operand does.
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
    /// If two keys are equal. The error names the first such pair.
    pub fn try_from_iter<K: AsRef<str>>(
        keys: impl IntoIterator<Item = K>,
    ) -> Result<Self, DuplicateKey<K>> {
        FrozenStrMap::try_from_iter(without_values(keys)).map(Self)
    }

    /// Builds a set that ignores ASCII case, and in which no key may be given twice.
    ///
    /// # Errors
    ///
    /// If two keys are equal apart from case. The error names the first such pair.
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

    /// The longest member that `text` starts with, as [`FrozenStrMap::longest_prefix`] finds it.
    #[inline]
    pub fn longest_prefix(&self, text: &(impl AsRef<[u8]> + ?Sized)) -> Option<&str> {
        self.0.longest_prefix(text).map(|(member, ())| member)
    }

    /// The members, in an unspecified order.
    #[inline]
    pub fn iter(&self) -> Iter<'_> {
        Iter(self.0.slots.iter(), &self.0.text)
    }

    /// Describes the layout that was chosen. The text is for people and may change.
    #[must_use]
    pub fn strategy(&self) -> impl fmt::Display + use<> {
        self.0.strategy()
    }

    relations!(str);

    /// Whether the set takes keys for equal that `==` does not.
    fn is_lenient(&self) -> bool {
        self.ignores_ascii_case()
    }

    /// A set of `members` that agrees with this one on which keys are equal.
    fn alike_with<'a>(&self, members: impl Iterator<Item = &'a str>) -> Self {
        if self.ignores_ascii_case() {
            Self::ignoring_ascii_case(members)
        } else {
            members.collect()
        }
    }
}

operators!([] FrozenStrSet);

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

impl<K: AsRef<str>> From<BTreeSet<K>> for FrozenStrSet {
    fn from(set: BTreeSet<K>) -> Self {
        Self::from_iter(set)
    }
}

#[cfg(not(target_os = "none"))]
impl<K: AsRef<str>, S> From<std::collections::HashSet<K, S>> for FrozenStrSet {
    fn from(set: std::collections::HashSet<K, S>) -> Self {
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
        IntoIter(self.0.slots.into_iter(), self.0.text)
    }
}

/// The members of a [`FrozenStrSet`].
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Iter<'a>(slice::Iter<'a, Entry<()>>, &'a str);
iterator!(Iter<'a> => &'a str, |this, entry| entry.key(this.1), [] entry.key(this.1));

/// The members of a [`FrozenStrSet`], by value.
#[must_use = "iterators are lazy"]
pub struct IntoIter(vec::IntoIter<Entry<()>>, Box<str>);
iterator!(IntoIter => String, |this, entry| entry.key(&this.1).to_owned(), [] entry.key(&this.1));

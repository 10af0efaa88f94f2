//! The iterators of a [`FrozenMap`].

use std::{slice, vec};

use super::FrozenMap;
use crate::iter::{Occupied, clone_by_fields, iterator};

type Borrowed<'a, K, V> = Occupied<slice::Iter<'a, Option<(K, V)>>>;
type Mutable<'a, K, V> = Occupied<slice::IterMut<'a, Option<(K, V)>>>;
type Owned<K, V> = Occupied<vec::IntoIter<Option<(K, V)>>>;

impl<K, V> FrozenMap<K, V> {
    /// The entries, in an unspecified order that the other iterators share.
    #[inline]
    pub fn iter(&self) -> Iter<'_, K, V> {
        Iter(self.occupied())
    }

    /// The entries, with values to change.
    #[inline]
    pub fn iter_mut(&mut self) -> IterMut<'_, K, V> {
        IterMut(Occupied { slots: self.slots.iter_mut(), left: self.len })
    }

    /// The keys.
    #[inline]
    pub fn keys(&self) -> Keys<'_, K, V> {
        Keys(self.occupied())
    }

    /// The values.
    #[inline]
    pub fn values(&self) -> Values<'_, K, V> {
        Values(self.occupied())
    }

    /// The values, to change.
    #[inline]
    pub fn values_mut(&mut self) -> ValuesMut<'_, K, V> {
        ValuesMut(self.iter_mut().0)
    }

    /// The keys, by value.
    #[inline]
    pub fn into_keys(self) -> IntoKeys<K, V> {
        IntoKeys(self.into_iter().0)
    }

    /// The values, by value.
    #[inline]
    pub fn into_values(self) -> IntoValues<K, V> {
        IntoValues(self.into_iter().0)
    }

    fn occupied(&self) -> Borrowed<'_, K, V> {
        Occupied { slots: self.slots.iter(), left: self.len }
    }
}

impl<'a, K, V> IntoIterator for &'a FrozenMap<K, V> {
    type Item = (&'a K, &'a V);
    type IntoIter = Iter<'a, K, V>;

    fn into_iter(self) -> Iter<'a, K, V> {
        self.iter()
    }
}

impl<'a, K, V> IntoIterator for &'a mut FrozenMap<K, V> {
    type Item = (&'a K, &'a mut V);
    type IntoIter = IterMut<'a, K, V>;

    fn into_iter(self) -> IterMut<'a, K, V> {
        self.iter_mut()
    }
}

impl<K, V> IntoIterator for FrozenMap<K, V> {
    type Item = (K, V);
    type IntoIter = IntoIter<K, V>;

    fn into_iter(self) -> IntoIter<K, V> {
        IntoIter(Occupied { slots: self.slots.into_iter(), left: self.len })
    }
}

/// The entries of a [`FrozenMap`].
#[must_use = "iterators are lazy"]
pub struct Iter<'a, K, V>(Borrowed<'a, K, V>);
iterator!(Iter<'a, K, V> => (&'a K, &'a V), |this, slot| slot.as_ref().map(|(key, value)| (key, value)));
clone_by_fields!(Iter<'a, K, V>: 0);

/// The entries of a [`FrozenMap`], with values to change.
#[must_use = "iterators are lazy"]
pub struct IterMut<'a, K, V>(Mutable<'a, K, V>);
iterator!(IterMut<'a, K, V> => (&'a K, &'a mut V), |this, slot| slot.as_mut().map(|(key, value)| (&*key, value)));

/// The entries of a [`FrozenMap`], by value.
#[must_use = "iterators are lazy"]
pub struct IntoIter<K, V>(Owned<K, V>);
iterator!(IntoIter<K, V> => (K, V), |this, slot| slot);

/// The keys of a [`FrozenMap`].
#[must_use = "iterators are lazy"]
pub struct Keys<'a, K, V>(Borrowed<'a, K, V>);
iterator!(Keys<'a, K, V> => &'a K, |this, slot| Some(&slot.as_ref()?.0));
clone_by_fields!(Keys<'a, K, V>: 0);

/// The keys of a [`FrozenMap`], by value.
#[must_use = "iterators are lazy"]
pub struct IntoKeys<K, V>(Owned<K, V>);
iterator!(IntoKeys<K, V> => K, |this, slot| Some(slot?.0));

/// The values of a [`FrozenMap`].
#[must_use = "iterators are lazy"]
pub struct Values<'a, K, V>(Borrowed<'a, K, V>);
iterator!(Values<'a, K, V> => &'a V, |this, slot| Some(&slot.as_ref()?.1));
clone_by_fields!(Values<'a, K, V>: 0);

/// The values of a [`FrozenMap`], to change.
#[must_use = "iterators are lazy"]
pub struct ValuesMut<'a, K, V>(Mutable<'a, K, V>);
iterator!(ValuesMut<'a, K, V> => &'a mut V, |this, slot| Some(&mut slot.as_mut()?.1));

/// The values of a [`FrozenMap`], by value.
#[must_use = "iterators are lazy"]
pub struct IntoValues<K, V>(Owned<K, V>);
iterator!(IntoValues<K, V> => V, |this, slot| Some(slot?.1));

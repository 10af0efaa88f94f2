//! The iterators of a [`FrozenStrMap`].

use std::{slice, vec};

use super::{Entry, FrozenStrMap};
use crate::iter::{Occupied, clone_by_fields, iterator};

type Borrowed<'a, V> = Occupied<slice::Iter<'a, Option<Entry<V>>>>;
type Mutable<'a, V> = Occupied<slice::IterMut<'a, Option<Entry<V>>>>;
type Owned<V> = Occupied<vec::IntoIter<Option<Entry<V>>>>;

impl<V> FrozenStrMap<V> {
    /// The entries, in an unspecified order that the other iterators share.
    #[inline]
    pub fn iter(&self) -> Iter<'_, V> {
        Iter(self.occupied(), &self.text)
    }

    /// The entries, with values to change.
    #[inline]
    pub fn iter_mut(&mut self) -> IterMut<'_, V> {
        IterMut(Occupied { slots: self.slots.iter_mut(), left: self.len }, &self.text)
    }

    /// The keys.
    #[inline]
    pub fn keys(&self) -> Keys<'_, V> {
        Keys(self.occupied(), &self.text)
    }

    /// The values.
    #[inline]
    pub fn values(&self) -> Values<'_, V> {
        Values(self.occupied())
    }

    /// The values, to change.
    #[inline]
    pub fn values_mut(&mut self) -> ValuesMut<'_, V> {
        ValuesMut(self.iter_mut().0)
    }

    /// The keys, by value.
    #[inline]
    pub fn into_keys(self) -> IntoKeys<V> {
        let IntoIter(slots, text) = self.into_iter();
        IntoKeys(slots, text)
    }

    /// The values, by value.
    #[inline]
    pub fn into_values(self) -> IntoValues<V> {
        IntoValues(self.into_iter().0)
    }

    fn occupied(&self) -> Borrowed<'_, V> {
        Occupied { slots: self.slots.iter(), left: self.len }
    }
}

impl<'a, V> IntoIterator for &'a FrozenStrMap<V> {
    type Item = (&'a str, &'a V);
    type IntoIter = Iter<'a, V>;

    fn into_iter(self) -> Iter<'a, V> {
        self.iter()
    }
}

impl<'a, V> IntoIterator for &'a mut FrozenStrMap<V> {
    type Item = (&'a str, &'a mut V);
    type IntoIter = IterMut<'a, V>;

    fn into_iter(self) -> IterMut<'a, V> {
        self.iter_mut()
    }
}

impl<V> IntoIterator for FrozenStrMap<V> {
    type Item = (String, V);
    type IntoIter = IntoIter<V>;

    fn into_iter(self) -> IntoIter<V> {
        IntoIter(Occupied { slots: self.slots.into_iter(), left: self.len }, self.text)
    }
}

/// The entries of a [`FrozenStrMap`].
#[must_use = "iterators are lazy"]
pub struct Iter<'a, V>(Borrowed<'a, V>, &'a str);
iterator!(Iter<'a, V> => (&'a str, &'a V), |this, slot| slot.as_ref().map(|entry| (entry.key(this.1), &entry.value)));
clone_by_fields!(Iter<'a, V>: 0, 1);

/// The entries of a [`FrozenStrMap`], with values to change.
#[must_use = "iterators are lazy"]
pub struct IterMut<'a, V>(Mutable<'a, V>, &'a str);
iterator!(IterMut<'a, V> => (&'a str, &'a mut V), |this, slot| slot.as_mut().map(|entry| (entry.key(this.1), &mut entry.value)));

/// The entries of a [`FrozenStrMap`], by value.
#[must_use = "iterators are lazy"]
pub struct IntoIter<V>(Owned<V>, Box<str>);
iterator!(IntoIter<V> => (String, V), |this, slot| slot.map(|entry| (entry.key(&this.1).to_owned(), entry.value)));

/// The keys of a [`FrozenStrMap`].
#[must_use = "iterators are lazy"]
pub struct Keys<'a, V>(Borrowed<'a, V>, &'a str);
iterator!(Keys<'a, V> => &'a str, |this, slot| Some(slot.as_ref()?.key(this.1)));
clone_by_fields!(Keys<'a, V>: 0, 1);

/// The keys of a [`FrozenStrMap`], by value.
#[must_use = "iterators are lazy"]
pub struct IntoKeys<V>(Owned<V>, Box<str>);
iterator!(IntoKeys<V> => String, |this, slot| Some(slot?.key(&this.1).to_owned()));

/// The values of a [`FrozenStrMap`].
#[must_use = "iterators are lazy"]
pub struct Values<'a, V>(Borrowed<'a, V>);
iterator!(Values<'a, V> => &'a V, |this, slot| Some(&slot.as_ref()?.value));
clone_by_fields!(Values<'a, V>: 0);

/// The values of a [`FrozenStrMap`], to change.
#[must_use = "iterators are lazy"]
pub struct ValuesMut<'a, V>(Mutable<'a, V>);
iterator!(ValuesMut<'a, V> => &'a mut V, |this, slot| Some(&mut slot.as_mut()?.value));

/// The values of a [`FrozenStrMap`], by value.
#[must_use = "iterators are lazy"]
pub struct IntoValues<V>(Owned<V>);
iterator!(IntoValues<V> => V, |this, slot| Some(slot?.value));

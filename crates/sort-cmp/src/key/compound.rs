//! Keys that are made of other keys.

use core::cmp::{Ordering, Reverse};
use core::convert::identity;
use core::ops::Range;

use bytemuck::TransparentWrapper;

use super::{Key, Text, ordered_by_ord, stands_for_itself};
use crate::mode::Mode;
use crate::prefix::Prefix;
use crate::{Comparator, ascending, optional};

macro_rules! pointer {
    ($pointer:ty $(where K: $bound:path)?) => {
        impl<K: Key + ?Sized $(+ $bound)?> Key for $pointer {
            stands_for_itself!();

            #[inline(always)]
            fn compare_keys(a: &Self, b: &Self, mode: Mode) -> Ordering {
                K::compare_keys(a, b, mode)
            }

            #[inline(always)]
            fn spell_key(key: &Self, prefix: &mut Prefix, mode: Mode) {
                K::spell_key(key, prefix, mode);
            }
        }

        impl<K: Text + ?Sized $(+ $bound)?> Text for $pointer {
            #[inline(always)]
            fn bytes_in(&self, mode: Mode) -> &[u8] {
                K::bytes_in(self, mode)
            }
        }
    };
}

pointer!(&K);
pointer!(&mut K);
#[cfg(feature = "alloc")]
pointer!(alloc::boxed::Box<K>);
#[cfg(feature = "alloc")]
pointer!(alloc::rc::Rc<K>);
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pointer!(alloc::sync::Arc<K>);
#[cfg(feature = "alloc")]
pointer!(alloc::borrow::Cow<'_, K> where K: alloc::borrow::ToOwned);

impl<K: Key> Key for Option<K> {
    stands_for_itself!();

    #[inline(always)]
    fn compare_keys(a: &Self, b: &Self, mode: Mode) -> Ordering {
        optional(ascending()).compare_in(a, b, mode)
    }

    #[inline(always)]
    fn spell_key(key: &Self, prefix: &mut Prefix, mode: Mode) {
        optional(ascending()).spell(key, prefix, mode);
    }
}

impl<K: Key> Key for Reverse<K> {
    stands_for_itself!();

    #[inline(always)]
    fn compare_keys(a: &Self, b: &Self, mode: Mode) -> Ordering {
        K::compare_keys(&a.0, &b.0, mode.reversed_if(true))
    }

    #[inline(always)]
    fn spell_key(key: &Self, prefix: &mut Prefix, mode: Mode) {
        K::spell_key(&key.0, prefix, mode.reversed_if(true));
    }

    #[inline]
    fn sort_keys(keys: &mut [Self], wanted: Range<usize>, mode: Mode) -> bool {
        K::sort_keys(Self::peel_slice_mut(keys), wanted, mode.reversed_if(true))
    }
}

impl<K: Key> Key for [K] {
    stands_for_itself!();

    #[inline(always)]
    fn compare_keys(a: &Self, b: &Self, mode: Mode) -> Ordering {
        if let (Some(a), Some(b)) = (K::keys_as_bytes(a, mode), K::keys_as_bytes(b, mode)) {
            return mode.compare(a, b, compare_bytes);
        }
        let mut orderings = a.iter().zip(b).map(|(a, b)| K::compare_keys(a, b, mode));
        let first_unequal = orderings.find(|ordering| ordering.is_ne());
        first_unequal.unwrap_or_else(|| usize::compare_keys(&a.len(), &b.len(), mode))
    }

    #[inline(always)]
    fn spell_key(keys: &Self, prefix: &mut Prefix, mode: Mode) {
        if let Some(bytes) = K::keys_as_bytes(keys, mode) {
            return prefix.end_with_text(bytes, identity, mode);
        }
        // A 1 before each key and a 0 after the last put a slice before those that start with it.
        for key in keys {
            if !prefix.wants_more() {
                break;
            }
            Key::spell_key(&(true, key), prefix, mode);
        }
        Key::spell_key(&false, prefix, mode);
    }
}

/// An empty string's address may be unmapped, which makes glibc's AVX-512 `memcmp` very slow.
#[inline(always)]
fn compare_bytes(a: &[u8], b: &[u8]) -> Ordering {
    if a.len().min(b.len()) == 0 { a.len().cmp(&b.len()) } else { a.cmp(b) }
}

impl<K: Key, const N: usize> Key for [K; N] {
    stands_for_itself!();

    #[inline(always)]
    fn compare_keys(a: &Self, b: &Self, mode: Mode) -> Ordering {
        <[K]>::compare_keys(a, b, mode)
    }

    #[inline(always)]
    fn spell_key(keys: &Self, prefix: &mut Prefix, mode: Mode) {
        if let Some(bytes) = K::keys_as_bytes(keys, mode) {
            return prefix.end_with_text(bytes, identity, mode);
        }
        for key in keys {
            if !prefix.wants_more() {
                break;
            }
            K::spell_key(key, prefix, mode);
        }
    }
}

#[cfg(feature = "alloc")]
impl<K: Key> Key for alloc::vec::Vec<K> {
    #[inline(always)]
    fn key_of(value: &Self) -> impl Key {
        value.as_slice()
    }
}

impl Key for () {
    ordered_by_ord!();

    fn spell_key(_: &Self, _: &mut Prefix, _: Mode) {}
}

macro_rules! tuple {
    ($($key:ident $field:tt),+) => {
        impl<$($key: Key),+> Key for ($($key,)+) {
            stands_for_itself!();

            #[inline(always)]
            fn compare_keys(a: &Self, b: &Self, mode: Mode) -> Ordering {
                Ordering::Equal$(.then_with(|| $key::compare_keys(&a.$field, &b.$field, mode)))+
            }

            #[inline(always)]
            fn spell_key(key: &Self, prefix: &mut Prefix, mode: Mode) {
                // A key of the user's may be recursive, so no more of it is read than is kept.
                $(if prefix.wants_more() {
                    $key::spell_key(&key.$field, prefix, mode);
                })+
            }
        }
    };
}

tuple!(A 0);
tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);
tuple!(A 0, B 1, C 2, D 3, E 4);
tuple!(A 0, B 1, C 2, D 3, E 4, F 5);

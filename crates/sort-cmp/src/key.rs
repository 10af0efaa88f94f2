//! The types whose order this crate knows.

use core::cmp::Ordering;
use core::convert::identity;
use core::ops::Range;

use crate::mode::Mode;
use crate::prefix::Prefix;
use crate::{Comparator, ascending, numbers, optional};

/// A type with a built-in order. The trait is sealed.
///
/// | Type | Order |
/// | --- | --- |
/// | integers, `bool`, `char`, `Duration` | that of `Ord` |
/// | `str`, `String`, `[u8]`, `[u8; N]`, `Vec<u8>` | that of `Ord`: byte by byte |
/// | `f32`, `f64` | numeric, with −0 before +0; then NaN of either sign, all equal |
/// | `&K`, `Box<K>`, `Rc<K>`, `Arc<K>`, `Cow<K>` | that of `K` |
/// | `Option<K>` | `None` first |
/// | tuples of up to six keys | field by field |
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `sort_cmp::Key`",
    note = "for a type that is only `Ord`, use `by_ord()` or `by_key_with(key, by_ord())`"
)]
pub trait Key: Order {}

impl<K: Order + ?Sized> Key for K {}

/// The [`Key`]s that are strings or bytes, or pointers to them. The trait is sealed.
pub trait Text: Key {
    #[doc(hidden)]
    fn bytes_in(&self, _: Mode) -> &[u8];
}

/// The hidden methods of [`Comparator`], for a key's own order.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `sort_cmp::Key`",
    note = "for a type that is only `Ord`, use `by_ord()` or `by_key_with(key, by_ord())`"
)]
pub trait Order {
    fn compare_keys(a: &Self, b: &Self, mode: Mode) -> Ordering;

    fn spell_key(key: &Self, prefix: &mut Prefix, mode: Mode);

    #[inline]
    fn sort_keys(_keys: &mut [Self], _wanted: Range<usize>, _: Mode) -> bool
    where
        Self: Sized,
    {
        false
    }
}

macro_rules! order_by_ord {
    () => {
        #[inline(always)]
        fn compare_keys(a: &Self, b: &Self, mode: Mode) -> Ordering {
            mode.compare(a, b, Ord::cmp)
        }
    };
}

macro_rules! integers {
    ($($integer:ty),+) => {$(
        impl Order for $integer {
            order_by_ord!();

            #[inline(always)]
            fn spell_key(key: &Self, prefix: &mut Prefix, mode: Mode) {
                let rank = key.abs_diff(Self::MIN) as u128;
                if Self::BITS > 64 {
                    prefix.push((rank >> 64) as u64, 64, mode);
                }
                prefix.push(rank as u64, Self::BITS.min(64), mode);
            }

            #[inline]
            fn sort_keys(keys: &mut [Self], wanted: Range<usize>, mode: Mode) -> bool {
                numbers::sort_integers(keys, Self::MIN != 0, wanted, mode)
            }
        }
    )+};
}

integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

impl Order for bool {
    order_by_ord!();

    #[inline(always)]
    fn spell_key(key: &Self, prefix: &mut Prefix, mode: Mode) {
        prefix.push((*key).into(), 1, mode);
    }
}

impl Order for char {
    order_by_ord!();

    #[inline(always)]
    fn spell_key(key: &Self, prefix: &mut Prefix, mode: Mode) {
        prefix.push((*key).into(), 21, mode);
    }
}

impl Order for core::time::Duration {
    order_by_ord!();

    #[inline(always)]
    fn spell_key(key: &Self, prefix: &mut Prefix, mode: Mode) {
        prefix.push(key.as_secs(), 64, mode);
        prefix.push(key.subsec_nanos().into(), 30, mode);
    }
}

/// Cold, so that comparing two numbers does not work this out as well.
#[cold]
#[inline]
fn place_nan(are_nan: [bool; 2], mode: Mode) -> Ordering {
    let [a, b] = are_nan.map(|is_nan| is_nan == mode.puts_nan_last());
    a.cmp(&b)
}

macro_rules! floats {
    ($($float:ty: $bits:ty, $lane:ty);+) => {$(
        impl Order for $float {
            #[inline(always)]
            fn compare_keys(a: &Self, b: &Self, mode: Mode) -> Ordering {
                if a.is_nan() | b.is_nan() {
                    return place_nan([a.is_nan(), b.is_nan()], mode);
                }
                mode.compare(a, b, Self::total_cmp)
            }

            #[inline(always)]
            fn spell_key(key: &Self, prefix: &mut Prefix, mode: Mode) {
                // Setting the sign of a positive number and flipping a negative one puts them in order.
                let sign_everywhere = (key.to_bits().cast_signed() >> (<$bits>::BITS - 1)).cast_unsigned();
                let rank = key.to_bits() ^ (sign_everywhere | !(<$bits>::MAX >> 1));
                let nan = if mode.puts_nan_last() != mode.is_reversed { <$bits>::MAX } else { 0 };
                prefix.push(if key.is_nan() { nan } else { rank }.into(), <$bits>::BITS, mode);
            }

            #[inline]
            fn sort_keys(keys: &mut [Self], wanted: Range<usize>, mode: Mode) -> bool {
                numbers::sort_floats::<Self, $lane>(keys, wanted, mode)
            }
        }
    )+};
}

floats!(f32: u32, i32; f64: u64, i64);

macro_rules! text {
    ($text:ty $(, $len:ident)?) => {
        impl<$(const $len: usize)?> Order for $text {
            order_by_ord!();

            #[inline(always)]
            fn spell_key(key: &Self, prefix: &mut Prefix, mode: Mode) {
                prefix.end_with_text(key.as_ref(), identity, mode);
            }
        }

        impl<$(const $len: usize)?> Text for $text {
            #[inline(always)]
            fn bytes_in(&self, _: Mode) -> &[u8] {
                self.as_ref()
            }
        }
    };
}

text!(str);
text!([u8]);
text!([u8; N], N);
#[cfg(feature = "alloc")]
text!(alloc::string::String);
#[cfg(feature = "alloc")]
text!(alloc::vec::Vec<u8>);

macro_rules! pointer {
    ($pointer:ty $(where K: $bound:path)?) => {
        impl<K: Order + ?Sized $(+ $bound)?> Order for $pointer {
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

impl<K: Order> Order for Option<K> {
    #[inline(always)]
    fn compare_keys(a: &Self, b: &Self, mode: Mode) -> Ordering {
        optional(ascending()).compare_in(a, b, mode)
    }

    #[inline(always)]
    fn spell_key(key: &Self, prefix: &mut Prefix, mode: Mode) {
        optional(ascending()).spell(key, prefix, mode);
    }
}

impl Order for () {
    order_by_ord!();

    fn spell_key(_: &Self, _: &mut Prefix, _: Mode) {}
}

macro_rules! tuple {
    ($($key:ident $field:tt),+) => {
        impl<$($key: Order),+> Order for ($($key,)+) {
            #[inline(always)]
            fn compare_keys(a: &Self, b: &Self, mode: Mode) -> Ordering {
                Ordering::Equal$(.then_with(|| $key::compare_keys(&a.$field, &b.$field, mode)))+
            }

            #[inline(always)]
            fn spell_key(key: &Self, prefix: &mut Prefix, mode: Mode) {
                $($key::spell_key(&key.$field, prefix, mode);)+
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

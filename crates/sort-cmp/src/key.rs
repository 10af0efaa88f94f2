//! The types whose order this crate knows.

use core::cmp::Ordering;

/// A type with a built-in order. The trait is sealed.
///
/// | Type | Order |
/// | --- | --- |
/// | integers, `bool`, `char`, `str`, `String`, `[u8]`, `[u8; N]`, `Vec<u8>` | that of `Ord` |
/// | `f32`, `f64` | numeric, with −0 before +0; then NaN of either sign, all equal |
/// | `&K` | that of `K` |
/// | `Option<K>` | `None` first |
/// | tuples of two to four keys | field by field |
pub trait Key: Order {}

impl<K: Order + ?Sized> Key for K {}

/// Cannot be named outside the crate, so methods that take it can be neither called nor written.
#[derive(Debug)]
pub struct Seal;

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `sort_cmp::Key`",
    note = "use `by(Ord::cmp)` for a type that is only `Ord`, or `by_key` or `by_ref` for a field"
)]
pub trait Order {
    fn order(a: &Self, b: &Self, _: Seal) -> Ordering;
}

macro_rules! ordered_by_ord {
    ($($key:ty),+) => {$(
        impl Order for $key {
            #[inline]
            fn order(a: &Self, b: &Self, _: Seal) -> Ordering {
                a.cmp(b)
            }
        }
    )+};
}

ordered_by_ord!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
ordered_by_ord!(bool, char, str, [u8]);
#[cfg(feature = "alloc")]
ordered_by_ord!(alloc::string::String, alloc::vec::Vec<u8>);

impl<const N: usize> Order for [u8; N] {
    #[inline]
    fn order(a: &Self, b: &Self, _: Seal) -> Ordering {
        a.cmp(b)
    }
}

macro_rules! ordered_with_nan_last {
    ($($float:ty),+) => {$(
        impl Order for $float {
            #[inline]
            fn order(a: &Self, b: &Self, _: Seal) -> Ordering {
                match (a.is_nan(), b.is_nan()) {
                    (false, false) => a.total_cmp(b),
                    (a_is_nan, b_is_nan) => a_is_nan.cmp(&b_is_nan),
                }
            }
        }
    )+};
}

ordered_with_nan_last!(f32, f64);

impl<K: Order + ?Sized> Order for &K {
    #[inline]
    fn order(a: &Self, b: &Self, _: Seal) -> Ordering {
        K::order(a, b, Seal)
    }
}

impl<K: Order> Order for Option<K> {
    #[inline]
    fn order(a: &Self, b: &Self, _: Seal) -> Ordering {
        match (a, b) {
            (Some(a), Some(b)) => K::order(a, b, Seal),
            _ => a.is_some().cmp(&b.is_some()),
        }
    }
}

macro_rules! ordered_by_fields {
    ($($key:ident $field:tt),+) => {
        impl<$($key: Order),+> Order for ($($key,)+) {
            #[inline]
            fn order(a: &Self, b: &Self, _: Seal) -> Ordering {
                Ordering::Equal$(.then_with(|| $key::order(&a.$field, &b.$field, Seal)))+
            }
        }
    };
}

ordered_by_fields!(A 0, B 1);
ordered_by_fields!(A 0, B 1, C 2);
ordered_by_fields!(A 0, B 1, C 2, D 3);

//! Orders by a part of each element.

use core::cmp::Ordering;
use core::marker::PhantomData;

use crate::macros::{comparator_type, compare_plainly};
use crate::mode::Mode;
use crate::prefix::Prefix;
use crate::{Ascending, Comparator, Key, Keyed, ascending};

/// Orders by a key that is computed from each element, in ascending order.
///
/// The key cannot borrow from the element. For `(age, &name)`, chain this and [`by_ref`] with
/// [`then`](Comparator::then).
///
/// ```
/// let mut numbers = [-3i32, 1, -2];
/// sort_cmp::sort_unstable(&mut numbers, sort_cmp::by_key(|n: &i32| n.abs()));
/// assert_eq!(numbers, [1, -2, -3]);
/// ```
#[inline]
pub const fn by_key<T: ?Sized, K: Key, F: Fn(&T) -> K>(key: F) -> ByKey<T, F, Ascending<K>> {
    by_key_with(key, ascending())
}

/// [`by_key`], with the keys in any `order`.
#[inline]
pub const fn by_key_with<T: ?Sized, K, F: Fn(&T) -> K, C: Comparator<K>>(
    key: F,
    order: C,
) -> ByKey<T, F, C> {
    ByKey(PhantomData, key, order)
}

/// Orders by a key that is borrowed from each element, which std's `sort_by_key` cannot do.
///
/// A key borrowed from elsewhere goes to [`by_key`]: `by_key(|&row: &usize| names[row].as_str())`.
///
/// ```
/// let mut chords = ["Am7", "Cdim"].map(String::from);
/// sort_cmp::sort_unstable(&mut chords, sort_cmp::by_ref(|chord: &String| &chord[1..]));
/// assert_eq!(chords, ["Cdim", "Am7"]);
/// ```
#[inline]
pub const fn by_ref<T: ?Sized, K: Key + ?Sized, F: Fn(&T) -> &K>(
    key: F,
) -> ByRef<T, F, Ascending<K>> {
    by_ref_with(key, ascending())
}

/// [`by_ref`], with the keys in any `order`.
///
/// ```
/// use sort_cmp::{by_ref_with, human_order, sort};
///
/// let mut takes = [(String::from("take10"), 'a'), (String::from("take9"), 'b')];
/// sort(&mut takes, by_ref_with(|take: &(String, char)| &take.0, human_order()));
/// assert_eq!(takes[0].1, 'b');
/// ```
#[inline]
pub const fn by_ref_with<T: ?Sized, K: ?Sized, F: Fn(&T) -> &K, C: Comparator<K>>(
    key: F,
    order: C,
) -> ByRef<T, F, C> {
    ByRef(PhantomData, key, order)
}

comparator_type! {
    /// The comparator from [`by_key`] and [`by_key_with`].
    ByKey<T, F, C>, 1, 2
}

comparator_type! {
    /// The comparator from [`by_ref`] and [`by_ref_with`].
    ByRef<T, F, C>, 1, 2
}

/// Implements the traits, given what the function returns and any `&` that makes that a `&K`.
macro_rules! projection {
    ($name:ident, K $(: ?$sized:ident)?, $output:ty $(, $borrow:tt)?) => {
        impl<T: ?Sized, K $(: ?$sized)?, F, C> Comparator<T> for $name<T, F, C>
        where
            F: Fn(&T) -> $output,
            C: Comparator<K>,
        {
            compare_plainly!(T);

            #[inline(always)]
            fn compare_in(&self, a: &T, b: &T, mode: Mode) -> Ordering {
                self.2.compare_in($($borrow)? self.1(a), $($borrow)? self.1(b), mode)
            }

            #[inline(always)]
            fn spell(&self, item: &T, prefix: &mut Prefix, mode: Mode) {
                self.2.spell($($borrow)? self.1(item), prefix, mode);
            }
        }

        impl<T: ?Sized, K $(: ?$sized)?, F, C> Keyed<T> for $name<T, F, C>
        where
            F: Fn(&T) -> $output,
            C: Comparator<K>,
        {
            type Key = K;

            #[inline(always)]
            fn compare_to_key(&self, item: &T, key: &K, mode: Mode) -> Ordering {
                self.2.compare_in($($borrow)? self.1(item), key, mode)
            }
        }
    };
}

projection!(ByKey, K, K, &);
projection!(ByRef, K: ?Sized, &K);

//! The types whose order this crate knows.

mod compound;
mod scalars;
mod text;

use core::cmp::Ordering;
use core::ops::Range;

use crate::mode::Mode;
use crate::prefix::Prefix;

/// A type with an order that the sorts can see into.
///
/// | Type | Order |
/// | --- | --- |
/// | integers, `NonZero`, `bool`, `char`, `Duration`, `SystemTime`, `Instant` | that of `Ord` |
/// | `str`, `String`, `OsStr`, `OsString` | that of `Ord`: byte by byte |
/// | `Path`, `PathBuf` | that of `Ord`: component by component |
/// | `f32`, `f64` | numeric, with −0 before +0; then NaN of either sign, all equal |
/// | `&K`, `Box<K>`, `Rc<K>`, `Arc<K>`, `Cow<K>` | that of `K` |
/// | `Reverse<K>` | the opposite of that of `K` |
/// | `Option<K>` | `None` first |
/// | tuples of up to six keys, `[K; N]`, `[K]`, `Vec<K>` | field by field; then the shorter first |
///
/// A type of your own becomes a key by naming another key that stands for it:
///
/// ```
/// use sort_cmp::{Key, ascending, sort_unstable};
///
/// #[derive(Debug, PartialEq)]
/// struct Hertz(f32);
///
/// impl Key for Hertz {
///     fn key_of(pitch: &Self) -> impl Key {
///         pitch.0
///     }
/// }
///
/// let mut pitches = [Some(Hertz(440.0)), None, Some(Hertz(261.6))];
/// sort_unstable(&mut pitches, ascending());
/// assert_eq!(pitches, [None, Some(Hertz(261.6)), Some(Hertz(440.0))]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `sort_cmp::Key`",
    note = "for a type of your own, implement `Key::key_of`",
    note = "for a type that is only `Ord`, use `by_ord()` or `by_key_with(key, by_ord())`"
)]
pub trait Key {
    /// A key of another type that goes in the order wanted for `value`. It may borrow, as
    /// `(value.year, &value.title)` does. Giving `value` itself would recurse without end.
    ///
    /// The stable sorts see into such a key. `sort_unstable` compares it, even if it is a bare number.
    fn key_of(value: &Self) -> impl Key;

    // The rest are the hidden methods of `Comparator`, for a key's own order.

    #[doc(hidden)]
    #[inline(always)]
    fn compare_keys(a: &Self, b: &Self, mode: Mode) -> Ordering {
        Key::compare_keys(&Self::key_of(a), &Self::key_of(b), mode)
    }

    #[doc(hidden)]
    #[inline(always)]
    fn spell_key(key: &Self, prefix: &mut Prefix, mode: Mode) {
        Key::spell_key(&Self::key_of(key), prefix, mode);
    }

    #[doc(hidden)]
    #[inline]
    fn sort_keys(_keys: &mut [Self], _wanted: Range<usize>, _: Mode) -> bool
    where
        Self: Sized,
    {
        false
    }

    /// Gives the keys back as bytes if that is what they are, so that slices of them count as text.
    #[doc(hidden)]
    #[inline(always)]
    fn keys_as_bytes(_keys: &[Self], _: Mode) -> Option<&[u8]>
    where
        Self: Sized,
    {
        None
    }
}

/// The [`Key`]s that are strings, paths or bytes, or pointers to them. The trait is sealed.
pub trait Text: Key {
    #[doc(hidden)]
    fn bytes_in(&self, _: Mode) -> &[u8];
}

/// Defines `key_of` for a key that defines the hidden methods, and so never has it called.
macro_rules! stands_for_itself {
    () => {
        #[inline(always)]
        fn key_of(value: &Self) -> impl Key {
            value
        }
    };
}

macro_rules! ordered_by_ord {
    () => {
        $crate::key::stands_for_itself!();

        #[inline(always)]
        fn compare_keys(a: &Self, b: &Self, mode: Mode) -> core::cmp::Ordering {
            mode.compare(a, b, Ord::cmp)
        }
    };
}

use {ordered_by_ord, stands_for_itself};

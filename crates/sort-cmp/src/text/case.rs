//! The order that ignores ASCII case.

use core::cmp::Ordering;
use core::marker::PhantomData;

use super::mismatch::{Mismatch, lowercase};
use crate::macros::{comparator_type, compare_plainly};
use crate::mode::Mode;
use crate::prefix::Prefix;
use crate::{Comparator, Text};

/// Orders strings or bytes without regard to ASCII case, by treating `A` to `Z` as `a` to `z`.
///
/// ```
/// let mut names = ["bass", "Alto", "Cello"];
/// sort_cmp::sort(&mut names, sort_cmp::ignoring_ascii_case());
/// assert_eq!(names, ["Alto", "bass", "Cello"]);
/// ```
#[inline]
pub const fn ignoring_ascii_case<T: Text + ?Sized>() -> IgnoringAsciiCase<T> {
    IgnoringAsciiCase(PhantomData)
}

comparator_type! {
    /// The comparator from [`ignoring_ascii_case`].
    IgnoringAsciiCase<T>
}

impl<T: Text + ?Sized> Comparator<T> for IgnoringAsciiCase<T> {
    compare_plainly!(T);

    #[inline]
    fn compare_in(&self, a: &T, b: &T, mode: Mode) -> Ordering {
        mode.compare(a.bytes_in(mode), b.bytes_in(mode), |a, b| Mismatch::of::<true>(a, b).ordering)
    }

    #[inline]
    fn spell(&self, item: &T, prefix: &mut Prefix, mode: Mode) {
        prefix.end_with_text(item.bytes_in(mode), lowercase, mode);
    }
}

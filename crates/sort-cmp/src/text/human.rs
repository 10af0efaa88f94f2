//! The orders that read digits as numbers.

use core::cmp::Ordering;
use core::convert::identity;
use core::iter;
use core::marker::PhantomData;

use super::mismatch::Mismatch;
use crate::macros::{comparator_type, compare_plainly};
use crate::mode::Mode;
use crate::prefix::Prefix;
use crate::{Comparator, Text};

/// Orders strings or bytes in natural order, so that `p9` comes before `p10`.
///
/// Each run of ASCII digits is compared as a whole number, of any length. Minus signs and decimal
/// points are ordinary text. Strings that differ only in leading zeros are ordered byte by byte.
///
/// ```
/// let mut pages = ["p9", "p004", "p10", "p2"];
/// sort_cmp::sort(&mut pages, sort_cmp::human_order());
/// assert_eq!(pages, ["p2", "p004", "p9", "p10"]);
/// ```
#[inline]
pub const fn human_order<T: Text + ?Sized>() -> HumanOrder<T> {
    HumanOrder(PhantomData)
}

/// Like [`human_order`], but treats `A` to `Z` as `a` to `z`.
///
/// A file's extension is ordinary text, so `take-2.wav` comes before `take.wav`, because `-` comes
/// before `.`. To list `take.wav` first, order by the stem and then by the extension:
///
/// ```
/// use std::path::{Path, PathBuf};
/// use sort_cmp::{Comparator, by_optional_ref_with, human_order_ignoring_ascii_case, sort};
///
/// let mut files = ["take-10.wav", "take-2.wav", "Take.wav", "take.flac"].map(PathBuf::from);
/// let human = human_order_ignoring_ascii_case();
/// let by_stem = by_optional_ref_with(|file: &PathBuf| file.file_stem(), human);
/// sort(&mut files, by_stem.then(by_optional_ref_with(|file: &PathBuf| file.extension(), human)));
/// assert_eq!(files, ["take.flac", "Take.wav", "take-2.wav", "take-10.wav"].map(Path::new));
/// ```
#[inline]
pub const fn human_order_ignoring_ascii_case<T: Text + ?Sized>() -> HumanOrderIgnoringAsciiCase<T> {
    HumanOrderIgnoringAsciiCase(PhantomData)
}

comparator_type! {
    /// The comparator from [`human_order`].
    HumanOrder<T>
}

comparator_type! {
    /// The comparator from [`human_order_ignoring_ascii_case`].
    HumanOrderIgnoringAsciiCase<T>
}

macro_rules! human {
    ($name:ident, ignores_case: $ignores_case:literal) => {
        impl<T: Text + ?Sized> Comparator<T> for $name<T> {
            compare_plainly!(T);

            #[inline]
            fn compare_in(&self, a: &T, b: &T, mode: Mode) -> Ordering {
                mode.compare(a.bytes_in(mode), b.bytes_in(mode), compare_human::<$ignores_case>)
            }

            #[inline]
            fn spell(&self, item: &T, prefix: &mut Prefix, mode: Mode) {
                spell_human::<$ignores_case>(item.bytes_in(mode), prefix, mode);
            }
        }
    };
}

human!(HumanOrder, ignores_case: false);
human!(HumanOrderIgnoringAsciiCase, ignores_case: true);

#[inline]
fn compare_human<const IGNORES_CASE: bool>(a: &[u8], b: &[u8]) -> Ordering {
    let Mismatch { at, ordering } = Mismatch::of::<IGNORES_CASE>(a, b);
    // Numbers that are equally long go in the order of their digits, whatever zeros lead them.
    if leading_digits(&a[at..]) == leading_digits(&b[at..]) {
        return ordering;
    }
    let start = at - a[..at].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    compare_tokens::<IGNORES_CASE>(&a[start..], &b[start..]).then(ordering)
}

#[inline(always)]
fn leading_digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

fn compare_tokens<const IGNORES_CASE: bool>(a: &[u8], b: &[u8]) -> Ordering {
    tokens::<IGNORES_CASE>(a).cmp(tokens::<IGNORES_CASE>(b))
}

/// A byte, or a whole run of digits. The derived order is the human one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Token<'a> {
    /// `0` stands for any number.
    byte: u8,
    digit_count: usize,
    /// Without leading zeros, and `None` if that leaves none. Comparing empty slices would call `memcmp`, which
    /// can be very slow for their addresses.
    digits: Option<&'a [u8]>,
}

fn tokens<const IGNORES_CASE: bool>(mut text: &[u8]) -> impl Iterator<Item = Token<'_>> {
    iter::from_fn(move || {
        let (&byte, rest) = text.split_first()?;
        if !byte.is_ascii_digit() {
            text = rest;
            let byte = if IGNORES_CASE { byte.to_ascii_lowercase() } else { byte };
            return Some(Token { byte, digit_count: 0, digits: None });
        }
        let zeros = text.iter().take_while(|&&byte| byte == b'0').count();
        let digit_count = leading_digits(&text[zeros..]);
        let digits;
        (digits, text) = text[zeros..].split_at(digit_count);
        Some(Token { byte: b'0', digit_count, digits: (digit_count > 0).then_some(digits) })
    })
}

/// Spells the tokens' fields in turn, up to a count of digits that is too large for a byte.
fn spell_human<const IGNORES_CASE: bool>(text: &[u8], prefix: &mut Prefix, mode: Mode) {
    for token in tokens::<IGNORES_CASE>(text) {
        if !prefix.wants_more() {
            break;
        }
        prefix.push(token.byte.into(), 8, mode);
        if token.byte == b'0' {
            let count = u8::try_from(token.digit_count).unwrap_or(u8::MAX);
            prefix.push(count.into(), 8, mode);
            if count == u8::MAX {
                prefix.cut_short();
            }
            for digit in token.digits.unwrap_or_default() {
                prefix.push((digit - b'0').into(), 4, mode);
            }
        }
    }
    prefix.end_with_text(&[], identity, mode);
}

//! [`CharSet`] and its iterators.

mod iter;
mod wide;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;

pub use iter::{FindIter, Split};
use wide::{Anchor, WideChars};

use crate::ByteSet;

/// A set of characters to search for in a `&str`. Offsets are in bytes, and never split a character.
///
/// An ASCII set is a [`ByteSet`]. Any other is searched by vectors for one byte of each member, and
/// only the characters that hold such a byte are decoded.
///
/// ```
/// use search::CharSet;
///
/// let accidentals = CharSet::new("♯♭#".chars());
/// assert_eq!(accidentals.find("é B♭"), Some(4));
/// assert_eq!(accidentals.trim_end("B♭♭"), "B");
/// ```
#[derive(Clone)]
pub struct CharSet {
    ascii: ByteSet,
    wide: WideChars,
    /// The ASCII members, and the anchor byte of each wide one.
    anchors: ByteSet,
}

impl CharSet {
    /// The set of these characters, in any order. Duplicates are fine.
    pub fn new(members: impl IntoIterator<Item = char>) -> Self {
        let (ascii, wide): (Vec<char>, Vec<char>) = members.into_iter().partition(char::is_ascii);
        let ascii = ByteSet::from_iter(ascii.into_iter().map(|member| member as u8));
        let (wide, anchors) = WideChars::new(&wide);
        Self { ascii, wide, anchors: ascii | anchors }
    }

    /// The set of the characters in `members`, made at compile time so that it can stand in a `static`.
    ///
    /// It equals the set from [`new`](Self::new), but looks a character beyond ASCII up in `members`
    /// itself. With more than a few dozen of those, `new` in a `LazyLock` is faster.
    ///
    /// ```
    /// static ACCIDENTALS: search::CharSet = search::CharSet::from_static("♯♭#");
    /// assert_eq!(ACCIDENTALS.find("B♭"), Some(1));
    /// ```
    #[must_use]
    pub const fn from_static(members: &'static str) -> Self {
        let ascii = ByteSet::new(members.as_bytes()).intersection(ByteSet::range(0..=0x7F));
        let (anchor, anchors) = Anchor::choose(members);
        Self { ascii, wide: WideChars::listed(members, anchor), anchors: ascii.union(anchors) }
    }

    /// Whether `character` is a member.
    #[inline]
    #[must_use]
    pub fn contains(&self, character: char) -> bool {
        if character.is_ascii() {
            self.ascii.contains(character as u8)
        } else {
            self.wide.contains(character)
        }
    }

    /// The number of members.
    #[must_use]
    pub fn len(&self) -> usize {
        self.members().count()
    }

    /// Whether there are no members.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.anchors.is_empty()
    }

    /// The members, in ascending order.
    pub fn members(&self) -> impl DoubleEndedIterator<Item = char> + Clone {
        self.ascii.members().map(char::from).chain(self.wide.members())
    }

    /// Whether `text` holds any member.
    #[inline]
    #[must_use]
    pub fn is_match(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    /// The offset of the first member in `text`: `text.find(|c| set.contains(c))`.
    #[inline]
    #[must_use]
    pub fn find(&self, text: &str) -> Option<usize> {
        if self.wide.is_empty() {
            self.ascii.find(text.as_bytes())
        } else {
            self.find_iter(text).next()
        }
    }

    /// The offset at which the last member in `text` starts.
    #[inline]
    #[must_use]
    pub fn rfind(&self, text: &str) -> Option<usize> {
        if self.wide.is_empty() {
            self.ascii.rfind(text.as_bytes())
        } else {
            self.find_iter(text).next_back()
        }
    }

    /// The offset of the first character in `text` that is not a member.
    #[inline]
    #[must_use]
    pub fn find_not(&self, text: &str) -> Option<usize> {
        let rest = self.trim_start(text);
        (!rest.is_empty()).then_some(text.len() - rest.len())
    }

    /// The offset at which the last character in `text` that is not a member starts.
    #[inline]
    #[must_use]
    pub fn rfind_not(&self, text: &str) -> Option<usize> {
        self.trim_end(text).char_indices().next_back().map(|(offset, _)| offset)
    }

    /// How many characters of `text` are members.
    #[inline]
    #[must_use]
    pub fn count(&self, text: &str) -> usize {
        if self.wide.is_empty() {
            self.ascii.count(text.as_bytes())
        } else {
            self.find_iter(text).count()
        }
    }

    /// The offsets at which the members in `text` start, from either end.
    #[inline]
    pub fn find_iter<'s, 't>(&'s self, text: &'t str) -> FindIter<'s, 't> {
        FindIter::new(self, text)
    }

    /// The parts of `text` between members, empty ones included, as [`str::split`] gives them.
    ///
    /// ```
    /// let stops = search::CharSet::new("，。".chars());
    /// assert!(stops.split("一，二。").eq(["一", "二", ""]));
    /// ```
    #[inline]
    pub fn split<'s, 't>(&'s self, text: &'t str) -> Split<'s, 't> {
        Split::new(self, text)
    }

    /// `text` without the members at its start and its end.
    #[inline]
    #[must_use]
    pub fn trim<'t>(&self, text: &'t str) -> &'t str {
        self.trim_end(self.trim_start(text))
    }

    /// `text` without the members at its start.
    #[inline]
    #[must_use]
    pub fn trim_start<'t>(&self, mut text: &'t str) -> &'t str {
        loop {
            text = &text[self.ascii.find_not(text.as_bytes()).unwrap_or(text.len())..];
            let rest = text.trim_start_matches(|character| self.wide.contains(character));
            if rest.len() == text.len() {
                return text;
            }
            text = rest;
        }
    }

    /// `text` without the members at its end.
    #[inline]
    #[must_use]
    pub fn trim_end<'t>(&self, mut text: &'t str) -> &'t str {
        loop {
            text = &text[..self.ascii.trim_end(text.as_bytes()).len()];
            let rest = text.trim_end_matches(|character| self.wide.contains(character));
            if rest.len() == text.len() {
                return text;
            }
            text = rest;
        }
    }

    /// Describes how this processor searches long text. The wording is for people and may change.
    #[must_use]
    pub fn strategy(&self) -> impl fmt::Display + use<> {
        let bytes = self.anchors.strategy();
        if self.wide.is_empty() {
            bytes.to_string()
        } else {
            format!("{bytes} for each character's {}, then decoding", self.wide.anchor())
        }
    }

    /// The member whose anchor byte is at `offset`, if that is what the byte turns out to be.
    #[inline]
    fn member_at(&self, text: &str, offset: usize) -> Option<Range<usize>> {
        if self.wide.is_empty() || text.as_bytes()[offset].is_ascii() {
            Some(offset..offset + 1)
        } else {
            self.wide.member_at(text, offset)
        }
    }
}

/// The empty set, which matches nothing.
impl Default for CharSet {
    fn default() -> Self {
        Self::new([])
    }
}

impl FromIterator<char> for CharSet {
    fn from_iter<I: IntoIterator<Item = char>>(members: I) -> Self {
        Self::new(members)
    }
}

impl PartialEq for CharSet {
    fn eq(&self, other: &Self) -> bool {
        self.members().eq(other.members())
    }
}

impl Eq for CharSet {}

impl Hash for CharSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.members().for_each(|member| member.hash(state));
        // No character, so that one set's hash input is never the start of another's.
        state.write_u32(u32::MAX);
    }
}

impl fmt::Debug for CharSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CharSet").field(&String::from_iter(self.members())).finish()
    }
}

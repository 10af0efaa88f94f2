//! Transposes whole song sheets, or rewrites their chords as numbers.
//!
//! A *song sheet*, or chart, is plain text with lyrics and chord symbols. The chords may be on
//! lines above the words, or in brackets among the words as in the ChordPro format.
//!
//! ```
//! let sheet = "C    G7(b9)  Am*  /G\nA day away,  Am I";
//! let higher = "Eb   Bb7(b9) Cm*  /Bb\nA day away,  Am I";
//! assert_eq!(pitch::chart::transpose(sheet, 3), higher);
//!
//! let chordpro = "{key: F}\n[F]Frère [A#]Jacques";
//! assert_eq!(pitch::chart::transpose(chordpro, 2), "{key: G}\n[G]Frère [C]Jacques");
//! ```
//!
//! Parsing never fails, and takes time linear in the length of the text. Use a [`Chart`] to get the
//! key and the chords, to write the chords as numbers, or to list what was not understood.
//!
//! # What is transposed
//!
//! - The chords on a *chord line*. That is a line of chords, which may also have bar lines, repeat
//!   marks such as `x2`, a label such as `Intro:`, and remarks. A line of lyrics does not become a
//!   chord line because it has words that are also chords, such as `A`, `Am` and `Go`.
//! - Chords in brackets or parentheses among the words, as in `[Am]day`.
//! - The key in a ChordPro directive such as `{key: G}`, or in a heading such as `Key: G`.
//!
//! Only the root and bass of each chord change. They are spelled by [`Key::transpose`], with `♯`
//! and `♭` if the sheet uses those signs.
//!
//! Tablature (fret numbers drawn on a line for each string), tunings, fingerings, strumming
//! patterns and lines that start with `#` are left unchanged, so a passage in tablature stays in
//! the old key. Other ChordPro directives are also left unchanged, apart from the chords in a
//! `{comment: …}`.
//!
//! # How the key is chosen
//!
//! The key decides how the chords are spelled. A `{key: …}` directive sets it for the chords that
//! follow. If the sheet has no such directive, the key is [detected](Key::detect) from the chords.
//! A heading such as `Key: G` is used instead if at least as many chords fit its scale. They may
//! not fit if the sheet shows the shapes to play with a [capo](crate::Capo).
//!
//! # Columns
//!
//! When a chord's name changes length, the spaces after it grow or shrink so that the next chord
//! stays in its column. Lyrics are never changed, and at least one space is kept between chords. If
//! that pushes a chord to the right, later chords return to their columns where there is room.
//!
//! On a chord line with no lyrics under it, a single space stays a single space. Tab stops are
//! assumed to be eight columns apart.

mod columns;
mod line;
mod lookalikes;
mod sheet;
mod tokens;
mod write;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

use crate::chord::Written;
use crate::{Chord, Key, Notation};
use columns::Spacing;

/// Transposes a song sheet up by `semitones`, or down if that is negative. If the new key has two
/// names, the one with fewer sharps or flats is used.
///
/// This is short for `Chart::new(text).transposed_by(semitones)`.
#[must_use]
pub fn transpose(text: &str, semitones: i32) -> String {
    Chart::new(text).transposed_by(semitones)
}

/// A parsed song sheet. It borrows the text, and records where the chords are.
///
/// ```
/// use pitch::chart::Chart;
///
/// let chart = Chart::new("G    Em   Cmja7   D\nOver the  hills and far");
/// assert_eq!(chart.key(), "G".parse().ok());
/// assert_eq!(chart.nashville(), "1    6m   Cmja7   5\nOver the  hills and far");
///
/// let typo = chart.unknown().next().unwrap();
/// assert_eq!((typo.text, typo.line), ("Cmja7", 1));
/// ```
pub struct Chart<'a> {
    text: &'a str,
    notation: Notation,
    /// In the order of the text.
    items: Vec<Item>,
    unknown: Vec<Unknown<'a>>,
    key: Option<Key>,
}

/// A piece of text that is where a chord or a key could be, but was not understood. It comes from
/// [`Chart::unknown`], and is left unchanged when the sheet is rewritten.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Unknown<'a> {
    /// The text, exactly as it appears in the sheet.
    pub text: &'a str,
    /// The line number, counting from 1.
    pub line: usize,
    /// The offset in bytes from the start of the sheet.
    pub offset: usize,
}

/// A piece of the text that changes with the key.
struct Item {
    span: Range<usize>,
    kind: Kind,
    spacing: Spacing,
}

enum Kind {
    /// Its ranges count from the start of the item.
    Symbol(Written),
    /// The item is the tonic alone. `is_binding` says whether the chords after it are in this key.
    Key { key: Key, is_binding: bool },
}

impl<'a> Chart<'a> {
    /// Parses a sheet that uses English note names.
    #[must_use]
    pub fn new(text: &'a str) -> Self {
        Self::with_notation(text, Notation::English)
    }

    /// Parses a sheet that uses the note names of `notation`. Transposed sheets use the same names.
    #[must_use]
    pub fn with_notation(text: &'a str, notation: Notation) -> Self {
        let (items, unknown) = sheet::read(text, notation);
        let mut chart = Self { text, notation, items, unknown, key: None };
        let stated = chart.items.iter().find_map(Item::binding_key);
        chart.key = stated.or_else(|| chart.likeliest_key());
        chart
    }

    /// The key of a heading, unless more of the chords fit the one that they suggest themselves.
    fn likeliest_key(&self) -> Option<Key> {
        let chords = Vec::from_iter(self.chords());
        let fit = |key: &Key| {
            let scale = key.pitch_classes();
            chords.iter().filter(|chord| chord.pitch_classes().is_subset(scale)).count()
        };
        let heading = self.items.iter().find_map(|item| match item.kind {
            Kind::Key { key, .. } => Some(key),
            Kind::Symbol(_) => None,
        });
        Key::detect(&chords).into_iter().chain(heading).max_by_key(fit)
    }

    /// Sets the key in which the sheet starts. Use this if the sheet does not state its key and the
    /// wrong one was detected. A `{key: …}` directive still applies to the chords after it.
    #[must_use]
    pub fn in_key(self, key: Key) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Returns the key in which the sheet starts.
    ///
    /// Unless you set it with [`in_key`](Self::in_key), this is the key of the first `{key: …}`
    /// directive, or else one [chosen from a heading or the chords](self#how-the-key-is-chosen). It
    /// is `None` if the sheet has no key directive, key heading or chords.
    #[must_use]
    pub fn key(&self) -> Option<Key> {
        self.key
    }

    /// Returns an iterator over the chords, in the order that they appear in the text.
    pub fn chords(&self) -> impl DoubleEndedIterator<Item = Chord> + FusedIterator + Clone {
        self.items.iter().filter_map(|item| match &item.kind {
            Kind::Symbol(written) => written.symbol.chord(),
            Kind::Key { .. } => None,
        })
    }

    /// Returns an iterator over the text that was not understood on chord lines, in brackets among
    /// the lyrics, and in `{key: …}` directives.
    ///
    /// A mistyped chord shows up here, as does a remark such as `palm muted`.
    pub fn unknown(
        &self,
    ) -> impl DoubleEndedIterator<Item = Unknown<'a>> + ExactSizeIterator + FusedIterator + Clone
    {
        self.unknown.iter().copied()
    }

    /// Returns the sheet transposed up by `semitones`, or down if that is negative. A multiple of
    /// 12 returns the text unchanged.
    #[must_use]
    pub fn transposed_by(&self, semitones: i32) -> String {
        if semitones % 12 == 0 {
            return self.text.into();
        }
        self.write_moved(|key| key.transposed_by(semitones))
    }

    /// Returns the sheet transposed so that it starts in the key `to`. The spelling of `to` is
    /// kept, so `F#` and `Gb` give different chord names.
    ///
    /// A major song stays major, and a minor song stays minor. If `to` has the other mode, its
    /// [relative](Key::relative) key is used. So asking for a minor song in `C` gives it in `Am`.
    #[must_use]
    pub fn transposed_to(&self, to: Key) -> String {
        let Some(from) = self.key else { return self.text.into() };
        let to = if to.mode() == from.mode() { to } else { to.relative() };
        let semitones = (to.tonic() - from.tonic()).semitones().value().into();
        self.write_moved(|key| if key == from { to } else { key.transposed_by(semitones) })
    }

    /// Returns the sheet with each chord written as a [Nashville number](Key::nashville).
    #[must_use]
    pub fn nashville(&self) -> String {
        self.write_numbers(Key::nashville)
    }

    /// Returns the sheet with each chord written as a [Roman numeral](Key::roman).
    #[must_use]
    pub fn roman(&self) -> String {
        self.write_numbers(Key::roman)
    }
}

impl fmt::Debug for Chart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chart")
            .field("key", &self.key)
            .field("chords", &Vec::from_iter(self.chords()))
            .field("unknown", &self.unknown)
            .finish_non_exhaustive()
    }
}

impl Item {
    fn binding_key(&self) -> Option<Key> {
        if let Kind::Key { key, is_binding: true } = self.kind { Some(key) } else { None }
    }
}

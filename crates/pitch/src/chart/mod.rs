//! Whole song sheets: chords on lines above the words, and ChordPro's chords in brackets.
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
//! Reading never fails and takes time linear in the text. [`Chart`] gives the key and the chords, writes
//! the sheet in numbers, and lists what it did not understand.
//!
//! # What moves
//!
//! - The chords on a *chord line*. That is a line of chords, perhaps among bar lines, repeat marks such as
//!   `x2`, a label such as `Intro:`, and remarks. Words that are also chords, such as `A`, `Am` and `Go`,
//!   do not make a line of other words a chord line.
//! - Chords in brackets or parentheses among the words, as in `[Am]day`.
//! - The key of ChordPro's `{key: G}`, which spells the chords from there on. With none, the key is
//!   [detected](Key::detect). A heading such as `Key: G` moves too. It is believed if the chords fit it,
//!   which with a capo they may not.
//!
//! Only roots and basses change. They are spelled by [`Key::transpose`], with `♯` and `♭` if the sheet
//! uses those. Tablature, tunings, fingerings, strumming patterns and lines that start with `#` stay as they
//! are, so a riff in tablature is still in the old key. So do ChordPro's directives, apart from the chords in
//! a `{comment: …}`.
//!
//! # Columns
//!
//! The spaces after a chord grow or shrink so that the next one keeps its column. Lyrics are never changed
//! and one space always stays, so a chord with no room moves right, and later ones return to their
//! columns. A line with no words under it keeps its single spaces. Tab stops are taken to be eight apart.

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

/// A sheet some `semitones` higher, or lower if negative, in the key with the simpler signature.
///
/// This is short for `Chart::new(text).transposed_by(semitones)`.
#[must_use]
pub fn transpose(text: &str, semitones: i32) -> String {
    Chart::new(text).transposed_by(semitones)
}

/// A song sheet whose chords have been found.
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

/// Something that was not understood where a chord or a key could stand. It is left as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Unknown<'a> {
    /// As it stands in the sheet.
    pub text: &'a str,
    /// The number of its line, from 1.
    pub line: usize,
    /// Its offset in bytes from the start of the sheet.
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
    /// Reads a sheet with English note names.
    #[must_use]
    pub fn new(text: &'a str) -> Self {
        Self::with_notation(text, Notation::English)
    }

    /// Reads a sheet whose notes are named in `notation`. It is written in the same.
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

    /// Corrects the key in which the sheet starts, where it states none and detection went wrong.
    #[must_use]
    pub fn in_key(self, key: Key) -> Self {
        Self { key: Some(key), ..self }
    }

    /// The key of the first `{key: …}`, or else that of a heading or of the chords. `None` if there are none.
    #[must_use]
    pub fn key(&self) -> Option<Key> {
        self.key
    }

    /// The chords, in the order of the text.
    pub fn chords(&self) -> impl DoubleEndedIterator<Item = Chord> + FusedIterator + Clone {
        self.items.iter().filter_map(|item| match &item.kind {
            Kind::Symbol(written) => written.symbol.chord(),
            Kind::Key { .. } => None,
        })
    }

    /// What was not understood on chord lines, in the brackets among lyrics and in `{key: …}`.
    ///
    /// A mistyped chord shows up here, as does a remark such as `palm muted`.
    pub fn unknown(
        &self,
    ) -> impl DoubleEndedIterator<Item = Unknown<'a>> + ExactSizeIterator + FusedIterator + Clone
    {
        self.unknown.iter().copied()
    }

    /// The sheet some `semitones` higher, or lower if negative. Whole octaves change nothing.
    #[must_use]
    pub fn transposed_by(&self, semitones: i32) -> String {
        if semitones % 12 == 0 {
            return self.text.into();
        }
        self.write_moved(|key| key.transposed_by(semitones))
    }

    /// The sheet moved so that it starts in the key `to`, spelled as that is.
    ///
    /// A song keeps its mode. So one in a minor key that is asked for in `C` goes to `Am`, which has the
    /// same signature.
    #[must_use]
    pub fn transposed_to(&self, to: Key) -> String {
        let Some(from) = self.key else { return self.text.into() };
        let to = if to.mode() == from.mode() { to } else { to.relative() };
        let semitones = (to.tonic() - from.tonic()).semitones().value().into();
        self.write_moved(|key| if key == from { to } else { key.transposed_by(semitones) })
    }

    /// The sheet with each chord as a [Nashville number](Key::nashville).
    #[must_use]
    pub fn nashville(&self) -> String {
        self.write_numbers(Key::nashville)
    }

    /// The sheet with each chord as a [Roman numeral](Key::roman).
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

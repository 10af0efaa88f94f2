//! Writes a sheet in another key, or in numbers.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::Display;

use super::columns::Columns;
use super::{Chart, Item, Kind};
use crate::chord::Written;
use crate::{Chord, Key, Mode, Notation, Note, Symbol};

impl Chart<'_> {
    /// `target` gives the new key for each of the sheet's.
    pub(super) fn write_moved(&self, target: impl Fn(Key) -> Key) -> String {
        let has_signs = self
            .items
            .iter()
            .any(|item| self.root_and_bass(item).iter().any(|note| note.contains(['♯', '♭'])));
        let names = Names {
            notation: self.notation,
            signs: if has_signs { ['♭', '♯'] } else { ['b', '#'] },
        };
        self.write(|item, old, key| match &item.kind {
            Kind::Key { key, .. } => names.like(old, target(*key).tonic()),
            Kind::Symbol(written) => names.symbol(old, written, key, target(key)),
        })
    }

    pub(super) fn write_numbers<D: Display>(&self, number: impl Fn(Key, Chord) -> D) -> String {
        self.write(|item, old, key| match item.kind {
            Kind::Symbol(Written { symbol: Symbol::Chord(chord), .. }) => {
                number(key, key.respell(chord)).to_string()
            }
            Kind::Symbol(Written { symbol: Symbol::Bass(bass), .. }) => {
                format!("/{}", key.step(key.respell_bass(bass)))
            }
            _ => old.into(),
        })
    }

    /// `rewrite` is given each item, its text and the key in force.
    fn write(&self, rewrite: impl Fn(&Item, &str, Key) -> String) -> String {
        // A sheet of bass notes alone has no key.
        let mut key = self.key.unwrap_or(Key::new(Note::C, Mode::Major));
        let (mut columns, mut copied) = (Columns::with_capacity(self.text.len()), 0);
        for item in &self.items {
            key = item.binding_key().unwrap_or(key);
            let old = &self.text[item.span.clone()];
            columns.copy(&self.text[copied..item.span.start]);
            columns.replace(old, &rewrite(item, old, key), item.spacing);
            copied = item.span.end;
        }
        columns.copy(&self.text[copied..]);
        columns.output
    }

    fn root_and_bass(&self, item: &Item) -> [&str; 2] {
        let text = &self.text[item.span.clone()];
        match &item.kind {
            Kind::Symbol(written) => [&text[written.root.clone()], &text[written.bass.clone()]],
            Kind::Key { .. } => [text, ""],
        }
    }
}

/// How one sheet writes its notes.
struct Names {
    notation: Notation,
    /// The flat and the sharp.
    signs: [char; 2],
}

impl Names {
    fn symbol(&self, old: &str, written: &Written, from: Key, to: Key) -> String {
        let bass = |note| self.like(&old[written.bass.clone()], note);
        let between = &old[written.root.end..written.bass.start];
        let chord = match written.symbol {
            Symbol::Chord(chord) => from.transpose(chord, to),
            Symbol::Bass(note) => {
                return format!("{between}{}", bass(from.moved(from.respell_bass(note), to)));
            }
            Symbol::NoChord => return old.into(),
        };
        let root = self.like(&old[written.root.clone()], chord.root());
        let bass = if written.bass.is_empty() { String::new() } else { bass(chord.bass()) };
        let new = format!("{root}{between}{bass}");
        if !between.starts_with(['b', '#', '♭', '♯'])
            || self.notation.parse_chord(&new) == Ok(chord)
        {
            return new;
        }
        // A semitone above `F#b9` is not `Gb9`.
        let suffix = between.trim_end_matches('/');
        format!("{root}({suffix}){}{bass}", &between[suffix.len()..])
    }

    /// The name of `note` in the case of the `old` one, such as the small bass of `G/b` or the capitals of `SOL`.
    fn like(&self, old: &str, note: Note) -> String {
        let (name, accidentals) = self.notation.name(note);
        let mut name = if old.starts_with(char::is_lowercase) {
            name.to_lowercase()
        } else if old.chars().nth(1).is_some_and(char::is_uppercase) {
            name.to_uppercase()
        } else {
            name.into()
        };
        name.extend((0..accidentals.abs()).map(|_| self.signs[usize::from(accidentals > 0)]));
        name
    }
}

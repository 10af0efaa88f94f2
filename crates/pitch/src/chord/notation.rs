//! The names of notes in English, in German and in solfège.

use core::fmt::{self, Write};

use super::parse::read_root;
use super::{Chord, MAX_ACCIDENTALS, Symbol, Written};
use crate::text::{Cursor, Parsed, padded};
use crate::{Key, Letter, Note, ParseError};

const FLAT_B: Note = Note::B.sharpened(-1);

/// In the order of [`Letter`].
const SYLLABLES: [(&str, Note); 7] = [
    ("Do", Note::C),
    ("Re", Note::D),
    ("Mi", Note::E),
    ("Fa", Note::F),
    ("Sol", Note::G),
    ("La", Note::A),
    ("Si", Note::B),
];

/// How roots and basses are named. The rest of a chord symbol is the same in each.
///
/// The text cannot tell which is meant: `B` is another note in German, and `Do` is D diminished in English.
///
/// ```
/// use pitch::Notation;
///
/// let chord = Notation::German.parse_chord("H7/F#")?;
/// assert_eq!(chord.to_string(), "B7/F#");
/// assert_eq!(Notation::Solfege.chord(chord).to_string(), "Si7/Fa#");
/// # Ok::<_, pitch::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `C D E F G A B`, as `parse` and `Display` use.
    #[default]
    English,
    /// `H` is the English B, and `B` is B flat. `Bb` is read as B flat too, and names such as `Fis` and
    /// `Es` are understood. A root in lower case is refused: write `Am` for A minor.
    German,
    /// `Do Re Mi Fa Sol La Si`, where `Do` is always C. Capitals, as in `SOL`, and `Ré` are read too.
    Solfege,
}

impl Notation {
    /// Reads a chord symbol.
    ///
    /// # Errors
    ///
    /// If the text is not one chord in this notation.
    pub fn parse_chord(self, text: &str) -> Result<Chord, ParseError> {
        Cursor::read_all(text, |cursor| {
            let start = *cursor;
            start.require(Written::read(cursor, self)?.symbol.chord(), "a chord")
        })
    }

    /// Reads a chord symbol, a bass alone or the sign for no chord.
    ///
    /// # Errors
    ///
    /// If the text is not one of those in this notation.
    pub fn parse_symbol(self, text: &str) -> Result<Symbol, ParseError> {
        Ok(Cursor::read_all(text, |cursor| Written::read(cursor, self))?.symbol)
    }

    /// Reads a note.
    ///
    /// # Errors
    ///
    /// If the text is not one note in this notation.
    pub fn parse_note(self, text: &str) -> Result<Note, ParseError> {
        Cursor::read_all(text, |cursor| self.read_note(cursor, Note::MAX_ACCIDENTALS))
    }

    /// Reads a key, such as `Hm`, `Es-Dur` or `La minor`.
    ///
    /// # Errors
    ///
    /// If the text is not one key in this notation.
    pub fn parse_key(self, text: &str) -> Result<Key, ParseError> {
        Ok(Cursor::read_all(text, |cursor| Key::read(cursor, self))?.0)
    }

    /// A chord as text that [`parse_chord`](Self::parse_chord) reads back equal.
    #[must_use]
    pub fn chord(self, chord: Chord) -> impl fmt::Display {
        fmt::from_fn(move |f| chord.write(f, self))
    }

    /// A note as text that [`parse_note`](Self::parse_note) reads back equal.
    #[must_use]
    pub fn note(self, note: Note) -> impl fmt::Display {
        let (name, accidentals) = self.name(note);
        let sign = if accidentals < 0 { 'b' } else { '#' };
        fmt::from_fn(move |f| {
            padded(f, |text| {
                text.write_str(name)?;
                (0..accidentals.abs()).try_for_each(|_| text.write_char(sign))
            })
        })
    }

    /// The name of a note, and the sharps to write after it, or minus the flats.
    pub(crate) fn name(self, note: Note) -> (&'static str, i8) {
        let name = match (self, note.letter()) {
            (Self::German, _) if note == FLAT_B => return ("B", 0),
            (Self::German, Letter::B) => "H",
            (Self::Solfege, letter) => SYLLABLES[letter as usize].0,
            (_, letter) => &"CDEFGAB"[letter as usize..][..1],
        };
        (name, note.accidentals())
    }

    /// Reads a root, which needs its capital, and leaves an accidental that alters a degree.
    pub(super) fn read_root(self, cursor: &mut Cursor) -> Parsed<Note> {
        if cursor.peek().is_some_and(|byte| byte.is_ascii_lowercase()) {
            return cursor.fail(self.expected());
        }
        let named = self.read_name(cursor)?;
        Ok(if named.accidentals() == 0 { read_root(cursor, named) } else { named })
    }

    pub(super) fn read_bass(self, cursor: &mut Cursor) -> Parsed<Note> {
        self.read_note(cursor, MAX_ACCIDENTALS)
    }

    /// Reads a note in either case, with at most so many accidentals.
    pub(crate) fn read_note(self, cursor: &mut Cursor, most: i8) -> Parsed<Note> {
        let named = self.read_name(cursor)?;
        if named.accidentals() == 0 { named.read_accidentals(cursor, most) } else { Ok(named) }
    }

    /// Only a German name can be other than a natural.
    fn read_name(self, cursor: &mut Cursor) -> Parsed<Note> {
        let start = *cursor;
        let named = match self {
            Self::English => Note::read_any_letter(cursor).ok(),
            Self::German => read_german(cursor),
            Self::Solfege if cursor.eat_any(&["Ré", "RÉ", "ré"]) => Some(Note::D),
            Self::Solfege => {
                SYLLABLES.iter().find(|(name, _)| cursor.eat_word(name)).map(|it| it.1)
            }
        };
        start.require(named, self.expected())
    }

    fn expected(self) -> &'static str {
        match self {
            Self::English => "a note from A to G",
            Self::German => "a note from A to H",
            Self::Solfege => "Do, Re, Mi, Fa, Sol, La or Si",
        }
    }
}

fn read_german(cursor: &mut Cursor) -> Option<Note> {
    if cursor.eat_word("b") {
        cursor.eat_any(&["b", "♭"]);
        return Some(FLAT_B);
    }
    let natural =
        if cursor.eat_word("h") { Note::B } else { Note::read_any_letter(cursor).ok()? };
    // `As` and `Es` drop the e of the ending, but `Asus4` has no ending.
    let is_vowel = matches!(natural, Note::A | Note::E) && !{ *cursor }.eat_word("sus");
    let is_flat = cursor.eat("es") || is_vowel && cursor.eat("s");
    Some(natural.sharpened(if is_flat { -1 } else { cursor.eat("is").into() }))
}

//! Keys as text.

use core::fmt::{self, Write};

use super::{Key, Mode};
use crate::Notation;
use crate::text::{Cursor, Parsed, debug_as_display, from_str, padded};

/// In any case. The longer of two that start alike comes first.
const MODES: [(&str, Mode); 6] = [
    ("major", Mode::Major),
    ("maj", Mode::Major),
    ("dur", Mode::Major),
    ("minor", Mode::Minor),
    ("min", Mode::Minor),
    ("moll", Mode::Minor),
];

impl Key {
    /// Also gives the position at which the tonic ends.
    pub(crate) fn read(cursor: &mut Cursor, notation: Notation) -> Parsed<(Self, usize)> {
        let is_small = cursor.peek().is_some_and(|byte| byte.is_ascii_lowercase());
        let mut tonic = notation.read_note(cursor, 1)?;
        if tonic.accidentals() == 0 {
            tonic = tonic.sharpened(read_word(cursor, [("sharp", 1), ("flat", -1)]).unwrap_or(0));
        }
        let tonic_end = cursor.position();
        let mode = match read_word(cursor, MODES) {
            Some(mode) => mode,
            None if cursor.eat_any(&["mi", "m", "-"]) => Mode::Minor,
            // Some mean a minor key by a small letter, and some a major one.
            None if is_small => return cursor.fail("major or minor after a small letter"),
            None => {
                cursor.eat("M");
                Mode::Major
            }
        };
        Ok((Self::new(tonic, mode), tonic_end))
    }
}

/// Reads one of the words, with any spaces or hyphen before it, and gives its meaning.
fn read_word<T, const N: usize>(cursor: &mut Cursor, words: [(&str, T); N]) -> Option<T> {
    let mut ahead = *cursor;
    ahead.skip_spaces();
    ahead.eat("-");
    let (_, meaning) = words.into_iter().find(|(word, _)| ahead.eat_word(word))?;
    *cursor = ahead;
    Some(meaning)
}

from_str! {
    /// Parses a tonic and an optional mode, such as `G`, `F#m`, `Bb major` or `C sharp minor`. A
    /// key without a mode is major, but a tonic in lower case must have a mode.
    Key, |cursor| Ok(Key::read(cursor, Notation::English)?.0)
}

/// Prints as `G` or `F#m`.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mode = if self.mode == Mode::Minor { "m" } else { "" };
        padded(f, |text| write!(text, "{}{mode}", self.tonic))
    }
}

debug_as_display!(Key);

//! Tunings typed without octaves.

use super::Tuning;
use crate::text::{Cursor, Parsed};

/// Fewer letters are more likely a chord, or a pitch that lacks its octave.
const FEWEST_STRINGS: usize = 3;

const FOURTH: i16 = 5;
const FIFTH: i16 = 7;

/// Reads the rest of the text, as `EADGBE`. `None` if it does not start like such a tuning.
pub(super) fn read_bare_tuning(cursor: &mut Cursor) -> Option<Parsed<Tuning>> {
    let mut names = Names::read(*cursor, true);
    if !names.is_separated {
        // As `Gb`, the end of `eadgbe` would leave a seventh between two strings.
        let other = Names::read(*cursor, false);
        if other.end.peek().is_none() && other.steps().max() < names.steps().max() {
            names = other;
        }
    }
    if names.count < FEWEST_STRINGS {
        return None;
    }
    Some(match names.end.peek() {
        None => {
            let start = core::mem::replace(cursor, names.end);
            start.require(names.tuning(), "octaves, since these strings span too many to guess")
        }
        Some(_) if names.count == Tuning::MAX_STRINGS => {
            names.end.fail("the end after twelve strings")
        }
        Some(_) => names.end.fail("a note from A to G, with an octave on every string or on none"),
    })
}

/// The notes of the open strings.
struct Names<'a> {
    /// Semitones above C.
    classes: [i16; Tuning::MAX_STRINGS],
    count: usize,
    is_separated: bool,
    only_first_is_small: bool,
    end: Cursor<'a>,
}

impl<'a> Names<'a> {
    /// Reads as many as there are.
    fn read(mut cursor: Cursor<'a>, b_is_flat: bool) -> Self {
        const FROM_A: [i16; 7] = [9, 11, 0, 2, 4, 5, 7];
        let mut names = Self {
            classes: [0; _],
            count: 0,
            is_separated: false,
            only_first_is_small: true,
            end: cursor,
        };
        let mut follows_separator = false;
        while names.count < Tuning::MAX_STRINGS
            && let Some(letter @ (b'A'..=b'G' | b'a'..=b'g')) = cursor.peek()
        {
            cursor.advance(1);
            let may_alter = b_is_flat || cursor.peek() != Some(b'b');
            let accidental = if may_alter { cursor.accidental().unwrap_or(0) } else { 0 };
            let natural = FROM_A[usize::from(letter.to_ascii_uppercase() - b'A')];
            names.classes[names.count] = natural + i16::from(accidental);
            names.only_first_is_small &= letter.is_ascii_lowercase() == (names.count == 0);
            names.is_separated |= follows_separator;
            names.count += 1;

            follows_separator = cursor.skip_spaces();
            names.end = cursor;
            follows_separator |= cursor.eat_any(&["-", "–", ","]) | cursor.skip_spaces();
        }
        // A mark after the last note is left over, but what follows one is more likely at fault.
        if cursor.peek().is_some() {
            names.end = cursor;
        }
        names
    }

    /// The semitones from each string up to the next.
    fn steps(&self) -> impl Iterator<Item = i16> {
        self.classes[..self.count].windows(2).map(|pair| (pair[1] - pair[0]).rem_euclid(12))
    }

    /// By the rule that `Tuning::from_str` documents. `None` if a string is out of range.
    fn tuning(&self) -> Option<Tuning> {
        let (first, last) = (self.classes[0], self.classes[self.count - 1]);
        let at_or_above = |class: i16, floor: i16| floor + (class - floor).rem_euclid(12);
        let is_small = matches!(self.count, 4 | 5);
        let is_ukulele = self.steps().eq([FOURTH, 4, FOURTH]) && first >= 5;
        let is_banjo = self.count == 5 && self.only_first_is_small;

        let mut midi = [0; Tuning::MAX_STRINGS];
        midi[0] = if is_ukulele {
            at_or_above(first, 53) // F3, and raised below.
        } else if is_small && !is_banjo && self.steps().skip(1).all(|step| step == FOURTH) {
            at_or_above(first, 21) // A0
        } else if is_small && !is_banjo && self.steps().all(|step| step == FIFTH) {
            at_or_above(first, 48) // C3
        } else {
            at_or_above(last, 57) - self.steps().sum::<i16>() // A3
        };
        for (string, step) in self.steps().enumerate() {
            midi[string + 1] = midi[string] + step;
        }
        if is_ukulele {
            midi[0] += 12;
        } else if is_banjo {
            midi[0] = at_or_above(first, midi[4]);
        }
        Tuning::from_midi(&midi.map(|midi| u8::try_from(midi).unwrap_or(u8::MAX))[..self.count])
            .ok()
    }
}

//! Tunings and voicings as text.

use core::fmt::{self, Write};

use phf::phf_map;

use super::octaves::read_bare_tuning;
use super::{Tuning, Voicing};
use crate::text::{Buffer, Cursor, Parsed, debug_as_display, from_str, padded};
use crate::{ParseError, Pitch};

/// In lower case, with letters alone.
static TUNINGS: phf::Map<&str, Tuning> = phf_map! {
    "standard" => Tuning::STANDARD,
    "dropd" => Tuning::DROP_D,
    "dadgad" => Tuning::DADGAD,
    "opend" => Tuning::OPEN_D,
    "openg" => Tuning::OPEN_G,
    "bass" => Tuning::BASS,
    "mandolin" => Tuning::MANDOLIN,
    "ukulele" => Tuning::UKULELE,
};

from_str! {
    /// Parses a list of pitches such as `E2 A2 D3 G3 B3 E4`, with or without commas. It also
    /// accepts the name of one of the constants, in upper or lower case, such as `drop D`.
    ///
    /// With three or more strings, you can leave out the octaves. The notes may then be in either
    /// case, and may be written together or separated by spaces, commas or dashes. Each string is
    /// taken to be the nearest such note at or above the previous string. The first matching row of
    /// this table then decides the octave. A *fourth* is five semitones, and a *fifth* is seven.
    ///
    /// | Strings | Instrument | Octave | Example |
    /// | --- | --- | --- | --- |
    /// | Spaced like a ukulele's, starting on F to B | Ukulele | First is `F4` to `B4` | `GCEA` |
    /// | Five, only the first in lower case | Banjo | Last is `A3` to `G#4` | `gDGBD` |
    /// | Four or five, in fourths from the second on | Bass | First is `A0` to `G#1` | `EADG` |
    /// | Four or five, in fifths | Mandolin | First is `C3` to `B3` | `GDAE` |
    /// | Any others | Guitar | Last is `A3` to `G#4` | `BEADGBE` |
    ///
    /// The first string of a ukulele or banjo is an exception to the rising order. A ukulele's is
    /// above its second string, and a banjo's is at or above its last.
    ///
    /// When notes are written together, a `b` after a letter could be a flat or the note B. Every
    /// such `b` is read as a flat, unless reading them all as B makes the widest gap between
    /// neighbouring strings smaller, as it does in `eadgbe`.
    ///
    /// ```
    /// use pitch::Tuning;
    ///
    /// assert_eq!("EADGBe".parse(), Ok(Tuning::STANDARD));
    /// assert_eq!("D A D F# A D".parse(), Ok(Tuning::OPEN_D));
    /// ```
    Tuning, read_tuning
}

fn read_tuning(cursor: &mut Cursor) -> Parsed<Tuning> {
    let mut ahead = *cursor;
    if let Some(tuning) = read_name(&mut ahead) {
        *cursor = ahead;
        return Ok(tuning);
    }
    if Pitch::read(&mut { *cursor }).is_err()
        && let Some(tuning) = read_bare_tuning(cursor)
    {
        return tuning;
    }
    let (mut midi, mut count) = ([0; Tuning::MAX_STRINGS], 0);
    loop {
        let start = *cursor;
        let pitch = Pitch::read(cursor).map_err(|error| match start.peek() {
            Some(b'A'..=b'G') => error,
            _ if count > 0 => start.error("a pitch such as E2"),
            _ => start.error("a pitch such as E2, notes such as EADGBE, or the name of a tuning"),
        })?;
        *start.require(midi.get_mut(count), "the end after twelve strings")? = pitch.midi();
        count += 1;
        let tuning =
            start.require(Tuning::from_midi(&midi[..count]).ok(), "a string no higher than C7")?;
        let has_comma = cursor.eat(",");
        cursor.skip_spaces();
        if !has_comma && cursor.peek().is_none() {
            return Ok(tuning);
        }
    }
}

fn read_name(cursor: &mut Cursor) -> Option<Tuning> {
    let words = cursor.take_while(|byte| byte.is_ascii_alphabetic() || b" -_".contains(&byte));
    let mut name = Buffer::new();
    let mut letters = words.chars().filter(char::is_ascii_alphabetic);
    letters.try_for_each(|letter| name.write_char(letter.to_ascii_lowercase())).ok()?;
    TUNINGS.get(name.as_str()).copied()
}

/// Prints as `E2 A2 D3 G3 B3 E4`.
impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(f, |text| write_joined(text, self.strings(), " "))
    }
}

debug_as_display!(Tuning);

impl Voicing {
    /// Parses a fingering for `tuning`. It has a fret or `x` for each string, in the order of the
    /// tuning's strings: `x32010`, `x-3-2-0-1-0`, `x 3 2 0 1 0` or `x,3,2,0,1,0`.
    ///
    /// If there are no separators, put each two-digit fret in parentheses, as in `8(10)(10)988`.
    /// You can leave the parentheses out if the voicing is [playable](Self::is_playable), as in
    /// `xx12111212`.
    ///
    /// # Errors
    ///
    /// Returns an error if the text does not give one fret or `x` for each string. This includes
    /// text with more digits than strings that cannot be read as a playable voicing.
    pub fn parse_in(text: &str, tuning: Tuning) -> Result<Self, ParseError> {
        Cursor::read_all(text, |cursor| read_fingering(cursor, tuning))
    }

    /// Formats the frets without the tuning, such as `x32010`. If any fret has two digits, the
    /// frets are separated by dashes, as in `8-10-10-9-8-8`.
    #[must_use]
    pub fn fingering(self) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let separator = if self.stopped().any(|fret| fret > 9) { "-" } else { "" };
            let entry = |&fret: &Option<u8>| {
                fmt::from_fn(move |f| match fret {
                    Some(fret) => write!(f, "{fret}"),
                    None => f.write_str("x"),
                })
            };
            padded(f, |text| write_joined(text, self.frets().iter().map(entry), separator))
        })
    }
}

from_str! {
    /// Parses a fingering as [`Voicing::parse_in`] does. The tuning is [`Tuning::STANDARD`], unless
    /// the text ends with `in` and another tuning, as in `0003 in ukulele`.
    Voicing, read_voicing
}

fn read_voicing(cursor: &mut Cursor) -> Parsed<Voicing> {
    // The tuning comes last, but says how many frets to read.
    let mut ahead = *cursor;
    ahead.take_while(|byte| byte != b'i');
    if !ahead.eat("in ") {
        return read_fingering(cursor, Tuning::STANDARD);
    }
    ahead.skip_spaces();
    let voicing = read_fingering(cursor, read_tuning(&mut ahead)?)?;
    cursor.skip_spaces();
    if !cursor.eat("in ") {
        return cursor.fail("`in` after the last string");
    }
    *cursor = ahead;
    Ok(voicing)
}

fn read_fingering(cursor: &mut Cursor, tuning: Tuning) -> Parsed<Voicing> {
    // Frets run together if the text starts with more than one could be.
    let first_run = { *cursor }.take_while(|byte| byte.is_ascii_digit() || b"xX()".contains(&byte));
    let strings = tuning.string_count();
    let mut after = *cursor;
    after.advance(first_run.len());
    let is_listed = strings == 1
        || first_run.len() <= 2
            && pass_separator(&mut after)
            && after.peek().is_some_and(starts_fret);

    if is_listed {
        return read_frets(cursor, tuning, Digits::Listed);
    }
    let mut again = *cursor;
    let voicing = read_frets(cursor, tuning, Digits::Single)?;
    let goes_on =
        |cursor: Cursor| cursor.peek().is_some_and(|byte| starts_fret(byte) || byte == b'(');
    if !goes_on(*cursor) {
        return Ok(voicing);
    }
    match read_frets(&mut again, tuning, Digits::Paired) {
        Ok(voicing) if !goes_on(again) && voicing.is_playable() => {
            *cursor = again;
            Ok(voicing)
        }
        _ => cursor.fail(
            "the end (there are more frets than strings, and no playable reading with frets of two \
             digits; part those with dashes)",
        ),
    }
}

/// How the digits of a fingering make frets.
#[derive(Clone, Copy, PartialEq)]
enum Digits {
    /// Separators part the frets.
    Listed,
    /// Each digit is a fret.
    Single,
    /// 1, 2 and 3 start frets of two digits. No hand holds those frets along with the tenth, so no
    /// other reading of a text with digits to spare is playable.
    Paired,
}

fn read_frets(cursor: &mut Cursor, tuning: Tuning, digits: Digits) -> Parsed<Voicing> {
    let mut voicing = Voicing::muted(tuning);
    for (string, fret) in voicing.frets[..tuning.string_count()].iter_mut().enumerate() {
        if digits == Digits::Listed && string > 0 && !pass_separator(cursor) {
            return cursor.fail("a separator, and a fret for each string");
        }
        *fret = read_fret(cursor, digits)?;
    }
    Ok(voicing)
}

fn starts_fret(byte: u8) -> bool {
    byte.is_ascii_digit() || byte.eq_ignore_ascii_case(&b'x')
}

fn pass_separator(cursor: &mut Cursor) -> bool {
    cursor.skip_spaces() | cursor.eat_any(&["-", ","]) | cursor.skip_spaces()
}

fn read_fret(cursor: &mut Cursor, digits: Digits) -> Parsed<Option<u8>> {
    const FRET: &str = "x or a fret from 0 to 30 for each string";
    let in_range = |fret| (fret <= Voicing::MAX_FRET).then_some(Some(fret));
    match cursor.peek() {
        _ if cursor.eat_word("x") => Ok(None),
        _ if digits == Digits::Listed => cursor.number(FRET, in_range),
        Some(tens @ b'1'..=b'3') if digits == Digits::Paired => {
            let units = cursor.rest().get(1).filter(|byte| byte.is_ascii_digit());
            let fret = units.and_then(|units| in_range(10 * (tens - b'0') + (units - b'0')));
            let fret = cursor.require(fret, FRET)?;
            cursor.advance(2);
            Ok(fret)
        }
        Some(digit @ b'0'..=b'9') => {
            cursor.advance(1);
            Ok(Some(digit - b'0'))
        }
        _ if cursor.eat("(") => {
            let fret = cursor.number(FRET, in_range)?;
            if cursor.eat(")") { Ok(fret) } else { cursor.fail("a closing parenthesis") }
        }
        _ => cursor.fail(FRET),
    }
}

/// Prints the [`fingering`](Voicing::fingering). If the tuning is not [`Tuning::STANDARD`], the
/// fingering is followed by `in` and the tuning.
impl fmt::Display for Voicing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(f, |text| {
            write!(text, "{}", self.fingering())?;
            if self.tuning == Tuning::STANDARD {
                Ok(())
            } else {
                write!(text, " in {}", self.tuning)
            }
        })
    }
}

debug_as_display!(Voicing);

fn write_joined(
    text: &mut Buffer,
    items: impl Iterator<Item: fmt::Display>,
    separator: &str,
) -> fmt::Result {
    items
        .enumerate()
        .try_for_each(|(at, item)| write!(text, "{}{item}", if at == 0 { "" } else { separator }))
}

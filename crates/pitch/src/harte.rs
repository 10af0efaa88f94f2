//! Chord labels in Harte notation, which music research data sets use.
//!
//! The notation was defined by Harte, Sandler, Abdallah and Gómez (2005).

use core::fmt::{self, Write};

use phf::phf_ordered_map;

use crate::text::{Buffer, Cursor, Parsed, debug_as_display, from_str, padded};
use crate::{Interval, Note, PitchClass, PitchClassSet};

/// A chord label in Harte notation, such as `A:min7(9)/b3`.
///
/// In that example, `A` is the root and `min7` is a shorthand for a type of chord. The parentheses
/// list [degrees](crate::Degree) to add, or to remove if they are marked with `*`. The degree after
/// the slash is the bass. The label `N` means no chord, and `X` an unknown chord.
///
/// A label is interpreted as the Python library mir_eval interprets it in `encode`, with
/// `reduce_extended_chords` set:
///
/// - Degrees beyond the octave are moved down into it, so a 9 counts as a 2.
/// - The shorthand `13` includes the 9 and the 11.
/// - The root is one of the notes unless `*1` removes it, and the bass is always one of them.
///
/// The shorthands `aug7` and `maj11`, which mir_eval accepts but cannot encode, are parsed but
/// never printed.
///
/// A `Label` stores only the pitch classes of its root, bass and notes, and two labels are equal if
/// those are. It may print differently from how it was written, but the text parses back to an
/// equal label.
///
/// ```
/// use pitch::harte::Label;
///
/// let label: Label = "G:7(*5)/3".parse()?;
/// assert_eq!(label.pitch_classes().to_string(), "{5,7,E}");
/// assert_eq!(label.bass().unwrap().value(), 11);
/// # Ok::<_, pitch::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Label(Kind);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    NoChord,
    Unknown,
    Chord { root: PitchClass, bass: PitchClass, classes: PitchClassSet },
}

impl Label {
    /// The label `N`, which marks silence or sound with no harmony.
    pub const NO_CHORD: Self = Self(Kind::NoChord);

    /// The label `X`, which marks a chord that the notation cannot name.
    pub const UNKNOWN: Self = Self(Kind::Unknown);

    /// Returns the root, or `None` for `N` and `X`.
    #[must_use]
    pub const fn root(self) -> Option<PitchClass> {
        if let Kind::Chord { root, .. } = self.0 { Some(root) } else { None }
    }

    /// Returns the pitch class of the bass note, or `None` for `N` and `X`. The text of a label
    /// gives the bass relative to the root, but this value is not relative: for `G:7/3` it is B.
    #[must_use]
    pub const fn bass(self) -> Option<PitchClass> {
        if let Kind::Chord { bass, .. } = self.0 { Some(bass) } else { None }
    }

    /// Returns the pitch classes of the chord's notes. The set is empty for `N` and `X`.
    #[must_use]
    pub const fn pitch_classes(self) -> PitchClassSet {
        if let Kind::Chord { classes, .. } = self.0 { classes } else { PitchClassSet::EMPTY }
    }
}

impl From<crate::Chord> for Label {
    fn from(chord: crate::Chord) -> Self {
        let (root, bass) = (chord.root().into(), chord.bass().into());
        Self(Kind::Chord { root, bass, classes: chord.pitch_classes() })
    }
}

/// The semitones of a shorthand's own notes, and the natural degrees that it lists besides.
type Shorthand = (&'static [u8], &'static [u8]);

static SHORTHANDS: phf::OrderedMap<&str, Shorthand> = phf_ordered_map! {
    "maj" => (&[4, 7], &[]),
    "min" => (&[3, 7], &[]),
    "dim" => (&[3, 6], &[]),
    "aug" => (&[4, 8], &[]),
    "sus2" => (&[2, 7], &[]),
    "sus4" => (&[5, 7], &[]),
    "1" => (&[], &[]),
    "5" => (&[7], &[]),
    "maj6" => (&[4, 7, 9], &[]),
    "min6" => (&[3, 7, 9], &[]),
    "7" => (&[4, 7, 10], &[]),
    "maj7" => (&[4, 7, 11], &[]),
    "min7" => (&[3, 7, 10], &[]),
    "dim7" => (&[3, 6, 9], &[]),
    "hdim7" => (&[3, 6, 10], &[]),
    "aug7" => (&[4, 8, 10], &[]),
    "minmaj7" => (&[3, 7], &[7]),
    "9" => (&[4, 7, 10], &[9]),
    "maj9" => (&[4, 7, 11], &[9]),
    "min9" => (&[3, 7, 10], &[9]),
    "11" => (&[4, 7, 10], &[9, 11]),
    "maj11" => (&[4, 7, 11], &[9, 11]),
    "min11" => (&[3, 7, 10], &[9, 11]),
    "13" => (&[4, 7, 10], &[9, 11, 13]),
    "maj13" => (&[4, 7, 11], &[9, 11, 13]),
    "min13" => (&[3, 7, 10], &[9, 11, 13]),
};

/// Each different degree votes for its class, or against it if starred. A class with more votes for
/// than against sounds.
#[derive(Default)]
struct Votes {
    by_class: [i8; 12],
    /// For plain and starred degrees, and each number, the classes that have voted.
    cast: [[PitchClassSet; 14]; 2],
}

impl Votes {
    fn of((semitones, numbers): Shorthand) -> Self {
        let mut votes = Self::default();
        [0].iter().chain(semitones).for_each(|&class| votes.by_class[usize::from(class)] = 1);
        numbers.iter().for_each(|&number| {
            votes.cast(number, Interval::of_degree(number, 0).semitones(), false)
        });
        votes
    }

    fn cast(&mut self, number: u8, class: PitchClass, is_starred: bool) {
        let cast = &mut self.cast[usize::from(is_starred)][usize::from(number)];
        if !core::mem::replace(cast, cast.with(class)).contains(class) {
            self.by_class[usize::from(class.value())] += if is_starred { -1 } else { 1 };
        }
    }

    fn winners(&self) -> PitchClassSet {
        PitchClassSet::CHROMATIC
            .iter()
            .filter(|class| self.by_class[usize::from(class.value())] > 0)
            .collect()
    }
}

from_str!(Label, read);

fn read(cursor: &mut Cursor) -> Parsed<Label> {
    if cursor.eat("N") {
        return Ok(Label::NO_CHORD);
    } else if cursor.eat("X") {
        return Ok(Label::UNKNOWN);
    }
    let letter =
        Note::read_letter(cursor).or_else(|_| cursor.fail("a note from A to G, N or X"))?;
    let root = letter.pitch_class() + read_accidentals(cursor);
    let votes = if cursor.eat(":") { read_body(cursor)? } else { Votes::of(SHORTHANDS["maj"]) };
    let bass = if cursor.eat("/") { root + read_degree(cursor)?.1 } else { root };
    Ok(Label(Kind::Chord { root, bass, classes: votes.winners().transposed(root).with(bass) }))
}

/// A shorthand, a list of degrees, or both.
fn read_body(cursor: &mut Cursor) -> Parsed<Votes> {
    let start = *cursor;
    let name = if cursor.peek() == Some(b'(') {
        "1"
    } else {
        cursor.take_while(|byte| byte.is_ascii_alphanumeric())
    };
    let mut votes = Votes::of(
        *start.require(SHORTHANDS.get(name), "a shorthand such as min7, or a list of degrees")?,
    );
    if !cursor.eat("(") {
        return Ok(votes);
    }
    loop {
        let is_starred = cursor.eat("*");
        let (number, class) = read_degree(cursor)?;
        votes.cast(number, class, is_starred);
        if cursor.eat(")") {
            return Ok(votes);
        } else if !cursor.eat(",") {
            return cursor.fail("a comma or a closing parenthesis");
        }
    }
}

/// A degree's number, and its semitones above the root.
fn read_degree(cursor: &mut Cursor) -> Parsed<(u8, PitchClass)> {
    let raised = read_accidentals(cursor);
    let has_no_zero = cursor.peek() != Some(b'0');
    let number = cursor.number("a degree from 1 to 13", |number| {
        (has_no_zero && number <= 13).then_some(number)
    })?;
    Ok((number, Interval::of_degree(number, 0).semitones() + raised))
}

/// Any number of flats, or of sharps.
fn read_accidentals(cursor: &mut Cursor) -> PitchClass {
    let is_flat = cursor.peek() == Some(b'b');
    let run = cursor.take_while(|byte| byte == if is_flat { b'b' } else { b'#' });
    let size = PitchClass((run.len() % 12) as u8);
    if is_flat { -size } else { size }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::NoChord => f.pad("N"),
            Kind::Unknown => f.pad("X"),
            Kind::Chord { root, bass, classes } => padded(f, |text| {
                write!(text, "{}:", Note::usual(root))?;
                write_body(text, classes.mode(root))?;
                if bass == root { Ok(()) } else { write!(text, "/{}", degree_name(bass - root)) }
            }),
        }
    }
}

debug_as_display!(Label);

fn write_body(text: &mut Buffer, above_root: PitchClassSet) -> fmt::Result {
    let is_exact = |shorthand: &Shorthand| Votes::of(*shorthand).winners() == above_root;
    let mut encodable =
        SHORTHANDS.entries().filter(|&(&name, _)| !matches!(name, "aug7" | "maj11"));
    if let Some((name, _)) = encodable.find(|(_, shorthand)| is_exact(shorthand)) {
        return text.write_str(name);
    }
    text.write_str(if above_root.contains(PitchClass(0)) { "(1" } else { "(*1" })?;
    above_root
        .without(PitchClass(0))
        .iter()
        .try_for_each(|class| write!(text, ",{}", degree_name(class)))?;
    text.write_char(')')
}

fn degree_name(semitones: PitchClass) -> &'static str {
    ["1", "b2", "2", "b3", "3", "4", "b5", "5", "b6", "6", "b7", "7"]
        [usize::from(semitones.value())]
}

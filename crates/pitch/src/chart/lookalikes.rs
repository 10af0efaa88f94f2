//! Lines that are full of note names, but hold no chords to move.

use alloc::vec::Vec;

use crate::Notation;

/// Whether `line` is tablature, a tuning, a chord's fingering or a rhythm.
pub(super) fn is_lookalike(line: &str, notation: Notation) -> bool {
    is_tablature(line) || is_tuning(line, notation) || is_definition(line) || is_rhythm(line)
}

/// The name of a string and then its frets, as `E|--0--2--|` is, unlike `C---G---`.
fn is_tablature(line: &str) -> bool {
    let name = line.trim_start_matches(['|', '(', '[']);
    let Some(rest) = name.strip_prefix(|first| matches!(first, 'A'..='H' | 'a'..='h')) else {
        return false;
    };
    let rest = rest.strip_prefix(['b', '#', '♭', '♯']).unwrap_or(rest).trim_start();
    let frets = rest.split(char::is_whitespace).next().unwrap_or_default();
    let has_chord = |text: &str| text.contains(|it| matches!(it, 'A'..='G'));
    let dashes = frets.matches(['-', '–', '—']).count();
    match frets.as_bytes() {
        [b'|', b'-' | b'0'..=b'9', ..] => true,
        [first, ..] if first.is_ascii_alphanumeric() || has_chord(frets) => false,
        _ if frets.contains(|it: char| it.is_ascii_digit()) => dashes >= 3,
        _ => dashes >= 5 && !has_chord(rest),
    }
}

/// A guitar's open strings at any pitch, or any line that speaks of tuning and has no brackets.
fn is_tuning(line: &str, notation: Notation) -> bool {
    /// The semitones between neighbouring strings: standard up and down, drop D, and DADGAD.
    const STEPS: [[u8; 5]; 4] =
        [[5, 5, 5, 4, 5], [7, 8, 7, 7, 7], [7, 5, 5, 4, 5], [7, 5, 5, 2, 5]];
    let names = line.split(|it: char| it.is_whitespace() || "|,-()".contains(it));
    let class = |name| Some(notation.parse_note(name).ok()?.pitch_class());
    let strings: Option<Vec<_>> = names.filter(|name| !name.is_empty()).map(class).collect();
    let strings = strings.unwrap_or_default();
    let steps = || strings.windows(2).map(|pair| (pair[1] - pair[0]).value());
    STEPS.iter().any(|&tuning| steps().eq(tuning))
        || !line.contains('[')
            && line.as_bytes().windows(6).any(|it| it.eq_ignore_ascii_case(b"tuning"))
}

/// As `C = X 3 2 0 1 0`.
fn is_definition(line: &str) -> bool {
    let is_fret = |word: &&str| word.eq_ignore_ascii_case("x") || word.parse::<u8>().is_ok();
    line.split_once('=')
        .is_some_and(|(_, frets)| frets.split_whitespace().take(6).filter(is_fret).count() >= 4)
}

/// Down and up strokes, as `D DU UDU`, or the lengths of notes from whole to thirty-second, as `Q E E S S`.
fn is_rhythm(line: &str) -> bool {
    let is_spelled_with =
        |letters: &str| line.chars().all(|it| letters.contains(it) || !it.is_alphanumeric());
    line.contains(['U', 'u']) && is_spelled_with("DUXdux")
        || line.contains(['W', 'Q', 'S', 'T']) && is_spelled_with("WHQESTae")
}

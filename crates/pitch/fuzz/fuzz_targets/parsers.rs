//! Any text is refused at a place within it, or gives a value that prints and reads back equal.
#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use pitch::harte::Label;
use pitch::{
    Chord, Interval, Key, Mode, Notation, Note, ParseError, Pitch, PitchClass, PitchClassSet,
    SetClass, Symbol, Tuning, Voicing,
};

fn check<T: FromStr<Err = ParseError> + Display + Debug + PartialEq>(text: &str) -> Option<T> {
    check_with(text, str::parse, T::to_string)
}

fn check_with<T: Debug + PartialEq>(
    text: &str,
    parse: impl Fn(&str) -> Result<T, ParseError>,
    print: impl Fn(&T) -> String,
) -> Option<T> {
    let read = parse(text);
    match &read {
        Ok(value) => assert_eq!(parse(&print(value)), read),
        Err(error) => assert!(text.is_char_boundary(error.position())),
    }
    read.ok()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(chord) = check::<Chord>(text) {
        assert_eq!(chord.pitch_classes(), chord.notes().map(Note::pitch_class).collect());
    }
    if let Some(voicing) = check::<Voicing>(text) {
        assert!(voicing.embedding().iter().all(|value| (0.0..=1.0).contains(value)));
    }
    for notation in [Notation::German, Notation::Solfege] {
        check_with(text, |it| notation.parse_chord(it), |&it| notation.chord(it).to_string());
    }
    for key in [-7, 0, 7].map(|sharps| Key::from_signature(sharps, Mode::Minor).unwrap()) {
        check_with(text, |it| key.parse_roman(it), |&it| key.roman(it).to_string());
        check_with(text, |it| key.parse_nashville(it), |&it| key.nashville(it).to_string());
    }
    check::<Key>(text);
    check::<Symbol>(text);
    check::<Label>(text);
    check::<Tuning>(text);
    check::<PitchClass>(text);
    check::<PitchClassSet>(text);
    check::<SetClass>(text);
    check::<Note>(text);
    check::<Interval>(text);
    check::<Pitch>(text);
});

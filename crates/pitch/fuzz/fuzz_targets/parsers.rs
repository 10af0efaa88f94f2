//! Any text is refused at a place within it, or gives a value that prints and reads back equal.
#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use pitch::harte::Label;
use pitch::{
    Chord, Interval, Key, Note, ParseError, Pitch, PitchClass, PitchClassSet, SetClass, Symbol,
    Tuning, Voicing,
};

fn check<T: FromStr<Err = ParseError> + Display + Debug + PartialEq>(text: &str) -> Option<T> {
    let read = text.parse::<T>();
    match &read {
        Ok(value) => assert_eq!(value.to_string().parse(), read),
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
    let sheet = pitch::chart::transpose(text, 1);
    assert_eq!(sheet.lines().count(), text.lines().count());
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

//! Any text can be rewritten as a song sheet, and keeps its lines.
#![no_main]

use pitch::Notation;
use pitch::chart::Chart;

libfuzzer_sys::fuzz_target!(|input: (i8, &str)| {
    let (semitones, text) = (i32::from(input.0), input.1);
    for notation in [Notation::English, Notation::German, Notation::Solfege] {
        let chart = Chart::with_notation(text, notation);
        for unknown in chart.unknown() {
            assert!(text[unknown.offset..].starts_with(unknown.text));
        }
        for rewritten in [chart.transposed_by(semitones), chart.roman(), chart.nashville()] {
            assert_eq!(rewritten.lines().count(), text.lines().count());
        }
    }
});

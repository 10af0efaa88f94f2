//! Is it worth remembering a chord symbol, rather than reading it again?

use std::collections::HashMap;

use benches_common::{Criterion, Group, Input};
use pitch::Chord;

const ROOTS: [&str; 12] = ["C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"];
const SUFFIXES: [&str; 16] = [
    "", "m", "7", "m7", "maj7", "sus4", "6/9", "m7b5", "dim7", "add9", "7(#9)", "13sus", "7alt",
    "Δ7♯11", "m/G", "9/E",
];

struct Chart {
    symbols: Vec<String>,
    known: HashMap<String, Chord>,
}

fn read(symbol: &str) -> Chord {
    symbol.parse().expect("every root and suffix is valid")
}

fn count_notes(chart: &Chart, chord: impl Fn(&str) -> Chord) -> usize {
    chart.symbols.iter().map(|symbol| chord(symbol).pitch_classes().len()).sum()
}

fn chord_symbols(criterion: &mut Criterion) {
    let chart = Input::new("300 symbols", |rng| {
        let mut symbol = || [ROOTS[rng.usize(..12)], SUFFIXES[rng.usize(..16)]].concat();
        let symbols = Vec::from_iter((0..300).map(|_| symbol()));
        let known = symbols.iter().map(|symbol| (symbol.clone(), read(symbol))).collect();
        Chart { symbols, known }
    });
    Group::new("chord-symbols")
        .input(chart)
        .case("HashMap of answers", |chart| count_notes(chart, |symbol| chart.known[symbol]))
        .case("pitch", |chart| count_notes(chart, read))
        .register(criterion);
}

benches_common::main!(chord_symbols);

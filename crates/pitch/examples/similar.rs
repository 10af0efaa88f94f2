//! Prints the guitar voicings nearest to a chord symbol or a fingering.
//!
//! ```sh
//! cargo run -p pitch --example similar -- Am7
//! cargo run -p pitch --example similar -- x32010
//! ```

use std::collections::HashSet;
use std::error::Error;
use std::process::ExitCode;
use std::{env, iter};

use pitch::{Chord, Note, PitchClassSet, Tuning, Voicing, identify};
use simd_dot::{Matrix, Metric};

const NEIGHBOURS: usize = 5;
const FRETS_SHOWN: u8 = 4;
const SUFFIXES: &str = "maj m 5 6 m6 7 m7 maj7 dim dim7 m7b5 aug sus2 sus4 7sus4 add9 9 m9 maj9 13";

fn main() -> ExitCode {
    match similar(&Vec::from_iter(env::args().skip(1)).join(" ")) {
        Ok(diagrams) => print!("{diagrams}"),
        Err(error) => {
            eprintln!("{error}\nGive a chord symbol such as Am7, or a fingering such as x32010.");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn similar(text: &str) -> Result<String, Box<dyn Error>> {
    let (title, query) = read_query(text.trim())?;
    let library = Vec::from_iter(common_voicings(query.tuning())?.filter(|&other| other != query));
    let embeddings = Vec::from_iter(library.iter().flat_map(|voicing| voicing.embedding()));
    let matrix = Matrix::new(&embeddings, Voicing::EMBEDDING_LEN)?;

    let mut diagrams = vec![diagram(&title, query)];
    for hit in matrix.top_k(&query.embedding(), Metric::Dot, NEIGHBOURS)? {
        let voicing = library[hit.index];
        diagrams.push(diagram(&format!("{} {:.2}", name(voicing), hit.score), voicing));
    }
    Ok(side_by_side(&diagrams))
}

/// A symbol stands for its usual voicing.
fn read_query(text: &str) -> Result<(String, Voicing), Box<dyn Error>> {
    if text.starts_with(|first: char| first.is_ascii_digit() || "xX(".contains(first)) {
        let voicing = text.parse()?;
        return Ok((name(voicing), voicing));
    }
    let chord: Chord = text.parse()?;
    let usual = chord.voicings(Tuning::STANDARD).into_iter().next();
    Ok((chord.to_string(), usual.ok_or_else(|| format!("no hand can play {chord}"))?))
}

/// The first few voicings of each common chord.
fn common_voicings(tuning: Tuning) -> Result<impl Iterator<Item = Voicing>, pitch::ParseError> {
    let mut voicings = Vec::new();
    for root in PitchClassSet::CHROMATIC.iter().map(Note::usual) {
        for suffix in SUFFIXES.split(' ') {
            let chord: Chord = format!("{root}{suffix}").parse()?;
            voicings.extend(chord.voicings(tuning).into_iter().take(4));
        }
    }
    let mut seen = HashSet::new();
    Ok(voicings.into_iter().filter(move |&voicing| seen.insert(voicing)))
}

fn name(voicing: Voicing) -> String {
    let bass = voicing.bass().map(|pitch| pitch.pitch_class());
    identify(voicing.pitch_classes(), bass).first().map_or("?".into(), Chord::to_string)
}

/// The strings run down the page, and the number is that of the first fret shown.
fn diagram(title: &str, voicing: Voicing) -> Vec<String> {
    let row = |mark: &dyn Fn(Option<u8>) -> &'static str| {
        Vec::from_iter(voicing.frets().iter().map(|&fret| mark(fret))).join(" ")
    };
    let stopped = || voicing.frets().iter().flatten().copied().filter(|&fret| fret > 0);
    let highest = stopped().max().unwrap_or(0);
    let first = stopped().min().filter(|_| highest > FRETS_SHOWN).unwrap_or(1);

    let nut = row(&|fret| fret.map_or("x", |fret| if fret == 0 { "o" } else { " " }));
    let frets = (first..=highest.max(first + FRETS_SHOWN - 1)).map(|at| {
        let strings = row(&|fret| if fret == Some(at) { "●" } else { "│" });
        if at == first { format!("{strings} {first}") } else { strings }
    });
    [title.to_owned(), nut].into_iter().chain(frets).collect()
}

fn side_by_side(diagrams: &[Vec<String>]) -> String {
    let width = diagrams.iter().flatten().map(|line| line.chars().count()).max().unwrap_or(0) + 2;
    let height = diagrams.iter().map(Vec::len).max().unwrap_or(0);
    let line = |row: usize| {
        let cells = diagrams.iter().map(|lines| lines.get(row).map_or("", String::as_str));
        String::from_iter(cells.map(|cell| format!("{cell:width$}"))).trim_end().to_owned()
    };
    (0..height).map(line).chain(iter::once(String::new())).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_symbol_and_its_usual_fingering_have_the_same_neighbours() {
    let diagrams = similar("C").unwrap();
    assert_eq!(diagrams, similar("x 3 2 0 1 0").unwrap());
    assert!(diagrams.lines().nth(1).unwrap().starts_with("x     o   o"), "{diagrams}");
    assert!(similar("Away").unwrap_err().to_string().contains("at byte 1"));
}

//! Transposes a song sheet, or prints it in numbers.
//!
//! ```sh
//! cargo run -p pitch --example transpose -- song.txt -2          # two semitones down
//! cargo run -p pitch --example transpose -- song.txt Eb          # into a key
//! cargo run -p pitch --example transpose -- song.txt nashville   # or roman
//! cargo run -p pitch --example transpose -- lied.txt 3 german    # or solfege
//! ```

use std::io::{self, Write};
use std::process::ExitCode;
use std::{env, fs};

use pitch::Notation;
use pitch::chart::Chart;

const USAGE: &str = "usage: transpose FILE SEMITONES|KEY|nashville|roman [german|solfege]";

fn main() -> ExitCode {
    let arguments = Vec::from_iter(env::args().skip(1));
    let outcome = match &Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        [path, target] => print(path, target, Notation::English),
        [path, target, "german"] => print(path, target, Notation::German),
        [path, target, "solfege"] => print(path, target, Notation::Solfege),
        _ => Err(USAGE.to_owned()),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn print(path: &str, target: &str, notation: Notation) -> Result<(), String> {
    let text = fs::read_to_string(path).map_err(|error| format!("cannot read {path}: {error}"))?;
    let chart = Chart::with_notation(&text, notation);
    let rewritten = rewrite(&chart, target, notation)?;
    for unknown in chart.unknown() {
        eprintln!("{path}:{}: left as it is: {}", unknown.line, unknown.text);
    }
    match chart.key() {
        Some(key) => eprintln!("{path} is in {key}"),
        None => eprintln!("{path} has no chords"),
    }
    io::stdout().write_all(rewritten.as_bytes()).map_err(|error| format!("cannot print: {error}"))
}

fn rewrite(chart: &Chart, target: &str, notation: Notation) -> Result<String, String> {
    match (target, target.parse(), notation.parse_key(target)) {
        ("nashville", ..) => Ok(chart.nashville()),
        ("roman", ..) => Ok(chart.roman()),
        (_, Ok(semitones), _) => Ok(chart.transposed_by(semitones)),
        (.., Ok(key)) => Ok(chart.transposed_to(key)),
        (.., Err(error)) => Err(format!("{target:?} is not a number or a key: {error}\n{USAGE}")),
    }
}

#[test]
fn a_target_is_semitones_a_key_or_a_kind_of_number() {
    let rewritten = |target| rewrite(&Chart::new("C Am G7 C"), target, Notation::English);
    let expected = ["D Bm A7 D", "Bb Gm F7 Bb", "Gb Ebm Db7 Gb", "1 6m 57 1", "I vi V7 I"];
    assert_eq!(["+2", "-2", "Gb", "nashville", "roman"].map(|it| rewritten(it).unwrap()), expected);
    assert!(rewritten("up").unwrap_err().contains("not a number or a key"));
}

//! Counts how often some words occur in standard input, in any case.
//!
//! `cargo run -p frozen-map --example keywords -- select from where < queries.sql`

use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use frozen_map::FrozenStrMap;

fn main() -> ExitCode {
    let keywords = Vec::from_iter(std::env::args().skip(1));
    if keywords.is_empty() {
        eprintln!("usage: keywords WORD... < TEXT");
        return ExitCode::FAILURE;
    }
    match count(&keywords) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn count(keywords: &[String]) -> io::Result<()> {
    // The keys are known only now, and are then frozen. The values can still change.
    let mut counts = FrozenStrMap::ignoring_ascii_case(keywords.iter().map(|word| (word, 0u64)));
    let is_separator =
        |&byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric() && byte != b'_';
    for line in io::stdin().lock().split(b'\n') {
        for word in line?.split(is_separator) {
            if let Some(count) = counts.get_mut(word) {
                *count += 1;
            }
        }
    }
    let mut out = io::stdout().lock();
    keywords.iter().try_for_each(|word| writeln!(out, "{:>8} {word}", counts[word]))
}

//! Copies standard input to standard output with keywords highlighted, in constant memory.
//!
//! ```sh
//! cargo run --release -p search --example highlight -- error warning < build.log
//! ```

use std::env;
use std::error::Error;
use std::io::{self, BufRead, BufWriter, Write};
use std::process::ExitCode;

use search::{Case, StringSet};

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("highlight: {error}");
    ExitCode::FAILURE
}

fn run() -> Result<(), Box<dyn Error>> {
    let keywords = env::args_os().skip(1).map(|keyword| keyword.into_encoded_bytes());
    let keywords = StringSet::builder().case(Case::UnicodeInsensitive).build(keywords)?;
    if keywords.is_empty() {
        return Err("usage: highlight KEYWORD... < FILE".into());
    }
    match highlight(&keywords, io::stdin().lock(), BufWriter::new(io::stdout().lock())) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => Ok(outcome?),
    }
}

fn highlight(
    keywords: &StringSet,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let mut pending = Vec::new();
    loop {
        let chunk = input.fill_buf()?;
        let chunk_len = chunk.len();
        pending.extend_from_slice(chunk);
        input.consume(chunk_len);

        // Near the end, a keyword may be cut short or be the start of a longer one.
        let unsettled = if chunk_len == 0 { 0 } else { keywords.max_match_len() };
        let settled = pending.len().saturating_sub(unsettled);
        let mut written = 0;
        for found in keywords.find_iter(&pending).take_while(|found| found.start() < settled) {
            output.write_all(&pending[written..found.start()])?;
            write!(output, "\x1b[1;{}m", 31 + found.needle() % 6)?;
            output.write_all(&pending[found.range()])?;
            output.write_all(b"\x1b[0m")?;
            written = found.end();
        }
        let done = settled.max(written);
        output.write_all(&pending[written..done])?;
        output.flush()?;
        pending.drain(..done);
        if chunk_len == 0 {
            return Ok(());
        }
    }
}

#[test]
fn the_size_of_the_chunks_does_not_matter() {
    let keywords =
        StringSet::builder().case(Case::UnicodeInsensitive).build(["sun", "sunset", "ёж"]).unwrap();
    let text = "ſUNSET, Ёж and sun";
    for chunk_len in 1..=text.len() {
        let mut output = Vec::new();
        highlight(&keywords, io::BufReader::with_capacity(chunk_len, text.as_bytes()), &mut output)
            .unwrap();
        assert_eq!(
            output,
            "\x1b[1;32mſUNSET\x1b[0m, \x1b[1;33mЁж\x1b[0m and \x1b[1;31msun\x1b[0m".as_bytes()
        );
    }
}

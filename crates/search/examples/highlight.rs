//! Copies standard input to standard output with keywords highlighted, in constant memory.
//!
//! ```sh
//! cargo run --release -p search --example highlight -- error warning < build.log
//! ```

use std::env;
use std::error::Error;
use std::ffi::OsString;
use std::io::{self, BufRead, BufWriter, Write};
use std::process::ExitCode;

use search::{ByteSet, Case, StringSet};

static NEWLINE: ByteSet = ByteSet::new(b"\n");

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("highlight: {error}");
    ExitCode::FAILURE
}

fn run() -> Result<(), Box<dyn Error>> {
    let keywords: Result<Vec<_>, _> = env::args_os().skip(1).map(OsString::into_string).collect();
    let keywords = keywords.map_err(|keyword| format!("the keyword {keyword:?} is not UTF-8"))?;
    if keywords.iter().any(|keyword| keyword.contains('\n')) {
        return Err("a keyword cannot span lines".into());
    }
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
        let chunk = match input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            chunk => chunk?,
        };
        let chunk_len = chunk.len();
        pending.extend_from_slice(chunk);
        input.consume(chunk_len);

        // Near the end, a keyword may be cut short or be the start of a longer one. None spans
        // lines, though, so a whole line never has to wait for more input.
        let unsettled = if chunk_len == 0 { 0 } else { keywords.max_match_len() };
        let lines_end = NEWLINE.rfind(&pending).map_or(0, |newline| newline + 1);
        let settled = pending.len().saturating_sub(unsettled).max(lines_end);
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
    let text = "ſUNSET,\nЁж and sun";
    for chunk_len in 1..=text.len() {
        let mut output = Vec::new();
        highlight(&keywords, io::BufReader::with_capacity(chunk_len, text.as_bytes()), &mut output)
            .unwrap();
        assert_eq!(
            output,
            "\x1b[1;32mſUNSET\x1b[0m,\n\x1b[1;33mЁж\x1b[0m and \x1b[1;31msun\x1b[0m".as_bytes()
        );
    }
}

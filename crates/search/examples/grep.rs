//! Prints the lines that hold any word of a list, as `grep -F -f` does.
//!
//! ```sh
//! cargo run --release -p search --example grep -- -i -w words.txt build.log
//! ```

use std::env;
use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::process::ExitCode;

use search::{ByteSet, Case, StringSet};

const USAGE: &str = "usage: grep [-i] [-w] LIST [FILE]...
LIST has a word on each line. -i ignores case, and -w takes whole words only.";

static NEWLINE: ByteSet = ByteSet::new(b"\n");

/// Exits with 0 if a line was found, with 1 if none was, and with 2 after an error.
fn main() -> ExitCode {
    match run() {
        Ok(has_found) => u8::from(!has_found).into(),
        Err(error) => {
            eprintln!("grep: {error}");
            2.into()
        }
    }
}

fn run() -> Result<bool, Box<dyn Error>> {
    let (mut arguments, mut builder) = (env::args_os().skip(1).peekable(), StringSet::builder());
    while let Some(option) = arguments.next_if(|it| it.as_encoded_bytes().starts_with(b"-")) {
        builder = match option.to_str() {
            Some("-i") => builder.case(Case::UnicodeInsensitive),
            Some("-w") => builder.whole_words(true),
            _ => return Err(format!("there is no option {}\n{USAGE}", option.display()).into()),
        };
    }
    let list = arguments.next().ok_or(USAGE)?;
    let list = fs::read_to_string(&list).map_err(|error| format!("{}: {error}", list.display()))?;
    let set = builder.build(words(&list))?;

    let (paths, mut output) = (Vec::from_iter(arguments), BufWriter::new(io::stdout().lock()));
    let mut has_found = paths.is_empty() && grep(&set, io::stdin().lock(), "", &mut output)?;
    for path in &paths {
        let label = if paths.len() > 1 { format!("{}:", path.display()) } else { String::new() };
        let found = File::open(path).and_then(|file| grep(&set, file, &label, &mut output));
        has_found |= found.map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok(has_found)
}

fn words(list: &str) -> impl Iterator<Item = &str> {
    list.trim_start_matches('\u{FEFF}').lines().filter(|line| !line.is_empty())
}

/// Searches many lines at once, which is much faster than one at a time.
fn grep(
    set: &StringSet,
    input: impl Read,
    label: &str,
    mut output: impl Write,
) -> io::Result<bool> {
    let (mut input, mut lines, mut has_found) =
        (BufReader::with_capacity(1 << 16, input), Vec::new(), false);
    loop {
        lines.clear();
        input.read_until(b'\n', &mut lines)?;
        if lines.is_empty() {
            return Ok(has_found);
        }
        let whole_lines = NEWLINE.rfind(input.buffer()).map_or(0, |newline| newline + 1);
        lines.extend_from_slice(&input.buffer()[..whole_lines]);
        input.consume(whole_lines);

        match print_matching(set, &lines, label, &mut output) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(true),
            found => has_found |= found?,
        }
    }
}

fn print_matching(
    set: &StringSet,
    lines: &[u8],
    label: &str,
    mut output: impl Write,
) -> io::Result<bool> {
    let (mut matches, mut has_found) = (set.find_iter(lines), false);
    while let Some(found) = matches.next() {
        let start = NEWLINE.rfind(&lines[..found.start()]).map_or(0, |newline| newline + 1);
        let end = NEWLINE.find(&lines[found.end()..]).map_or(lines.len(), |at| found.end() + at);
        for part in [label.as_bytes(), &lines[start..end], b"\n"] {
            output.write_all(part)?;
        }
        matches.skip_to(end);
        has_found = true;
    }
    output.flush().map(|()| has_found)
}

#[test]
fn each_matching_line_is_printed_once_however_the_input_is_cut() {
    let set = StringSet::new(words("\u{FEFF}sun\r\n\r\nmoon")).unwrap();
    let text = b"sun and moon\nrain\n\nsnow\nhalf moon";
    for cut in 0..text.len() {
        let mut output = Vec::new();
        assert!(grep(&set, text[..cut].chain(&text[cut..]), "a:", &mut output).unwrap());
        assert_eq!(output, b"a:sun and moon\na:half moon\n");
    }
    assert!(!grep(&set, &b"rain"[..], "", io::sink()).unwrap());
}

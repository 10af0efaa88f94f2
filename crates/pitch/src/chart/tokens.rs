//! Cuts a stretch of a line into chord symbols, marks and other words.

use alloc::vec::Vec;
use core::ops::Range;

use crate::chord::Written;
use crate::text::Cursor;
use crate::{Notation, Symbol};

/// No symbol is sought in more bytes than this, which keeps reading linear.
const LONGEST_SYMBOL: usize = 48;

/// Words that name a section or direct the player.
#[rustfmt::skip]
const DIRECTIONS: &[&str] = &[
    "intro", "verse", "pre", "prechorus", "chorus", "refrain", "bridge", "link", "interlude", "instr",
    "instrumental", "solo", "riff", "fill", "break", "turnaround", "outro", "ending", "coda", "part", "section",
    "al", "fine", "end", "repeat", "once", "twice", "times", "hold", "stop", "mute", "strum", "slide", "tacet",
    "rit", "slowly", "softly", "fade",
];

pub(super) struct Token {
    pub(super) span: Range<usize>,
    pub(super) kind: TokenKind,
}

pub(super) enum TokenKind {
    Symbol(Written),
    /// A count, such as `x2`, or an abbreviation, such as `D.C.`.
    Mark,
    /// One of the [`DIRECTIONS`].
    Direction,
    /// The frets of a chord, such as `x32010`.
    Fingering,
    /// A word of letters alone, as in a lyric.
    Word,
    /// Anything else, such as a mistyped chord.
    Other,
}

/// The tokens in `span` of `text`. Bar lines and other punctuation give none.
pub(super) fn tokens(text: &str, span: Range<usize>, notation: Notation) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut rest = text[span.clone()].trim_start();
    while !rest.is_empty() {
        let (word, start, before) = (first_word(rest), span.end - rest.len(), tokens.len());
        let is_initial = matches!(word.as_bytes(), [b'A'..=b'Z', b'.']);
        if is_initial || split_word(word, start, notation, &mut tokens).is_none() {
            // `A-ha` is a word, though it starts as a chord does.
            tokens.truncate(before);
            tokens.push(whole_word(word, start));
        }
        rest = rest[word.len()..].trim_start();
    }
    tokens
}

/// Up to the first space, unless that lies in the parentheses of a suffix, as in `C7(b9, #11)`.
fn first_word(text: &str) -> &str {
    let space_from =
        |start: usize| text[start..].find(char::is_whitespace).map_or(text.len(), |at| start + at);
    let end = space_from(0);
    let is_open =
        text[..end].rfind('(').is_some_and(|open| open > 0 && !text[open..end].contains(')'));
    let mut ahead =
        text[end..].bytes().take(LONGEST_SYMBOL).take_while(|&byte| is_open && byte != b'[');
    &text[..ahead.position(|byte| byte == b')').map_or(end, |close| space_from(end + close))]
}

/// Fails unless all of `word` is symbols, marks and punctuation, as `|C-G/B|x2` is.
fn split_word(word: &str, start: usize, notation: Notation, tokens: &mut Vec<Token>) -> Option<()> {
    let mut at = 0;
    while let Some(first) = word[at..].chars().next() {
        let rest = &word[at..];
        let found = if let Some(len) = initials(rest) {
            Some((len, TokenKind::Mark))
        } else if let Some((len, written)) = longest_symbol(rest, notation) {
            Some((len, TokenKind::Symbol(written)))
        } else if is_punctuation(first) {
            at += first.len_utf8();
            continue;
        } else {
            mark(rest)
        };
        let (len, kind) = found?;
        tokens.push(Token { span: start + at..start + at + len, kind });
        at += len;
    }
    Some(())
}

fn whole_word(word: &str, start: usize) -> Token {
    let core = word.trim_matches(|it| "|:,.;!?\"".contains(it));
    let start = start + word.find(core).unwrap_or(0);
    let is_spoken = !core.contains(|it: char| it.is_ascii_digit() || "#♯♭/+".contains(it));
    Token {
        span: start..start + core.len(),
        kind: if is_spoken { TokenKind::Word } else { TokenKind::Other },
    }
}

fn is_punctuation(character: char) -> bool {
    !character.is_alphanumeric() && !"#♯♭".contains(character)
}

/// The longest start of `text` that is a symbol and is not followed by a letter or digit, with its length.
fn longest_symbol(text: &str, notation: Notation) -> Option<(usize, Written)> {
    if !text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '/') {
        return None;
    }
    let mut ends = (1..=text.len().min(LONGEST_SYMBOL)).rev().filter(|&end| {
        let is_bounded =
            |rest: &str| rest.chars().next().is_none_or(is_punctuation) || is_count(rest);
        // The dash of `C-G` or `C---` joins or holds chords, and does not make C minor.
        let ends_in_joint = || {
            text[..end].ends_with(['-', '–'])
                && text[end..].starts_with(|it: char| it.is_alphabetic() || it == '-')
        };
        text.get(end..).is_some_and(is_bounded) && !ends_in_joint()
    });
    ends.find_map(|end| {
        let written =
            Cursor::read_all(&text[..end], |cursor| Written::read(cursor, notation)).ok()?;
        Some((end, written))
    })
}

/// The length of an abbreviation such as `D.C.` or `N.C.` that starts `text`.
fn initials(text: &str) -> Option<usize> {
    matches!(
        text.as_bytes(),
        [b'A'..=b'Z', b'.', b'A'..=b'Z', b'.', ..] | [b'D', b'.', b'C' | b'S']
    )
    .then(|| text.len().min(4))
}

/// Whether `text` is `x2` or the like.
fn is_count(text: &str) -> bool {
    matches!(text.as_bytes(), [b'x' | b'X', b'1'..=b'9'] | [b'x' | b'X', b'1', b'0'..=b'9'])
}

/// The count, fingering or direction that starts `text`, with its length.
fn mark(text: &str) -> Option<(usize, TokenKind)> {
    let word = &text[..text.find(is_punctuation).unwrap_or(text.len())];
    let is_numeric = word.bytes().all(|byte| byte.is_ascii_digit() || b"xX".contains(&byte));
    let name = word.trim_end_matches(|it: char| it.is_ascii_digit());
    let kind = match word.len() {
        ..=3 if is_numeric => TokenKind::Mark,
        _ if is_numeric => TokenKind::Fingering,
        _ if DIRECTIONS.iter().any(|direction| direction.eq_ignore_ascii_case(name)) => {
            TokenKind::Direction
        }
        _ => return None,
    };
    Some((word.len(), kind))
}

impl Token {
    pub(super) fn is_symbol(&self) -> bool {
        matches!(self.kind, TokenKind::Symbol(_))
    }

    /// Whether it holds a note, which `N.C.` does not.
    pub(super) fn has_note(&self) -> bool {
        matches!(&self.kind, TokenKind::Symbol(written) if written.symbol != Symbol::NoChord)
    }

    pub(super) fn is_unknown(&self) -> bool {
        matches!(self.kind, TokenKind::Word | TokenKind::Other)
    }
}

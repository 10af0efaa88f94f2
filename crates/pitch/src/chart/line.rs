//! Decides which tokens of one line are chords.
//!
//! A line is cut into *cells* at wide gaps, bar lines, brackets and parentheses. Lyrics make long cells of
//! words, while chords stand alone or among other chords, so each cell is judged by what it mostly holds.

use alloc::vec::Vec;
use core::ops::Range;

use super::tokens::{Token, TokenKind, tokens};
use crate::Notation;

/// Chords that are far more often sung. A line needs another chord beside these.
const SUNG: [&str; 8] = ["Ah", "Do", "Eh", "Go", "Bo", "Dom", "Ado", "Ago"];

/// Chords that are also common words. Where words are not outnumbered, a line needs another chord beside these.
const SPOKEN: [&str; 8] = ["A", "Am", "E", "Em", "Ab", "Es", "As", "Des"];

/// The parts of a song that people tell apart by letters.
const LETTERED: [&str; 5] = ["part", "section", "verse", "chorus", "riff"];

/// Nothing is taken to be enclosed for more bytes than this, which keeps reading linear.
const LONGEST_ENCLOSED: usize = 120;

/// What a line turned out to hold.
#[derive(Default)]
pub(super) struct Line {
    /// Its symbols, and what was not understood beside them.
    pub(super) tokens: Vec<Token>,
    /// Whether chords stand in columns, and not in brackets or among the words.
    pub(super) has_columns: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Enclosure {
    None,
    Brackets,
    Parentheses,
}

struct Cell {
    enclosure: Enclosure,
    tokens: Vec<Token>,
}

pub(super) fn read(text: &str, span: Range<usize>, notation: Notation) -> Line {
    let mut cells = cells(text, span, notation);
    let has_brackets =
        cells.iter().any(|cell| cell.enclosure == Enclosure::Brackets && cell.is_pure(text));
    let open = Vec::from_iter(cells.iter().filter(|cell| cell.enclosure == Enclosure::None));
    let has_words = open.iter().any(|cell| cell.words() > 0);
    let has_columns =
        !(has_brackets && has_words) && has_sure_chord(&open, text, notation) && !is_legend(&cells);

    let is_lyric = has_words && !has_columns;
    cells.retain_mut(|cell| match cell.enclosure {
        // Other brackets hold labels, or among lyrics perhaps mistyped chords.
        Enclosure::Brackets => {
            cell.is_pure(text) || (has_brackets || is_lyric) && cell.is_near_miss(text)
        }
        Enclosure::Parentheses if !has_columns => {
            let is_progression = cell.count(Token::is_symbol) > 2 * cell.count(Token::is_unknown);
            is_progression && !cell.is_aside(text)
        }
        Enclosure::None if !has_columns => false,
        _ => {
            cell.doubt_chords_among_words(text);
            true
        }
    });
    let tokens = cells.into_iter().flat_map(|cell| cell.tokens);
    Line {
        tokens: tokens.filter(|token| token.has_note() || token.is_unknown()).collect(),
        has_columns: has_columns && !has_brackets,
    }
}

/// Whether some cell of chords holds one that cannot well be a word of a lyric.
fn has_sure_chord(cells: &[&Cell], text: &str, notation: Notation) -> bool {
    let name = |token: &Token| &text[token.span.clone()];
    let is_sung = |token: &Token| notation != Notation::Solfege && SUNG.contains(&name(token));
    let symbols = || cells.iter().flat_map(|cell| &cell.tokens).filter(|token| token.is_symbol());
    let sung = symbols().filter(|token| is_sung(token)).count();
    let words = cells.iter().map(|cell| cell.words()).sum::<usize>() + sung;
    let is_wordy = words >= symbols().count() - sung;

    let is_sure = |token: &Token| {
        token.has_note() && !is_sung(token) && !(is_wordy && SPOKEN.contains(&name(token)))
    };
    cells.iter().any(|cell| cell.is_mostly_chords(text) && cell.tokens.iter().any(is_sure))
}

/// Whether the line shows how to finger each of its chords, which would be false under other names.
fn is_legend(cells: &[Cell]) -> bool {
    let tokens = || cells.iter().flat_map(|cell| &cell.tokens);
    let fingerings = tokens().filter(|token| matches!(token.kind, TokenKind::Fingering)).count();
    // The six frets of `x 3 2 0 1 0` are marks.
    let spaced = tokens().filter(|token| matches!(token.kind, TokenKind::Mark)).count() / 6;
    fingerings + spaced >= tokens().filter(|token| token.has_note()).count()
}

fn cells(text: &str, span: Range<usize>, notation: Notation) -> Vec<Cell> {
    let mut cells = Vec::new();
    let mut add = |enclosure, span| {
        let tokens = tokens(text, span, notation);
        cells.extend((!tokens.is_empty()).then_some(Cell { enclosure, tokens }));
    };
    let (mut start, mut at) = (span.start, span.start);
    while let Some(first) = text[at..span.end].chars().next() {
        let (rest, next) = (&text[at..span.end], at + first.len_utf8());
        let is_wide_gap =
            first.is_whitespace() && text[next..span.end].starts_with(char::is_whitespace);
        if let Some((enclosure, len)) =
            enclosed(rest, text[start..at].chars().next_back(), notation)
        {
            add(Enclosure::None, start..at);
            add(enclosure, next..at + len - 1);
            (start, at) = (at + len, at + len);
        } else if is_wide_gap || matches!(first, '\t' | '|') {
            add(Enclosure::None, start..at);
            (start, at) = (next, next);
        } else {
            at = next;
        }
    }
    add(Enclosure::None, start..at);
    cells
}

/// The brackets or parentheses that start `text`, and their length. Those of `G7(b9)` do not count,
/// nor do parentheses around lyrics that have chords in brackets.
fn enclosed(text: &str, before: Option<char>, notation: Notation) -> Option<(Enclosure, usize)> {
    let (enclosure, open, close) = match text.as_bytes()[0] {
        b'[' => (Enclosure::Brackets, b'[', b']'),
        b'(' => (Enclosure::Parentheses, b'(', b')'),
        _ => return None,
    };
    let mut depth = 0;
    let len = 1 + text.bytes().take(LONGEST_ENCLOSED).position(|byte| {
        depth += i32::from(byte == open) - i32::from(byte == close);
        depth == 0
    })?;
    let inner = &text[1..len - 1];
    let is_suffix =
        || before.is_some_and(|it| !it.is_whitespace()) && is_part_of_suffix(inner, notation);
    let is_plain_text = enclosure == Enclosure::Parentheses && (inner.contains('[') || is_suffix());
    (!is_plain_text).then_some((enclosure, len))
}

/// Whether `inner` is like the `b9` of `G7(b9)` or the `maj7` of `Am(maj7)`, and not a chord or a remark.
fn is_part_of_suffix(inner: &str, notation: Notation) -> bool {
    let is_count = inner.starts_with(['x', 'X', '×']) || inner.ends_with(['x', 'X']);
    let is_word = inner.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' ');
    let has_quality = ["sus", "alt", "dim", "aug", "maj", "min", "m"].contains(&inner);
    (has_quality || !is_word && !is_count) && notation.parse_symbol(inner).is_err()
}

impl Cell {
    fn count(&self, holds: impl Fn(&Token) -> bool) -> usize {
        self.tokens.iter().filter(|token| holds(token)).count()
    }

    fn words(&self) -> usize {
        self.count(|token| matches!(token.kind, TokenKind::Word))
    }

    /// Whether it holds a symbol, and nothing unknown.
    fn is_pure(&self, text: &str) -> bool {
        self.count(Token::is_symbol) > 0
            && self.count(Token::is_unknown) == 0
            && !self.names_a_section(text)
    }

    fn is_mostly_chords(&self, text: &str) -> bool {
        // No sentence holds `G7` or `F#m` by chance, so each of these outweighs a word.
        let is_plain = |token: &Token| text[token.span.clone()].chars().all(char::is_alphabetic);
        let weight = self.count(Token::is_symbol)
            + self.count(|token| token.is_symbol() && !is_plain(token));
        let opens_with_three =
            self.tokens.iter().take_while(|token| token.is_symbol()).count() >= 3;
        (weight > self.words() || opens_with_three) && !self.names_a_section(text)
    }

    /// As `Verse A` and `B part` do, unlike `Intro A`.
    fn names_a_section(&self, text: &str) -> bool {
        let [first, second] = &self.tokens[..] else { return false };
        let names = [first, second].map(|token| &text[token.span.clone()]);
        let is_lettered = |name: &&str| LETTERED.iter().any(|part| part.eq_ignore_ascii_case(name));
        names.iter().any(is_lettered)
            && names.iter().any(|name| ["A", "B", "C", "D"].contains(name))
    }

    /// Whether it is one unknown token that starts as a chord could.
    fn is_near_miss(&self, text: &str) -> bool {
        matches!(&self.tokens[..], [token] if token.is_unknown() && text[token.span.clone()].starts_with(|first| matches!(first, 'A'..='H' | 'a'..='h')))
    }

    /// Whether it is a backing singer's `(Ah)`, or the `(C)` of a copyright notice.
    fn is_aside(&self, text: &str) -> bool {
        self.tokens.iter().any(|token| {
            let is_dated = text[token.span.start..]
                .strip_prefix("C) ")
                .is_some_and(|rest| rest.starts_with(['1', '2']) || rest.starts_with("Copyright"));
            is_dated || SUNG.contains(&&text[token.span.clone()])
        })
    }

    /// On a chord line, the `A` of a remark such as `A little slower` is reported and not moved.
    fn doubt_chords_among_words(&mut self, text: &str) {
        if self.words() > self.count(Token::is_symbol) && !self.is_mostly_chords(text) {
            let is_word = |token: &&mut Token| {
                SPOKEN.iter().chain(&SUNG).any(|&word| word == &text[token.span.clone()])
            };
            self.tokens.iter_mut().filter(is_word).for_each(|token| token.kind = TokenKind::Word);
        }
    }
}

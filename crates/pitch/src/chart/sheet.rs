//! Goes through a sheet line by line, and deals with its directives and headings.

use alloc::vec::Vec;
use core::ops::Range;

use super::lookalikes::is_lookalike;
use super::tokens::TokenKind;
use super::{Item, Kind, Spacing, Unknown, line};
use crate::text::Cursor;
use crate::{Key, Notation};

/// The words before a key, in any case. The longer of two that start alike comes first.
const KEY_HEADINGS: [&str; 7] =
    ["key of", "key", "original key", "tom", "tono", "tonart", "tonalidad"];

/// A heading that holds one of these is not followed by chords.
const OTHER_HEADINGS: [&str; 7] = ["tune", "afina", "stimm", "title", "artist", "album", "author"];

/// A heading is at most this many bytes before its colon.
const LONGEST_HEADING: usize = 32;

/// ChordPro's sections whose lines are not lyrics or chords, as they follow `start_of_` and `end_of_`.
const LITERAL_SECTIONS: [&str; 5] = ["tab", "abc", "ly", "svg", "textblock"];

pub(super) fn read(text: &str, notation: Notation) -> (Vec<Item>, Vec<Unknown<'_>>) {
    let mut reader = Reader { text, notation, ..Reader::default() };
    let mut start = 0;
    for line in text.split_inclusive(['\n', '\r']) {
        // The second half of a CRLF is not a line.
        if line != "\n" || !text[..start].ends_with('\r') {
            reader.read_line(trimmed(text, start..start + line.len()));
        }
        start += line.len();
    }
    reader.finish()
}

fn trimmed(text: &str, span: Range<usize>) -> Range<usize> {
    let rest =
        text[span.clone()].trim_start_matches(|it: char| it.is_whitespace() || it == '\u{FEFF}');
    let start = span.end - rest.len();
    start..start + rest.trim_end().len()
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    notation: Notation,
    items: Vec<Item>,
    unknown: Vec<Unknown<'a>>,
    line_number: usize,
    is_in_literal_section: bool,
    /// The items of the line before, if that was a chord line.
    above: Range<usize>,
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, span: Range<usize>) {
        self.line_number += 1;
        let (line, first_item) = (&self.text[span.clone()], self.items.len());
        let mut has_columns = false;
        if line.starts_with('{') && line.ends_with('}') {
            self.read_directives(span);
        } else if !self.is_in_literal_section && !line.starts_with('#') {
            has_columns = self.read_content(span);
        }

        if !has_columns && !line.is_empty() {
            self.items[self.above.clone()]
                .iter_mut()
                .for_each(|item| item.spacing = Spacing::OverWords);
        }
        self.above = if has_columns { first_item..self.items.len() } else { 0..0 };
    }

    fn read_directives(&mut self, span: Range<usize>) {
        let mut start = span.start;
        for piece in self.text[span].split_inclusive('}') {
            if let Some(open) = piece.find('{') {
                if !self.is_in_literal_section {
                    self.read_content(trimmed(self.text, start..start + open));
                }
                self.read_directive(trimmed(self.text, start + open + 1..start + piece.len() - 1));
            }
            start += piece.len();
        }
    }

    fn read_directive(&mut self, span: Range<usize>) {
        let (name, value) = self.split_name(span);
        let name = name.to_ascii_lowercase();
        let names_literal =
            |prefix| name.strip_prefix(prefix).is_some_and(|it| LITERAL_SECTIONS.contains(&it));
        match name.as_str() {
            "key" => {
                let is_understood = value.is_empty() || self.read_key(value.clone(), true);
                if !is_understood {
                    self.report(value);
                }
            }
            "meta" if self.split_name(value.clone()).0.eq_ignore_ascii_case("key") => {
                self.read_directive(value)
            }
            "comment" | "comment_italic" | "comment_box" | "highlight" | "c" | "ci" | "cb" => {
                self.read_content(value);
            }
            _ if name == "sot" || names_literal("start_of_") => self.is_in_literal_section = true,
            _ if name == "eot" || names_literal("end_of_") => self.is_in_literal_section = false,
            _ => {}
        }
    }

    /// A directive's name, and its value after a colon or a space.
    fn split_name(&self, span: Range<usize>) -> (&'a str, Range<usize>) {
        let directive = &self.text[span.clone()];
        let is_separator = |it: char| it == ':' || it.is_whitespace();
        let (name, rest) =
            directive.split_at(directive.find(is_separator).unwrap_or(directive.len()));
        (name, span.end - rest.trim_start_matches(is_separator).len()..span.end)
    }

    /// Gives whether it is a chord line.
    fn read_content(&mut self, mut span: Range<usize>) -> bool {
        if self.read_key_heading(span.clone())
            || is_lookalike(&self.text[span.clone()], self.notation)
        {
            return false;
        }
        if let Some(heading) = self.heading(span.clone()) {
            span = trimmed(self.text, span.start + heading.len() + 1..span.end);
            let heading = heading.to_lowercase();
            if OTHER_HEADINGS.iter().any(|other| heading.contains(other))
                || is_lookalike(&self.text[span.clone()], self.notation)
            {
                return false;
            }
        }
        let line = line::read(self.text, span, self.notation);
        let spacing = if line.has_columns { Spacing::Alone } else { Spacing::Inline };
        for token in line.tokens {
            match token.kind {
                TokenKind::Symbol(written) => {
                    self.items.push(Item { span: token.span, kind: Kind::Symbol(written), spacing })
                }
                _ => self.report(token.span),
            }
        }
        line.has_columns
    }

    /// Gives whether the line is one such as `Key: G` or `Key of G`.
    fn read_key_heading(&mut self, span: Range<usize>) -> bool {
        let line = &self.text[span.clone()];
        let starts_line = |heading: &&&str| {
            line.get(..heading.len()).is_some_and(|it| it.eq_ignore_ascii_case(heading))
        };
        let Some(rest) =
            KEY_HEADINGS.iter().find(starts_line).map(|heading| &line[heading.len()..])
        else {
            return false;
        };
        let key = rest.trim_start_matches([' ', '\t', ':', '-', '=']);
        key.len() < rest.len() && self.read_key(span.end - key.len()..span.end, false)
    }

    /// The words before the colon of `Verse 2:` or `B:`. The colon of a repeat sign ends no heading.
    fn heading(&self, span: Range<usize>) -> Option<&'a str> {
        let line = &self.text[span];
        let (heading, rest) =
            line.split_at(line.bytes().take(LONGEST_HEADING).position(|byte| byte == b':')?);
        let is_words = heading.chars().all(|it| it.is_alphanumeric() || " -/.'&".contains(it));
        let first = heading.split(' ').next()?;
        let starts_with_chord = heading.len() > 1 && self.notation.parse_chord(first).is_ok();
        (is_words && !heading.is_empty() && !starts_with_chord && !rest.starts_with(":|"))
            .then_some(heading)
    }

    /// Gives whether `span` starts with a key. A remark may follow, as in `G (capo 2)`.
    fn read_key(&mut self, span: Range<usize>, is_binding: bool) -> bool {
        let value = self.text[span.clone()].split(['(', ',', ';']).next().unwrap_or_default();
        let Ok((key, len)) = Cursor::read_all(value, |cursor| Key::read(cursor, self.notation))
        else {
            return false;
        };
        let kind = Kind::Key { key, is_binding };
        self.items.push(Item {
            span: span.start..span.start + len,
            kind,
            spacing: Spacing::Inline,
        });
        true
    }

    fn report(&mut self, span: Range<usize>) {
        self.unknown.push(Unknown {
            offset: span.start,
            text: &self.text[span],
            line: self.line_number,
        });
    }

    fn finish(mut self) -> (Vec<Item>, Vec<Unknown<'a>>) {
        // Where chords stand above the words, a lone `[A]` or `[B]` names a section.
        let is_lone_letter = |item: &Item| {
            let before = self.text[..item.span.start].strip_suffix('[');
            let after = self.text[item.span.end..].strip_prefix(']');
            let is_at_edge = |next: Option<char>| next.is_none_or(|it| "\r\n\u{FEFF}".contains(it));
            item.span.len() == 1
                && before.is_some_and(|it| {
                    is_at_edge(it.trim_end_matches([' ', '\t']).chars().next_back())
                })
                && after
                    .is_some_and(|it| is_at_edge(it.trim_start_matches([' ', '\t']).chars().next()))
        };
        let symbols = || {
            self.items
                .iter()
                .filter(|item| matches!(item.kind, Kind::Symbol(_)) && !is_lone_letter(item))
        };
        let in_columns = symbols().filter(|item| item.spacing != Spacing::Inline).count();
        if 2 * in_columns > symbols().count() {
            self.items.retain(|item| !is_lone_letter(item));
        }
        (self.items, self.unknown)
    }
}

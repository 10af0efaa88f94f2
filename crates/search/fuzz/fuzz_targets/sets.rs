//! Every kind of set against a loop.
#![no_main]

use std::io::Read;
use std::ops::Range;

use search::{ByteSet, Case, CharSet, StringSet};

fn check_bytes(members: &[u8], text: &[u8]) {
    let set = ByteSet::new(members);
    let (hits, misses): (Vec<_>, Vec<_>) =
        (0..text.len()).partition(|&at| members.contains(&text[at]));
    assert!(set.find_iter(text).eq(hits.iter().copied()));
    assert!(set.find_iter(text).rev().eq(hits.iter().rev().copied()));
    assert_eq!((set.find(text).as_ref(), set.rfind(text).as_ref()), (hits.first(), hits.last()));
    assert_eq!(
        (set.find_not(text).as_ref(), set.rfind_not(text).as_ref()),
        (misses.first(), misses.last())
    );
    assert_eq!(set.count(text), hits.len());
}

fn check_chars(members: &str, text: &str) {
    let (set, is_member) = (CharSet::new(members.chars()), |it| members.contains(it));
    assert!(set.find_iter(text).eq(text.match_indices(is_member).map(|(at, _)| at)));
    assert_eq!(set.rfind(text), text.rfind(is_member));
    assert_eq!(set.trim(text), text.trim_matches(is_member));
}

/// The leftmost match wins, and of those the longest.
fn longest_matches(
    needles: &[&[u8]],
    text_len: usize,
    is_at: impl Fn(&[u8], usize) -> bool,
) -> Vec<Range<usize>> {
    let (mut matches, mut at) = (Vec::new(), 0);
    while at < text_len {
        let longest = needles.iter().filter(|it| is_at(it, at)).map(|it| it.len()).max();
        matches.extend(longest.map(|len| at..at + len));
        at += longest.unwrap_or(1);
    }
    matches
}

fn check_matches(set: &StringSet, text: &[u8], expected: Vec<Range<usize>>) {
    assert!(set.find_iter(text).map(|found| found.range()).eq(expected));
    let (first, second) = text.split_at(text.len() / 2);
    assert!(set.stream_find_iter(first.chain(second)).flatten().eq(set.find_iter(text)));
}

fn check_strings(needles: &[&[u8]], text: &[u8], case: Case, is_equal: fn(&[u8], &[u8]) -> bool) {
    let set = StringSet::builder().case(case).build(needles).unwrap();
    let expected = longest_matches(needles, text.len(), |needle, at| {
        text[at..].get(..needle.len()).is_some_and(|it| is_equal(it, needle))
    });
    check_matches(&set, text, expected);

    let is_needle =
        |it: &Range<usize>| needles.iter().any(|needle| is_equal(&text[it.clone()], needle));
    let ranges = (1..=text.len()).flat_map(|end| {
        (end.saturating_sub(set.max_match_len())..end).map(move |start| start..end)
    });
    assert!(
        set.find_overlapping_iter(text).map(|found| found.range()).eq(ranges.filter(is_needle))
    );
}

/// On ASCII only, where std says what belongs to a word.
fn check_whole_words(needles: &[&[u8]], text: &[u8]) {
    let set = StringSet::builder().whole_words(true).build(needles).unwrap();
    let is_word =
        |byte: Option<&u8>| byte.is_some_and(|&it| it.is_ascii_alphanumeric() || it == b'_');
    let expected = longest_matches(needles, text.len(), |needle, at| {
        let (before, rest) = text.split_at(at);
        !is_word(before.last()) && rest.strip_prefix(needle).is_some_and(|it| !is_word(it.first()))
    });
    check_matches(&set, text, expected);
}

libfuzzer_sys::fuzz_target!(|input: (&[u8], &[u8])| {
    let (members, text) = input;
    check_bytes(members, text);
    check_chars(&String::from_utf8_lossy(members), &String::from_utf8_lossy(text));
    let needles = Vec::from_iter(members.split(|&byte| byte == b' ').filter(|it| !it.is_empty()));
    check_strings(&needles, text, Case::Sensitive, <[u8]>::eq);
    check_strings(&needles, text, Case::AsciiInsensitive, <[u8]>::eq_ignore_ascii_case);
    check_whole_words(&needles, &Vec::from_iter(text.iter().map(|byte| byte & 0x7f)));
});

//! Every strategy on every backend, against an oracle that tries each needle at each offset.

use std::ops::Range;

use fastrand::Rng;

use super::automaton::{Automaton, Plan};
use super::*;
use crate::simd::Backend;

const CASES: &[Case] = &[
    Case::Sensitive,
    Case::AsciiInsensitive,
    #[cfg(feature = "unicode")]
    Case::UnicodeInsensitive,
];

/// Each row is equal under Unicode folding. Several hold spellings of different lengths.
const LETTERS: [&str; 12] =
    ["aA", "kK\u{212A}", "sSſ", "@", "`", "\0", "вВᲀ", "жЖ", "ßẞ", "İ", "𐐨𐐀", "和"];
const STRAY_BYTES: [u8; 5] = [0xD0, 0xB2, 0xED, 0xC1, 0xFF];

/// A unit of text: its offset, and a number that is equal for units that are.
fn units(text: &[u8], case: Case) -> Vec<(usize, u32)> {
    let bytes = text.iter().enumerate();
    match case {
        Case::Sensitive => bytes.map(|(at, &byte)| (at, byte.into())).collect(),
        Case::AsciiInsensitive => {
            bytes.map(|(at, byte)| (at, byte.to_ascii_lowercase().into())).collect()
        }
        #[cfg(feature = "unicode")]
        Case::UnicodeInsensitive => {
            let fold = |c: char| {
                LETTERS
                    .iter()
                    .find(|row| row.contains(c))
                    .map_or(c, |row| row.chars().next().unwrap())
            };
            let (mut units, mut start) = (Vec::new(), 0);
            for chunk in text.utf8_chunks() {
                units.extend(
                    chunk.valid().char_indices().map(|(at, c)| (start + at, fold(c).into())),
                );
                start += chunk.valid().len();
                units.extend((start..).zip(chunk.invalid().iter().map(|&byte| !u32::from(byte))));
                start += chunk.invalid().len();
            }
            units
        }
    }
}

/// Every occurrence of every needle: leftmost first, then longest, then first listed.
fn occurrences(needles: &[Vec<u8>], text: &[u8], case: Case) -> Vec<Match> {
    let (offsets, text_units): (Vec<usize>, Vec<u32>) = units(text, case).into_iter().unzip();
    let mut all = Vec::new();
    for (index, needle) in needles.iter().enumerate() {
        let needle = Vec::from_iter(units(needle, case).into_iter().map(|(_, unit)| unit));
        for at in (0..offsets.len()).filter(|&at| text_units[at..].starts_with(&needle)) {
            let end = offsets.get(at + needle.len()).copied().unwrap_or(text.len());
            all.push(Match::new(offsets[at]..end, index));
        }
    }
    all.sort_by_key(|found| (found.start(), std::cmp::Reverse(found.end()), found.needle()));
    all
}

fn without_overlaps<'a>(all: impl Iterator<Item = &'a Match>) -> Vec<Match> {
    let mut end = 0;
    all.copied()
        .filter(|found| (found.start() >= end).then(|| end = found.end()).is_some())
        .collect()
}

/// A word as choices of rows, so that it can be spelt in several ways.
fn word(rng: &mut Rng, alphabet: &[usize], len: Range<usize>) -> Vec<usize> {
    (0..rng.usize(len)).map(|_| *rng.choice(alphabet).unwrap()).collect()
}

fn spell(rng: &mut Rng, word: &[usize], varied: bool) -> Vec<u8> {
    let mut letter = |&row: &usize| match LETTERS.get(row) {
        Some(variants) => {
            let variants = Vec::from_iter(variants.chars());
            variants[if varied { rng.usize(..variants.len()) } else { 0 }].to_string().into_bytes()
        }
        None => vec![STRAY_BYTES[row - LETTERS.len()]],
    };
    word.iter().flat_map(&mut letter).collect()
}

/// Needles, and a text that holds some of them and pieces of others.
fn problem(rng: &mut Rng) -> (Vec<Vec<u8>>, Vec<u8>) {
    let rows = if rng.bool() { 6 } else { LETTERS.len() + STRAY_BYTES.len() };
    let alphabet = Vec::from_iter((0..rng.usize(1..8)).map(|_| rng.usize(..rows)));
    let (count, shortest) =
        (*rng.choice(&[0, 1, 1, 2, 4, 8, 9, 30, 64, 65]).unwrap(), rng.usize(1..7));
    let words = Vec::from_iter((0..count).map(|_| word(rng, &alphabet, shortest..shortest + 6)));
    let varied = rng.bool();
    let mut text = Vec::new();
    for _ in 0..rng.usize(..10) {
        let piece = match rng.choice(&words) {
            Some(word) if rng.bool() => word[usize::from(rng.bool())..].to_vec(),
            _ => word(rng, &alphabet, 0..8),
        };
        text.extend(spell(rng, &piece, varied));
        text.resize(text.len() + *rng.choice(&[0, 0, 0, 7, 70]).unwrap(), b'.');
    }
    (words.iter().map(|word| spell(rng, word, varied)).collect(), text)
}

/// The set as it would be built, then with each strategy left to work alone.
fn variants(needles: &[Vec<u8>], case: Case, backend: Backend) -> [StringSet; 5] {
    let set = StringSet::assemble(Needles::new(needles, case).unwrap(), backend).unwrap();
    let with = |teddy, dfa, ballast| {
        let (distinct, plan) =
            (set.affixes.distinct(&set.needles), Plan { dfa, prefilter: false, ballast });
        let engine = Engine::Automaton(Automaton::build(&set.needles, distinct, plan).unwrap());
        StringSet { teddy, engine, ..set.clone() }
    };
    let teddy_first = with(set.teddy.clone(), true, false);
    [with(None, true, false), with(None, false, false), with(None, true, true), teddy_first, set]
}

fn for_many_problems(count: usize, mut check: impl FnMut(&[Vec<u8>], &[u8], Case, &[Match])) {
    let mut rng = Rng::with_seed(1);
    for _ in 0..count {
        let (needles, text) = problem(&mut rng);
        for &case in CASES {
            check(&needles, &text, case, &occurrences(&needles, &text, case));
        }
    }
}

#[test]
fn searches_agree_with_the_oracle() {
    for backend in Backend::under_test() {
        let mut rng = Rng::with_seed(2);
        for_many_problems(250, |needles, text, case, all| {
            for set in variants(needles, case, backend) {
                let context = || format!("{set:?}, {case:?}: {needles:x?} in {text:x?}");
                assert_eq!(
                    Vec::from_iter(set.find_iter(text)),
                    without_overlaps(all.iter()),
                    "{}",
                    context()
                );
                for start in (0..8).map(|_| rng.usize(..text.len() + 2)) {
                    let expected = all.iter().find(|found| found.start() >= start).copied();
                    assert_eq!(set.find_at(text, start), expected, "from {start}, {}", context());
                }
            }
        });
    }
}

#[test]
fn affixes_lengths_and_replacements_agree_with_the_oracle() {
    for_many_problems(600, |needles, text, case, all| {
        let set = StringSet::builder().case(case).build(needles).unwrap();
        assert_eq!(set.find_prefix(text), all.iter().find(|found| found.start() == 0).copied());
        assert_eq!(
            set.find_suffix(text),
            all.iter().find(|found| found.end() == text.len()).copied()
        );
        assert!(all.iter().all(|found| found.range().len() <= set.max_match_len()));

        let replacements = Vec::from_iter((0..needles.len()).map(|index| format!("<{index}>")));
        let replace = |matches: Vec<Match>| {
            let mut text = text.to_vec();
            for found in matches.iter().rev() {
                text.splice(found.range(), replacements[found.needle()].bytes());
            }
            text
        };
        assert_eq!(
            set.replace_all_bytes(text, &replacements),
            replace(without_overlaps(all.iter()))
        );
        if let Ok(text) = str::from_utf8(text) {
            let whole = all.iter().filter(|found| text.get(found.range()).is_some());
            assert_eq!(
                set.replace_all(text, &replacements).as_bytes(),
                replace(without_overlaps(whole))
            );
        }
    });
}

#[test]
fn teddy_gives_up_early_when_every_position_is_a_candidate() {
    // The odd letter lies beyond the offsets that can be probed.
    let needles = ["e".repeat(200) + "fe", "e".repeat(100) + "g"];
    let text = "e".repeat(1 << 16) + "fe";
    for backend in Backend::under_test() {
        for &case in CASES {
            let set = StringSet::assemble(Needles::new(&needles, case).unwrap(), backend).unwrap();
            let outcome = set.teddy.as_ref().unwrap().find(&set.needles, text.as_bytes(), 0);
            assert!(outcome.is_err_and(|gave_up| gave_up.resume_at < 100));
            assert_eq!(set.find(&text), Some(Match::new(text.len() - 202..text.len(), 0)));
        }
    }
}

#[test]
fn no_match_is_lost_where_teddy_and_the_automaton_change_turns() {
    let needles = ["=".repeat(40) + "ж", "=".repeat(40) + "жж"];
    for &case in CASES {
        let set = StringSet::builder().case(case).build(&needles).unwrap();
        // The rule makes Teddy give up, and the automaton's first turn ends about 4,150 bytes in.
        for start in 4080..4240 {
            for after in [0, 15, 100] {
                let text =
                    format!("{:.<start$}{}{}", "=".repeat(400), needles[1], ".".repeat(after));
                assert_eq!(set.find(&text), Some(Match::new(start..start + 44, 1)));
            }
        }
    }
}

#[test]
fn duplicates_do_not_grow_the_automaton() {
    let size = |copies| {
        let others = (0..100).map(|number| format!("{number}e!"));
        StringSet::new(others.chain(vec!["e".to_owned(); copies])).unwrap().strategy().to_string()
    };
    assert_eq!(size(1), size(5000));
}

#[test]
fn russian_needles_are_probed_at_their_second_bytes() {
    let needles = Needles::new(["владение", "ссылка"], Case::Sensitive).unwrap();
    let description = Teddy::new(&needles, Backend::Portable).unwrap().to_string();
    let offsets = Vec::from_iter(
        description.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<usize>),
    );
    assert!(offsets.len() == 4 && offsets.iter().all(|offset| offset % 2 == 1), "{description}");
}

//! Each kind of set beside its best rivals, on made-up prose.

use aho_corasick::{AhoCorasick, MatchKind};
use benches_common::{Criterion, Group, Input, Rng};
use memchr_n::MemchrN;
use search::{ByteSet, Case, CharSet, StringSet};

/// Letters appear about as often as they are repeated here.
const ENGLISH: &str = "eeeeeeeeeeeetttttttttaaaaaaaaoooooooiiiiiiinnnnnnnsssssshhhhhhrrrrrrddddllllcccuuummwwffggyyppbvk";
const RUSSIAN: &str =
    "оооооооооооееееееееааааааааииииииинннннннттттттсссссрррррввввлллллкккмммдддпппууяыьгзбчйхжшю";

fn word(rng: &mut Rng, letters: &[char], len: std::ops::Range<usize>) -> String {
    (0..rng.usize(len)).map(|_| rng.choice(letters).unwrap()).collect()
}

/// 40,000 words in lines of 1 to 15, with a little punctuation and some of the `needles`.
fn prose(rng: &mut Rng, letters: &str, needles: &[String]) -> String {
    let letters = Vec::from_iter(letters.chars());
    let mut text = String::new();
    for _ in 0..5000 {
        for _ in 0..rng.usize(1..16) {
            match rng.choice(needles).filter(|_| rng.u8(..) == 0) {
                Some(needle) => text += needle,
                None => text += &word(rng, &letters, 1..9),
            }
            text += ["\" ", ", ", ", ", "— "].get(rng.usize(..40)).unwrap_or(&" ");
        }
        text.push('\n');
    }
    text
}

fn first_byte(criterion: &mut Criterion) {
    const MARKUP: &[u8] = b"<>&\"'#";
    fn sum(texts: &[Vec<u8>], find: impl Fn(&[u8]) -> Option<usize>) -> usize {
        texts.iter().map(|text| find(text).map_or(0, |at| at + 1)).sum()
    }
    let pieces = |label, cut: fn(&str) -> Vec<Vec<u8>>| {
        Input::new(label, move |rng| cut(&prose(rng, ENGLISH, &[])))
    };
    let table =
        |_: &_| -> [bool; 256] { std::array::from_fn(|byte| MARKUP.contains(&(byte as u8))) };
    Group::new("first-byte")
        .input(pieces("words", |text| text.split(' ').map(Vec::from).collect()))
        .input(pieces("lines", |text| text.lines().map(Vec::from).collect()))
        .input(pieces("16 KiB", |text| {
            vec![text[..text.floor_char_boundary(1 << 14)].replace('"', " ").into()]
        }))
        .case_with("table loop", table, |table, texts| {
            sum(texts, |text| text.iter().position(|&b| table[usize::from(b)]))
        })
        .case_with(
            "memchr-n",
            |_| MemchrN::new(MARKUP),
            |set, texts| sum(texts, |text| set.find(text)),
        )
        .case_with(
            "ByteSet",
            |_| ByteSet::new(MARKUP),
            |set, texts| sum(texts, |text| set.find(text)),
        )
        .register(criterion);
}

fn every_byte(criterion: &mut Criterion) {
    const SEPARATORS: &[u8] = b" ,.\r\n";
    Group::new("every-byte")
        .input(Input::new("separators", |rng| prose(rng, ENGLISH, &[]).into_bytes()))
        .case_with(
            "memchr-n",
            |_| MemchrN::new(SEPARATORS),
            |set, text| set.iter(text).sum::<usize>(),
        )
        .case_with("ByteSet", |_| ByteSet::new(SEPARATORS), |set, text| set.find_iter(text).sum())
        .register(criterion);
}

fn every_char(criterion: &mut Criterion) {
    const MARKS: [char; 4] = ['—', '«', '»', '"'];
    Group::new("every-char")
        .input(Input::new("English", |rng| prose(rng, ENGLISH, &[])))
        .input(Input::new("Russian", |rng| prose(rng, RUSSIAN, &[])))
        .case("str::match_indices", |text| {
            text.match_indices(MARKS).map(|(at, _)| at).sum::<usize>()
        })
        .case_with("CharSet", |_| CharSet::new(MARKS), |set, text| set.find_iter(text).sum())
        .register(criterion);
}

struct Words {
    needles: Vec<String>,
    text: String,
    case: Case,
}

fn words(label: &str, count: usize, letters: &'static str, case: Case) -> Input<Words, usize> {
    Input::new(label, move |rng| {
        let alphabet = Vec::from_iter(letters.chars());
        let needles = Vec::from_iter((0..count).map(|_| word(rng, &alphabet, 6..12)));
        Words { text: prose(rng, letters, &needles), needles, case }
    })
}

fn every_word(criterion: &mut Criterion) {
    let automaton = |words: &Words| {
        let mut builder = AhoCorasick::builder();
        builder
            .match_kind(MatchKind::LeftmostLongest)
            .ascii_case_insensitive(words.case != Case::Sensitive);
        builder.build(&words.needles).unwrap()
    };
    let set = |words: &Words| StringSet::builder().case(words.case).build(&words.needles).unwrap();
    Group::new("every-word")
        .input(words("4 words", 4, ENGLISH, Case::Sensitive))
        .input(words("4 words, any case", 4, ENGLISH, Case::AsciiInsensitive))
        .input(words("4 Russian words", 4, RUSSIAN, Case::Sensitive))
        .input(words("32 words", 32, ENGLISH, Case::Sensitive))
        .input(words("3,000 words", 3000, ENGLISH, Case::Sensitive))
        .inputs([1, 8, 16, 64, 65, 300, 100_000].map(|count| {
            words(&format!("sweep, {count} words"), count, ENGLISH, Case::Sensitive).full_only()
        }))
        .case_with("aho-corasick", automaton, |automaton, words| {
            automaton.find_iter(&words.text).map(|found| found.end()).sum()
        })
        .case_with("StringSet", set, |set, words| {
            set.find_iter(&words.text).map(|found| found.end()).sum()
        })
        .note(move |words| format!("strategy: {}", set(words).strategy()))
        .register(criterion);
}

benches_common::main!(first_byte, every_byte, every_char, every_word);

//! Does a precomputed set beat a loop, on chord symbols and on a whole chart?

use std::hint::black_box;

use aho_corasick::{AhoCorasick, MatchKind};
use benches_common::{Criterion, Group, Input, Throughput};
use search::{ByteSet, StringSet};

static ACCIDENTALS: ByteSet = ByteSet::new(b"#b");
const QUALITIES: [&str; 4] = ["maj7", "m7b5", "dim7", "sus4"];
const SYMBOLS: [&str; 14] = [
    "C", "Am", "G7", "Cmaj7", "Dm7", "Bm7b5", "Dsus4", "F#m", "Bbmaj7", "Eb", "Ab7", "C#m7",
    "Gdim7", "G7b9",
];

/// A call searches `N` texts, and gives an offset or −1 for each.
type Texts<const N: usize> = [String; N];
type Offsets<const N: usize> = [isize; N];

fn symbols(answers: Offsets<14>) -> Input<Texts<14>, Offsets<14>> {
    Input::new("14 symbols", |_| SYMBOLS.map(String::from)).expect(answers)
}

/// `bars` copies of `bar`, and then the only chord with an accidental or a listed quality.
fn chart_of(bars: usize, bar: &'static str, answer: isize) -> Input<Texts<1>, Offsets<1>> {
    const CLOSING: &str = "F#m7b5";
    Input::new(format_args!("{bars} bars"), move |_| [bar.repeat(bars) + CLOSING])
        .expect([answer])
        .throughput(Throughput::Bytes((bars * bar.len() + CLOSING.len()) as u64))
}

const LONG_BAR: &str = "| C Am7 | Dm7 G7 | Em7  ";
const SHORT_BAR: &str = "| C Am7 G7 ";

#[inline(always)]
fn in_each<const N: usize>(texts: &Texts<N>, find: impl Fn(&[u8]) -> Option<usize>) -> Offsets<N> {
    let mut offsets = [-1; N];
    // Hiding the count stops the smallest case alone from being unrolled into a copy for each text.
    for (offset, text) in offsets.iter_mut().zip(black_box(&texts[..])) {
        *offset = find(text.as_bytes()).map_or(-1, |at| at as isize);
    }
    offsets
}

fn accidentals<const N: usize>(name: &str) -> Group<Texts<N>, Offsets<N>> {
    fn after_root<const N: usize>(
        find: impl Fn(&[u8]) -> Option<usize>,
    ) -> impl Fn(&Texts<N>) -> Offsets<N> {
        move |texts| {
            // Every case is measured as written in the loop, whatever the size of its code.
            in_each(
                texts,
                #[inline(always)]
                |text| Some(1 + find(&text[1..])?),
            )
        }
    }
    Group::new(name)
        .case("loop", after_root(|text| text.iter().position(|&b| b == b'#' || b == b'b')))
        .case("memchr2", after_root(|text| memchr::memchr2(b'#', b'b', text)))
        .case(
            "ByteSet",
            after_root(
                #[inline(always)]
                |text| ACCIDENTALS.find(text),
            ),
        )
        .note(|_| format!("strategy: {}", ACCIDENTALS.strategy()))
}

fn in_symbols(criterion: &mut Criterion) {
    let answers = [-1, -1, -1, -1, -1, 3, -1, 1, 1, 1, 1, 1, -1, 2];
    accidentals("symbols").input(symbols(answers)).register(criterion);
}

fn in_chart(criterion: &mut Criterion) {
    accidentals("chart")
        .input(chart_of(100, SHORT_BAR, 1101))
        .input(chart_of(400, LONG_BAR, 9601))
        .register(criterion);
}

fn quality_searches<const N: usize>() -> Group<Texts<N>, Offsets<N>> {
    let naive = |text: &[u8]| {
        (0..text.len()).find(|&at| QUALITIES.iter().any(|q| text[at..].starts_with(q.as_bytes())))
    };
    let automaton = |_: &Texts<N>| {
        AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(QUALITIES).unwrap()
    };
    let set = |_: &Texts<N>| StringSet::new(QUALITIES).unwrap();
    Group::new("qualities")
        .case("naive", move |texts| in_each(texts, naive))
        .case_with("aho-corasick", automaton, |automaton, texts| {
            in_each(texts, |text| Some(automaton.find(text)?.start()))
        })
        .case_with("StringSet", set, |set, texts| {
            in_each(texts, |text| Some(set.find(text)?.start()))
        })
        .note(move |texts| format!("strategy: {}", set(texts).strategy()))
}

fn qualities(criterion: &mut Criterion) {
    let answers = [-1, -1, -1, 1, -1, 1, 1, -1, 2, -1, -1, -1, 1, -1];
    quality_searches().input(symbols(answers)).register(criterion);
    quality_searches().input(chart_of(400, LONG_BAR, 9602)).register(criterion);
}

benches_common::main!(in_symbols, in_chart, qualities);

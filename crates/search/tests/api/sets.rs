//! `ByteSet` and `CharSet` through their public API, against std.

use std::collections::{BTreeSet, VecDeque};

use fastrand::Rng;
use search::{ByteSet, CharSet};

/// Takes from both ends and skips ahead at random, beside a queue of the right offsets.
fn check_walk<I: DoubleEndedIterator<Item = usize> + Clone>(
    rng: &mut Rng,
    mut offsets: I,
    skip_to: impl Fn(&mut I, usize),
    mut expected: VecDeque<usize>,
) {
    for _ in 0..expected.len() + 3 {
        match rng.u8(..16) {
            0 => {
                let offset = (expected.front().unwrap_or(&0) + rng.usize(..100)).saturating_sub(20);
                skip_to(&mut offsets, offset);
                expected.retain(|&at| at >= offset);
                assert_eq!(offsets.clone().count(), expected.len());
                assert_eq!(offsets.clone().sum::<usize>(), expected.iter().sum());
            }
            1..8 => assert_eq!(offsets.next_back(), expected.pop_back()),
            _ => assert_eq!(offsets.next(), expected.pop_front()),
        }
        let (least, most) = offsets.size_hint();
        assert!((least..=most.unwrap()).contains(&expected.len()));
    }
    skip_to(&mut offsets, usize::MAX);
    assert_eq!((offsets.next(), offsets.next_back()), (None, None));
}

/// Takes parts from both ends at random.
fn check_parts<T: PartialEq + std::fmt::Debug>(
    rng: &mut Rng,
    mut parts: impl DoubleEndedIterator<Item = T>,
    expected: impl Iterator<Item = T>,
) {
    let mut expected = VecDeque::from_iter(expected);
    for _ in 0..expected.len() + 2 {
        if rng.bool() {
            assert_eq!(parts.next(), expected.pop_front());
        } else {
            assert_eq!(parts.next_back(), expected.pop_back());
        }
    }
}

/// Runs of one symbol, so that there are both dense and empty stretches.
fn runs<T: Copy>(rng: &mut Rng, symbols: &[T]) -> Vec<T> {
    let run = |_| vec![*rng.choice(symbols).unwrap(); *rng.choice(&[1, 1, 1, 2, 20, 150]).unwrap()];
    (0..symbols.len()).flat_map(run).collect()
}

#[test]
fn byte_sets_agree_with_slice_methods() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1000 {
        let symbols = Vec::from_iter((0..rng.usize(..16)).map(|_| rng.u8(..)));
        let members = &symbols[..rng.usize(..=symbols.len())];
        let (set, text) = (ByteSet::new(members), runs(&mut rng, &symbols));
        let inside = |byte: &u8| members.contains(byte);
        let (start, last) =
            (text.iter().position(|b| !inside(b)), text.iter().rposition(|b| !inside(b)));
        assert_eq!(set.find(&text), text.iter().position(inside));
        assert_eq!(set.rfind(&text), text.iter().rposition(inside));
        assert_eq!((set.find_not(&text), set.rfind_not(&text)), (start, last));
        assert_eq!(
            set.trim(&text),
            start.zip(last).map_or(&[][..], |(start, last)| &text[start..=last])
        );

        let offsets = VecDeque::from_iter((0..text.len()).filter(|&at| inside(&text[at])));
        assert_eq!((set.count(&text), set.is_match(&text)), (offsets.len(), !offsets.is_empty()));
        check_walk(&mut rng, set.find_iter(&text), |offsets, to| offsets.skip_to(to), offsets);
        check_parts(&mut rng, set.split(&text), text.split(inside));
    }
}

#[test]
fn byte_sets_combine_in_a_const() {
    const LETTERS: ByteSet = ByteSet::range(b'a'..=b'f');
    const VOWELS: ByteSet = ByteSet::new(b"aeiou");
    const NEITHER: ByteSet = LETTERS.union(VOWELS).complement();
    assert_eq!(!NEITHER, ByteSet::new(b"abcdefiou"));
    assert_eq!(LETTERS & VOWELS, ByteSet::new(b"ae"));
    assert_eq!(format!("{:?}", LETTERS - VOWELS), r#"ByteSet(b"bcdf")"#);
    assert_eq!((NEITHER | LETTERS | VOWELS).len(), 256);
}

#[test]
fn a_high_byte_is_not_its_ascii_twin() {
    for members in [&b"#"[..], b"#b", b"<>&\"'#", b"0123456789", b"aq!1A"] {
        let twins = Vec::from_iter(members.iter().map(|byte| byte + 128).cycle().take(300));
        assert_eq!(ByteSet::new(members).count(&twins), 0);
        assert_eq!(ByteSet::new(&twins).find(&members.repeat(300)), None);
    }
}

#[test]
fn char_sets_agree_with_str_methods() {
    // Many of these share first, middle or last bytes.
    let pool = Vec::from_iter(
        "a#\0\u{7F}\u{80}éÉЩщ♭♯\u{2659}\u{266}和咜𝄞𝄢\u{10FFFF}".chars().chain('а'..='я'),
    );
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let alphabet = &pool[..rng.usize(1..=pool.len())];
        let symbols = Vec::from_iter((0..rng.usize(..40)).map(|_| *rng.choice(alphabet).unwrap()));
        let members = &symbols[..rng.usize(..=symbols.len())];
        let (set, text) =
            (CharSet::new(members.iter().copied()), String::from_iter(runs(&mut rng, &symbols)));
        let outside = |character| !members.contains(&character);
        assert!(set.members().eq(BTreeSet::from_iter(members.iter().copied())));
        assert_eq!((set.find(&text), set.rfind(&text)), (text.find(members), text.rfind(members)));
        assert_eq!(
            (set.find_not(&text), set.rfind_not(&text)),
            (text.find(outside), text.rfind(outside))
        );
        assert_eq!(set.trim(&text), text.trim_matches(members));

        let offsets = VecDeque::from_iter(text.match_indices(members).map(|(at, _)| at));
        assert_eq!((set.count(&text), set.is_match(&text)), (offsets.len(), !offsets.is_empty()));
        check_walk(&mut rng, set.find_iter(&text), |offsets, to| offsets.skip_to(to), offsets);
        check_parts(&mut rng, set.split(&text), text.split(members));
    }
}

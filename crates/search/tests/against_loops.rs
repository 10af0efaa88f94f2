//! Both sets against plain loops.

use std::cmp::Reverse;

use fastrand::Rng;
use search::{BuildError, ByteSet, StringSet};

fn letters(rng: &mut Rng, len: std::ops::Range<usize>) -> Vec<u8> {
    (0..rng.usize(len)).map(|_| rng.u8(b'a'..b'f')).collect()
}

#[test]
fn byte_sets_find_the_first_member() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..2000 {
        let members = Vec::from_iter((0..rng.usize(..6)).map(|_| rng.u8(..)));
        let text = Vec::from_iter((0..rng.usize(..100)).map(|_| rng.u8(..)));
        let expected = text.iter().position(|byte| members.contains(byte));
        assert_eq!(ByteSet::new(&members).find(&text), expected);
    }
}

#[test]
fn string_sets_find_the_leftmost_longest_first_listed() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..1000 {
        let needles = Vec::from_iter((0..rng.usize(..5)).map(|_| letters(&mut rng, 1..4)));
        let text = letters(&mut rng, 0..40);
        let expected = (0..text.len()).find_map(|start| {
            let present = (0..needles.len()).filter(|&n| text[start..].starts_with(&needles[n]));
            let needle = present.min_by_key(|&n| Reverse(needles[n].len()))?;
            Some((start..start + needles[needle].len(), needle))
        });
        let found = StringSet::new(&needles).unwrap().find(&text);
        assert_eq!(found.map(|found| (found.range(), found.needle())), expected);
    }
}

#[test]
fn an_empty_needle_is_named() {
    assert_eq!(StringSet::new(["a", ""]).unwrap_err(), BuildError::EmptyNeedle { needle: 1 });
}

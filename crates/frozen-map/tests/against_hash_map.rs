//! Every layout gives `HashMap`'s answers.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};

use fastrand::Rng;
use frozen_map::{FrozenMap, FrozenStrMap};

/// Checks every key and query, and returns the layout.
fn check<K: Hash + Eq + Clone + Debug>(keys: &[K], queries: &[K]) -> String {
    let pairs = || keys.iter().cloned().zip(0..);
    let (map, expected) = (FrozenMap::from_iter(pairs()), HashMap::<K, u32>::from_iter(pairs()));
    assert_eq!(map.len(), expected.len());
    for key in keys.iter().chain(queries) {
        assert_eq!(map.get(key), expected.get(key), "{key:?} in {}", map.strategy());
    }
    map.strategy().to_string()
}

#[test]
fn random_integers_at_every_density() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let (start, spread) = (rng.i64(..), 1 << rng.u32(..14));
        let mut draw =
            |count| Vec::from_iter((0..count).map(|_| start.wrapping_add(rng.i64(0..spread))));
        check(&draw(60), &draw(60));
    }
}

#[test]
fn close_integers_are_dense_whatever_wraps_them() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    struct Fret(u8);
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    enum Mode {
        Ionian,
        Dorian,
        Lydian,
    }
    assert!(check(&Vec::from_iter(i8::MIN..=i8::MAX), &[]).starts_with("dense"));
    assert!(check(&[Fret(3), Fret(5)], &[Fret(2), Fret(4), Fret(6)]).starts_with("dense"));
    assert!(check(&[Mode::Ionian, Mode::Lydian], &[Mode::Dorian]).starts_with("dense"));
}

#[test]
fn awkward_keys() {
    #[derive(Clone, Debug, PartialEq, Eq)]
    struct Colliding(u32);
    impl Hash for Colliding {
        fn hash<H: Hasher>(&self, state: &mut H) {
            state.write_u8(7);
        }
    }
    check(&[], &[0]);
    check(&[0, u64::MAX], &[1, u64::MAX - 1]);
    check(&[i64::MIN, i64::MAX], &[0]);
    check(&[Colliding(0)], &[Colliding(1)]);
    check(&[0, 1, 2].map(Colliding), &[Colliding(3)]);
    check(&["", "\0"], &["\0\0"]);
}

#[test]
fn random_strings_with_and_without_case() {
    let mut rng = Rng::with_seed(2);
    let mut word = || {
        String::from_iter(
            (0..rng.usize(..4)).map(|_| rng.choice(['a', 'A', '@', '`', 'é']).unwrap()),
        )
    };
    for count in 0..100 {
        let pairs = Vec::from_iter((0..count).map(|value| (word(), value)));
        let exact = FrozenStrMap::from_iter(pairs.clone());
        let caseless = FrozenStrMap::ignoring_ascii_case(pairs.clone());
        for query in (0..50).map(|_| word()) {
            let last =
                |equal: fn(&str, &str) -> bool| pairs.iter().rfind(|pair| equal(&pair.0, &query));
            assert_eq!(exact.get(&query), last(str::eq).map(|pair| &pair.1));
            assert_eq!(caseless.get(&query), last(str::eq_ignore_ascii_case).map(|pair| &pair.1));
        }
    }
}

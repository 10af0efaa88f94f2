//! Keys against their own `Ord`, and then through every sort.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::fmt::Debug;
use std::num::NonZero;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant, SystemTime};

use fastrand::Rng;
use sort_cmp::*;

use crate::sorts::{bits, check_key, float, text};

fn check_against_ord<K: Key + Ord + Debug + 'static>(mut random: impl FnMut(&mut Rng) -> K) {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let (a, b) = (random(&mut rng), random(&mut rng));
        assert_eq!(ascending().compare(&a, &b), a.cmp(&b), "{a:?} and {b:?}");
        assert_eq!(descending().compare(&a, &b), b.cmp(&a), "{a:?} and {b:?}");
    }
    check_key(random, ascending());
}

fn list<K>(rng: &mut Rng, longest: usize, key: impl Fn(&mut Rng) -> K) -> Vec<K> {
    (0..rng.usize(..=longest)).map(|_| key(rng)).collect()
}

#[test]
fn paths_and_system_strings() {
    let path =
        |rng: &mut Rng| list(rng, 5, |rng| rng.choice(["a", "/", ".", "-", "b"]).unwrap()).concat();
    check_against_ord(|rng| PathBuf::from(path(rng)));
    check_against_ord(|rng| (rng.bool(), PathBuf::from(path(rng)), rng.bool()));
    check_against_ord(|rng| OsString::from(text(rng)));
}

#[test]
fn times_on_both_sides_of_the_epoch() {
    let span = |rng: &mut Rng| Duration::new(rng.u64(..3) << 30, rng.u32(..3) * 400_000_000);
    check_against_ord(|rng| SystemTime::UNIX_EPOCH + span(rng) - span(rng));
    let now = Instant::now();
    check_against_ord(|rng| now + span(rng));
}

#[test]
fn wrappers() {
    check_against_ord(|rng| NonZero::new(bits(rng) as i32));
    check_against_ord(|rng| (Reverse(rng.bool().then(|| rng.u8(..3))), Reverse(text(rng))));
}

#[test]
fn arrays_and_vectors() {
    check_against_ord(|rng| ([(); 3].map(|()| bits(rng) as i32), rng.bool()));
    check_against_ord(|rng| (list(rng, 4, |rng| rng.u16(..2)), rng.bool()));
    check_against_ord(|rng| (list(rng, 12, |rng| rng.u8(..2)), rng.bool()));
    check_against_ord(|rng| list(rng, 3, |rng| list(rng, 2, text)));
    check_against_ord(|rng| [vec![7_u64; 30], list(rng, 2, bits)].concat());
    check_against_ord(|rng| list(rng, 90, |_| ()));
    check_key(|rng| list(rng, 3, float), ascending());
}

#[test]
fn a_type_of_ones_own_goes_as_the_key_that_it_names() {
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
    struct Album(Option<u8>, String);

    impl Key for Album {
        fn key_of(album: &Self) -> impl Key {
            (album.0, &album.1)
        }
    }

    check_against_ord(|rng| Album(rng.bool().then(|| rng.u8(..3)), text(rng)));
    let [undated, dated] = [None, Some(1)].map(|year| Album(year, String::new()));
    assert!(ascending().missing_last().compare(&undated, &dated).is_gt());
}

#[test]
fn a_recursive_key_is_read_only_as_far_as_it_is_needed() {
    static READ: AtomicUsize = AtomicUsize::new(0);
    struct Tree(u32, Option<Rc<Tree>>, Option<Rc<Tree>>);

    impl Key for Tree {
        fn key_of(tree: &Self) -> impl Key {
            READ.fetch_add(1, Relaxed);
            (tree.0, &tree.1, &tree.2)
        }
    }

    let shared = (0..12).fold(None, |below, _| Some(Rc::new(Tree(0, below.clone(), below))));
    let mut trees =
        Vec::from_iter((0..30).map(|at| Tree(at * 7 % 30, shared.clone(), shared.clone())));
    sort(&mut trees, ascending());
    assert!(trees.iter().map(|tree| tree.0).eq(0..30));
    assert!(READ.load(Relaxed) < 200, "{READ:?}");
}

#[test]
fn an_optional_borrowed_key_goes_as_an_option_does() {
    type Name = Option<String>;
    let random = |rng: &mut Rng| rng.bool().then(|| text(rng));
    let (order, mut rng) = (by_optional_ref(|name: &Name| name.as_deref()), Rng::with_seed(2));
    let mut names = Vec::from_iter((0..40).map(|_| random(&mut rng)));
    for (a, b) in names.iter().zip(&names[1..]) {
        assert_eq!(order.compare(a, b), a.cmp(b));
        assert_eq!(order.missing_last().compare(a, b), ascending().missing_last().compare(a, b));
    }
    sort(&mut names, order);
    let last = names.last().unwrap().as_deref().unwrap();
    assert_eq!(upper_bound_by_key(&names, last, order), names.len());
    check_key(random, by_optional_ref_with(|name: &Name| name.as_deref(), human_order()));
}

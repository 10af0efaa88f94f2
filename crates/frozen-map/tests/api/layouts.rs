//! Which keys get which layout.

use std::hash::Hash;

use frozen_map::{FrozenSet, FrozenStrSet};

pub(crate) fn layout<K: Hash + Eq + Clone>(keys: impl IntoIterator<Item = K>) -> String {
    let keys = Vec::from_iter(keys);
    let set = FrozenSet::from_iter(keys.clone());
    assert!(set.len() == keys.len() && keys.iter().all(|key| set.contains(key)));
    set.strategy().to_string()
}

#[test]
fn close_integers_are_dense_whatever_wraps_them() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Fret(u8);
    #[derive(Clone, PartialEq, Eq, Hash)]
    enum Mode {
        Ionian,
        Dorian,
    }
    assert_eq!(layout(i8::MIN..=i8::MAX), "dense array");
    assert_eq!(layout([Fret(3), Fret(5)]), "dense array with gaps");
    assert_eq!(layout([Mode::Ionian, Mode::Dorian]), "dense array");
}

#[test]
fn regular_keys_of_any_number_get_a_perfect_hash() {
    for count in (2..40).chain([64, 144, 1000, 4096u64]) {
        for shift in 8..=48 {
            assert!(
                layout((0..count).map(|n| n << shift)).starts_with("perfect"),
                "{count} << {shift}"
            );
        }
        assert!(
            layout((0..count as u32).map(|n| (n / 12, n % 12))).starts_with("perfect"),
            "{count}"
        );
        let names = FrozenStrSet::from_iter((0..count).map(|n| format!("key{n}")));
        assert!(names.strategy().to_string().starts_with("perfect"), "{count}");
    }
}

//! Keys whose `Hash` or `Eq` collides, lies or panics.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use frozen_map::FrozenSet;

use crate::layouts::layout;

/// Hashes as whatever its function gives next, which may be a lie or a panic.
#[derive(Clone)]
struct Unruly(u32, Rc<dyn Fn() -> u32>);

impl Hash for Unruly {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.1());
    }
}

impl PartialEq for Unruly {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Unruly {}

#[test]
fn keys_whose_hashes_all_collide_fall_back_to_a_table() {
    let key = |n| Unruly(n, Rc::new(|| 7));
    assert_eq!(layout((0..50).map(key)), "hash table");
    assert!(!FrozenSet::from_iter((0..50).map(key)).contains(&key(50)));
    assert!(!FrozenSet::from([key(0)]).contains(&key(1)));
}

#[test]
fn a_hash_that_lies_loses_no_entry_and_invents_none() {
    for step in [1, 1000] {
        let calls = Cell::new(0);
        let lie: Rc<dyn Fn() -> u32> = Rc::new(move || calls.replace(calls.get() + step));
        let set = FrozenSet::from_iter((0..100).map(|n| Unruly(n, Rc::clone(&lie))));
        assert!(BTreeSet::from_iter(set.iter().map(|key| key.0)).into_iter().eq(0..100));
        assert!(!set.contains(&Unruly(100, lie)));
    }
}

#[test]
fn a_hash_that_panics_leaks_no_key() {
    let calls = Cell::new(0);
    let fuse: Rc<dyn Fn() -> u32> = Rc::new(move || match calls.replace(calls.get() + 1) {
        15 => panic!("planned"),
        call => call,
    });
    let build = || FrozenSet::from_iter((0..10).map(|n| Unruly(n, Rc::clone(&fuse))));
    assert!(catch_unwind(AssertUnwindSafe(build)).is_err());
    assert_eq!(Rc::strong_count(&fuse), 1);
}

#[test]
fn an_eq_that_lies_or_panics_loses_no_entry() {
    struct Unequal(u8);
    impl Hash for Unequal {
        fn hash<H: Hasher>(&self, state: &mut H) {
            state.write_u8(self.0 % 2);
        }
    }
    impl PartialEq for Unequal {
        fn eq(&self, other: &Self) -> bool {
            assert!(self.0 != 9 && other.0 != 9, "planned");
            false
        }
    }
    impl Eq for Unequal {}

    let set = FrozenSet::from([1, 1, 2, 3].map(Unequal));
    assert!(catch_unwind(|| set.contains(&Unequal(9))).is_err());
    assert_eq!(set.iter().map(|key| key.0).sum::<u8>(), 7);
}

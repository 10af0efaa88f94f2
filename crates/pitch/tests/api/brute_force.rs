//! Every class and every set, against definitions written out on lists of numbers.

use std::collections::BTreeSet;

use pitch::{PitchClass, PitchClassSet, SetClass};

fn class(value: u8) -> PitchClass {
    PitchClass::new(value).unwrap()
}

fn members(set: PitchClassSet) -> BTreeSet<u8> {
    (0..12).filter(|bit| set.bits() >> bit & 1 == 1).collect()
}

fn mapped(set: PitchClassSet, map: impl Fn(u8) -> u8) -> BTreeSet<u8> {
    members(set).into_iter().map(|value| map(value) % 12).collect()
}

#[test]
fn values_out_of_range_are_refused() {
    assert_eq!((0..=u8::MAX).filter_map(PitchClass::new).count(), 12);
    assert!((0..=u16::MAX).filter_map(PitchClassSet::from_bits).eq(PitchClassSet::all()));
    assert_eq!(PitchClassSet::all().len(), 4096);
}

#[test]
fn classes_follow_arithmetic_modulo_12() {
    for (a, b) in (0..144).map(|pair| (pair / 12, pair % 12)) {
        let (up, down) = ((a + 12 - b) % 12, (b + 12 - a) % 12);
        assert_eq!((class(a) - class(b)).value(), up);
        assert_eq!((class(a) + class(b)).value(), (a + b) % 12);
        assert_eq!(class(a) + -class(b), class(up));
        assert_eq!(class(a).interval_class(class(b)), up.min(down));
    }
}

#[test]
fn sets_list_their_members_from_both_ends() {
    for set in PitchClassSet::all() {
        let expected = members(set);
        assert!(set.iter().map(u8::from).eq(expected.iter().copied()));
        assert!(set.iter().rev().map(u8::from).eq(expected.iter().rev().copied()));
        assert_eq!((set.len(), set.iter().len()), (expected.len(), expected.len()));
        assert!((0..12).all(|value| set.contains(class(value)) == expected.contains(&value)));
        assert_eq!(PitchClassSet::from_iter(set), set);
        assert_eq!(PitchClassSet::of(&Vec::from_iter(set)), set);
    }
}

#[test]
fn set_algebra_matches_btree_set() {
    for a in PitchClassSet::all() {
        let b = PitchClassSet::from_bits(a.bits().wrapping_mul(2741) % 4096).unwrap();
        let (left, right) = (&members(a), &members(b));
        assert_eq!(members(a | b), left | right);
        assert_eq!(members(a & b), left & right);
        assert_eq!(members(a ^ b), left ^ right);
        assert_eq!(members(a - b), left - right);
        assert_eq!(members(!a), &(0..12).collect() - left);
        assert_eq!(a.is_subset(b), left.is_subset(right));
    }
}

#[test]
fn transposition_and_inversion_move_every_member() {
    for set in PitchClassSet::all() {
        assert_eq!(members(set.inverted()), mapped(set, |value| 12 - value));
        for step in 0..12 {
            assert_eq!(members(set.transposed(class(step))), mapped(set, |value| value + step));
        }
    }
}

#[test]
fn interval_vectors_count_every_pair() {
    for set in PitchClassSet::all() {
        let mut expected = [0; 6];
        for low in members(set) {
            for high in members(set).range(low + 1..) {
                expected[usize::from((high - low).min(12 + low - high)) - 1] += 1;
            }
        }
        assert_eq!(set.interval_vector(), expected, "{set}");
    }
}

#[test]
fn prime_forms_are_packed_from_the_top() {
    for set in PitchClassSet::all() {
        let forms = (0..12).flat_map(|step| {
            [mapped(set, |value| value + step), mapped(set, |value| 12 + step - value)]
        });
        let expected = forms.min_by(|a, b| a.iter().rev().cmp(b.iter().rev())).unwrap();
        assert_eq!(members(set.prime_form()), expected, "{set}");
    }
    let classes: BTreeSet<_> = PitchClassSet::all().map(PitchClassSet::prime_form).collect();
    assert_eq!(classes.len(), 224);
}

/// Every rotation of the members, with its distances from the first note.
fn rotations(notes: &BTreeSet<u8>) -> impl Iterator<Item = (Vec<u8>, Vec<u8>)> {
    (0..notes.len()).map(|start| {
        let order = Vec::from_iter(notes.iter().copied().cycle().skip(start).take(notes.len()));
        (order.iter().map(|note| (note + 12 - order[0]) % 12).collect(), order)
    })
}

/// Forte compares the span, and then the notes from the bottom up.
fn forte_key(distances: &[u8]) -> (Option<u8>, Vec<u8>) {
    (distances.last().copied(), distances.to_vec())
}

#[test]
fn normal_orders_and_fortes_prime_forms_follow_their_definitions() {
    let mut disputed = BTreeSet::new();
    for set in PitchClassSet::all().skip(1) {
        let notes = members(set);
        let rahn = rotations(&notes).min_by(|a, b| a.0.iter().rev().cmp(b.0.iter().rev()));
        let forte = rotations(&notes).min_by_key(|(distances, _)| forte_key(distances));
        assert!(set.normal_order().map(u8::from).eq(rahn.unwrap().1), "{set}");
        assert!(set.normal_order_forte().map(u8::from).eq(forte.unwrap().1), "{set}");

        let mirrored = mapped(set, |value| 12 - value);
        let forms = rotations(&notes).chain(rotations(&mirrored)).map(|(distances, _)| distances);
        let prime = forms.min_by_key(|distances| forte_key(distances)).unwrap();
        assert!(set.prime_form_forte().iter().map(u8::from).eq(prime), "{set}");
        disputed.extend((set.prime_form() != set.prime_form_forte()).then(|| set.set_class()));
    }
    let names = Vec::from_iter(disputed.iter().map(SetClass::to_string));
    assert_eq!(names, ["5-20", "6-Z29", "6-31", "7-Z18", "7-20", "8-26"]);
}

#[test]
fn classes_divide_the_sets_by_prime_form() {
    assert_eq!(SetClass::all().len(), 224);
    for class in SetClass::all() {
        let sharing = PitchClassSet::all().filter(|set| set.prime_form() == class.prime_form());
        let mut listed = Vec::from_iter(class.members());
        listed.sort();
        assert!(sharing.eq(listed), "{class}");
        assert!(class.members().all(|set| set.set_class() == class), "{class}");

        let key = |class: SetClass| (class.cardinality(), class.interval_vector());
        let twin = SetClass::all().find(|&other| other != class && key(other) == key(class));
        assert_eq!(class.z_partner(), twin, "{class}");
        assert_eq!(SetClass::new(class.cardinality(), class.ordinal()), Some(class));
        assert_eq!(class.to_string().parse(), Ok(class));
        assert_eq!(class.to_string().replace('Z', "").parse(), Ok(class));
    }
}

#[test]
fn well_known_sets_have_fortes_names() {
    let known = [
        ("047", "3-11"),
        ("036", "3-10"),
        ("047T", "4-27"),
        ("0146", "4-Z15"),
        ("0137", "4-Z29"),
        ("02479", "5-35"),
        ("014589", "6-20"),
        ("02469T", "6-34"),
        ("02468T", "6-35"),
        ("024579E", "7-35"),
        ("023578E", "7-32"),
        ("0134679T", "8-28"),
    ];
    for (digits, name) in known {
        assert_eq!(digits.parse::<PitchClassSet>().unwrap().set_class().to_string(), name);
    }
}

#[test]
fn subsets_and_modes_are_all_listed() {
    for set in PitchClassSet::all().step_by(7) {
        assert!(set.subsets().eq(PitchClassSet::all().filter(|other| other.is_subset(set))));
        let modes = members(set).into_iter().map(|tonic| mapped(set, |value| value + 12 - tonic));
        assert!(set.modes().map(members).eq(modes), "{set}");
    }
}

#[test]
fn sets_print_their_digits_and_can_be_padded() {
    let (empty, chromatic) = (PitchClassSet::EMPTY, PitchClassSet::CHROMATIC);
    assert_eq!(format!("{empty:>4}{chromatic}"), "  {}{0,1,2,3,4,5,6,7,8,9,T,E}");
}

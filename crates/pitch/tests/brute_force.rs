//! Every class and every set, against definitions written out on lists of numbers.

use std::collections::BTreeSet;

use pitch::{PitchClass, PitchClassSet};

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

#[test]
fn sets_print_their_digits_and_can_be_padded() {
    let (empty, chromatic) = (PitchClassSet::EMPTY, PitchClassSet::CHROMATIC);
    assert_eq!(format!("{empty:>4}{chromatic}"), "  {}{0,1,2,3,4,5,6,7,8,9,T,E}");
}

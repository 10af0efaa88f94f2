//! Does caching beat arithmetic, and what does a boxed iterator cost?

use std::collections::HashMap;
use std::iter;
use std::sync::LazyLock;

use benches_common::{Criterion, Group, Input};
use pitch::{PitchClass, PitchClassSet};

type Pair = (PitchClass, PitchClass);

fn all_pairs() -> impl Iterator<Item = Pair> {
    let classes = PitchClassSet::CHROMATIC;
    classes.iter().flat_map(move |a| classes.iter().map(move |b| (a, b)))
}

fn modular_difference(a: PitchClass, b: PitchClass) -> u8 {
    (a.value() + 12 - b.value()) % 12
}

/// Keeps each difference: over all pairs, their sum is the same with the operands swapped.
fn differences(
    subtract: impl Fn(PitchClass, PitchClass) -> u8,
) -> impl Fn(&mut Vec<u8>, &Vec<Pair>) {
    move |answers, pairs| {
        answers.resize(pairs.len(), 0);
        for (answer, &(a, b)) in answers.iter_mut().zip(pairs) {
            *answer = subtract(a, b);
        }
    }
}

fn subtract(criterion: &mut Criterion) {
    static CACHE: LazyLock<HashMap<Pair, u8>> =
        LazyLock::new(|| all_pairs().map(|(a, b)| ((a, b), modular_difference(a, b))).collect());
    let table = Vec::from_iter(all_pairs().map(|(a, b)| modular_difference(a, b)));
    let from_table =
        move |a: PitchClass, b: PitchClass| table[usize::from(a.value() * 12 + b.value())];

    Group::new("subtract")
        .input(Input::new("144 pairs", |_| all_pairs().collect()))
        .case_in_place("hash map", differences(|a, b| CACHE[&(a, b)]))
        .case_in_place("arithmetic", differences(modular_difference))
        .case_in_place("flat table", differences(from_table))
        .case_in_place("pitch", differences(|a, b| (a - b).value()))
        .register(criterion);
}

/// The definition: the least of the 24 transpositions and inversions.
fn least_form(set: PitchClassSet) -> PitchClassSet {
    let forms = set.modes().chain(set.inverted().modes());
    forms.min().unwrap_or(set)
}

fn prime_form(criterion: &mut Criterion) {
    static TABLE: LazyLock<Vec<PitchClassSet>> =
        LazyLock::new(|| PitchClassSet::all().map(least_form).collect());

    fn sum(sets: &[PitchClassSet], prime: impl Fn(PitchClassSet) -> PitchClassSet) -> u32 {
        sets.iter().map(|&set| u32::from(prime(set).bits())).sum()
    }

    Group::new("prime-form")
        .input(Input::new("4,096 sets", |_| Vec::from_iter(PitchClassSet::all())))
        .case("flat table", |sets| {
            let table = TABLE.as_slice();
            sum(sets, |set| table[usize::from(set.bits())])
        })
        .case("trying every form", |sets| sum(sets, least_form))
        .case("pitch", |sets| sum(sets, PitchClassSet::prime_form))
        .register(criterion);
}

fn dispatch(criterion: &mut Criterion) {
    sum_over_sets(criterion, "ids", 4095 * 2048, |set| set.bits().into());
    sum_over_sets(criterion, "cardinalities", 12 * 2048, |set| set.len() as u32);
}

/// Stands for a library function that does not say which iterator it returns.
#[inline(never)]
fn boxed(sets: &[PitchClassSet]) -> Box<dyn Iterator<Item = PitchClassSet> + '_> {
    // With one possible type, the compiler would know the callee without a profile.
    if sets.is_empty() { Box::new(iter::empty()) } else { Box::new(sets.iter().copied()) }
}

fn sum_over_sets(
    criterion: &mut Criterion,
    label: &str,
    total: u32,
    term: impl Fn(PitchClassSet) -> u32 + Copy + 'static,
) {
    // The sets are stored, since the compiler would sum a range of ids by formula.
    Group::new("dispatch")
        .input(Input::new(label, |_| Vec::from_iter(PitchClassSet::all())).expect(total))
        .case("boxed dyn Iterator", move |sets| boxed(sets).map(term).sum())
        .case("concrete type", move |sets| sets.iter().copied().map(term).sum())
        .register(criterion);
}

benches_common::main!(subtract, prime_form, dispatch);

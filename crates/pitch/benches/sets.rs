//! Does caching beat arithmetic, and what does a boxed iterator cost?

use std::collections::HashMap;
use std::hint::black_box;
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

fn dispatch(criterion: &mut Criterion) {
    sum_over_sets(criterion, "ids", 4095 * 2048, |set| set.bits().into());
    sum_over_sets(criterion, "cardinalities", 12 * 2048, |set| set.len() as u32);
}

fn sum_over_sets(
    criterion: &mut Criterion,
    label: &str,
    total: u32,
    term: impl Fn(PitchClassSet) -> u32 + Copy + 'static,
) {
    Group::new("dispatch")
        .input(Input::new(label, |_| PitchClassSet::all()).expect(total))
        .case("boxed dyn Iterator", move |sets| {
            // Hiding the type stands for a call into another library. Only a profile can see through.
            let boxed: Box<dyn Iterator<Item = PitchClassSet>> = Box::new(sets.clone());
            black_box(boxed).map(term).sum()
        })
        .case("concrete type", move |sets| sets.clone().map(term).sum())
        .register(criterion);
}

benches_common::main!(subtract, dispatch);

//! Groups check answers and build nothing that is not run.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use benches_common::{Criterion, Group, Input};

/// A criterion that measures as briefly as it can, in a folder of its own.
fn with_criterion(filter: &str, test: impl FnOnce(&mut Criterion)) {
    let folder = tempfile::tempdir().unwrap();
    let mut criterion = Criterion::default()
        .output_directory(folder.path())
        .warm_up_time(Duration::from_micros(10))
        .measurement_time(Duration::from_millis(1))
        .sample_size(10)
        .nresamples(1001)
        .with_filter(filter);
    test(&mut criterion);
}

fn run<I, A: std::fmt::Debug>(group: Group<I, A>) {
    with_criterion("", |criterion| group.register(criterion));
}

fn on_seven<A: PartialEq + std::fmt::Debug + 'static>() -> Group<u32, A> {
    Group::new("group").input(Input::new("seven", |_| 7))
}

#[test]
#[should_panic(
    expected = "`group/b/seven` disagrees: call 1 gives 8, but the baseline `a` gives 7"
)]
fn a_case_must_agree_with_the_baseline() {
    run(on_seven().case("a", |&n| n).case("b", |n| n + 1));
}

#[test]
#[should_panic(expected = "call 1 gives 7, but the expected answer is 6")]
fn the_baseline_must_give_the_expected_answer() {
    run(Group::new("group").input(Input::new("seven", |_| 7).expect(6)).case("a", |&n| n));
}

#[test]
#[should_panic(expected = "call 2 gives [7, 7], but")]
fn a_case_must_restore_its_buffer() {
    run(on_seven().case("a", |&n| vec![n]).case_in_place("b", |buffer, &n| buffer.push(n)));
}

#[test]
#[should_panic(
    expected = "`group/b/seven` disagrees: call 1 gives 8, but the baseline `a` gives 7"
)]
fn a_control_is_not_checked() {
    run(on_seven().case("a", |&n| n).case("control", |_| 0).mark_control().case("b", |_| 8));
}

#[test]
#[should_panic(expected = "`group/far/seven` disagrees")]
fn floats_agree_within_the_tolerance_only() {
    let group = on_seven().within(1e-6, 0.0).case("exact", |_| 1e-9);
    run(group.case("near", |_| 1.000_000_1e-9).case("far", |_| 1.000_01e-9));
}

#[test]
#[should_panic(expected = "`group/finite/seven` disagrees")]
fn no_tolerance_reaches_an_infinity() {
    run(on_seven().within(1e-6, 0.0).case("infinite", |_| f64::INFINITY).case("finite", |_| 1.0));
}

#[test]
#[should_panic(expected = "998, 0], but the baseline `a` gives ...")]
fn a_long_answer_is_shown_where_it_differs() {
    let group = on_seven::<Vec<u32>>().case("a", |_| (0..1000).collect());
    run(group.case("b", |_| (0..1000).map(|n| n % 999).collect()));
}

#[test]
#[should_panic(expected = "must follow a case other than the baseline")]
fn the_baseline_cannot_be_a_control() {
    run(on_seven().case("control", |_| 0).mark_control());
}

#[test]
fn only_selected_inputs_are_built_and_each_once_from_its_seed() {
    let built = Rc::new(RefCell::new(Vec::new()));
    let input = |label: &'static str| {
        let built = Rc::clone(&built);
        Input::new(label, move |rng| built.borrow_mut().push((label, rng.u64(..))))
    };
    let inputs =
        [input("x1"), input("y"), input("x2"), input("x3").seed(1), input("x4").full_only()];
    let group = Group::new("group").inputs(inputs).case("a", |()| 1).case("b", |()| 1);
    with_criterion("/x", |criterion| group.register(criterion));

    let (labels, numbers): (Vec<_>, Vec<_>) = built.take().into_iter().unzip();
    assert_eq!(labels, ["x1", "x2", "x3"]);
    assert_eq!(numbers[0], numbers[1]);
    assert_ne!(numbers[0], numbers[2]);
}

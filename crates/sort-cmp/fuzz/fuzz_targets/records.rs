//! The stable sort, and so the copy that moves its elements, against std's.
#![no_main]

use std::cell::Cell;

use sort_cmp::{
    Comparator, Sorter, argsort, by_key, by_ref, by_ref_with, human_order, ignoring_ascii_case,
    sort,
};

/// It owns memory, so the sanitizer sees one that is lost or doubled.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Record {
    place: usize,
    text: String,
}

fn check(records: &[Record], order: impl Comparator<Record>) {
    let (mut expected, mut sorted, mut by_sorter) =
        (records.to_vec(), records.to_vec(), records.to_vec());
    expected.sort_by(|a, b| order.compare(a, b));
    sort(&mut sorted, &order);
    Sorter::new().sort(&mut by_sorter, &order);
    assert_eq!((&sorted, &by_sorter), (&expected, &expected));
    assert!(argsort(records, &order).into_iter().map(|at| &records[at]).eq(&expected));
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let record = |(place, word): (usize, &str)| Record { place, text: word.to_owned() };
    let records = Vec::from_iter(text.split(' ').enumerate().map(record));
    check(&records, by_ref(|it: &Record| it.text.as_str()));
    check(&records, by_ref_with(|it: &Record| it.text.as_str(), human_order()).reversed());
    let shortest = by_key(|it: &Record| it.text.len() as u8);
    check(
        &records,
        shortest.then(by_ref_with(|it: &Record| it.text.as_str(), ignoring_ascii_case())),
    );

    // A key that keeps changing gives no order, but must lose nothing.
    let (calls, mut shuffled) = (Cell::new(0_u8), records.clone());
    let fickle = |it: &Record| calls.replace(calls.get().wrapping_add(it.text.len() as u8));
    Sorter::new().sort(&mut shuffled, by_key(fickle));
    shuffled.sort();
    assert_eq!(shuffled, records);
});

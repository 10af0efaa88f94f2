//! Comparators, sorts and bounds against std and plain loops.
#![cfg(feature = "alloc")]

use std::cmp::Reverse;

use fastrand::Rng;
use sort_cmp::{Comparator, ascending, by, by_key, by_ref, descending};
use sort_cmp::{equal_range, lower_bound, sort, sort_unstable, upper_bound};

type Row = (u8, String, usize);

fn tables() -> impl Iterator<Item = Vec<Row>> {
    let mut rng = Rng::with_seed(1);
    (0..120)
        .map(move |len| (0..len).map(|id| (rng.u8(..4), rng.u8(..12).to_string(), id)).collect())
}

#[test]
fn a_declared_order_sorts_stably_like_a_tuple_key() {
    let order = by_key(|row: &Row| row.0).reversed().then(by_ref(|row: &Row| &row.1));
    assert_eq!(size_of_val(&order), 0);
    for mut rows in tables() {
        let mut expected = rows.clone();
        expected.sort_by_key(|row| (Reverse(row.0), row.1.clone()));
        sort(&mut rows, order);
        assert_eq!(rows, expected);
    }
}

#[test]
fn every_way_to_pass_an_order_agrees() {
    for rows in tables() {
        let mut expected = rows.clone();
        expected.sort_by(|a, b| b.cmp(a));
        let columns: Vec<Box<dyn Comparator<Row>>> = vec![
            Box::new(by_key(|row: &Row| row.0)),
            Box::new(by_ref(|row: &Row| &row.1)),
            Box::new(by_key(|row: &Row| row.2)),
        ];
        let orders: [Box<dyn Comparator<Row>>; 4] = [
            Box::new(columns.reversed()),
            Box::new(descending()),
            Box::new(ascending().reversed()),
            Box::new(by(Row::cmp).reversed()),
        ];
        for order in orders {
            let (mut borrowed, mut boxed) = (rows.clone(), rows.clone());
            sort_unstable(&mut borrowed, &*order);
            sort_unstable(&mut boxed, order);
            assert_eq!((&borrowed, &boxed), (&expected, &expected));
        }
    }
}

#[test]
fn floats_go_in_numeric_order_with_nan_last() {
    let sorted = [f64::NEG_INFINITY, -1.0, -0.0, 0.0, 1.0, f64::INFINITY, f64::NAN, -f64::NAN];
    let mut values = [6, 3, 5, 7, 2, 0, 4, 1].map(|at| sorted[at]);
    sort(&mut values, ascending());
    assert_eq!(values.map(f64::to_bits), sorted.map(f64::to_bits));
}

#[test]
fn none_goes_first() {
    let mut values = [Some("b"), None, Some("a")];
    sort_unstable(&mut values, ascending());
    assert_eq!(values, [None, Some("a"), Some("b")]);
}

#[test]
fn bounds_count_the_elements_on_each_side() {
    for rows in tables() {
        let mut values = Vec::from_iter(rows.iter().map(|row| row.0 * 2 + 1));
        values.sort_unstable();
        for target in 0..9 {
            let below = values.iter().filter(|&&value| value < target).count();
            let up_to = values.iter().filter(|&&value| value <= target).count();
            assert_eq!(lower_bound(&values, &target, ascending()), below);
            assert_eq!(upper_bound(&values, &target, ascending()), up_to);
            assert_eq!(equal_range(&values, &target, ascending()), below..up_to);
        }
    }
}

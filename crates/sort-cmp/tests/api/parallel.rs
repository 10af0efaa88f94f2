//! The parallel sorts against the serial ones, on pools of several sizes.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fastrand::Rng;
use rayon::{ThreadPool, ThreadPoolBuilder};
use sort_cmp::*;

/// A key, and the third of the slice that it starts in.
type Owned = Box<(usize, usize)>;

/// Long enough for five parts.
const LEN: usize = if cfg!(miri) { 43 } else { 41_003 };

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

#[test]
fn records_come_in_the_serial_order() {
    type Row = (usize, usize);
    let keys: [fn(usize) -> usize; 5] = [
        |at| Rng::with_seed(at as u64).usize(..1000),
        |at| usize::from(at % 100 == 0),
        |at| at,
        |at| LEN - at,
        |at| (LEN - at) / 2,
    ];
    let orders: [&(dyn Comparator<Row> + Sync); 2] =
        [&by_key(|row: &Row| row.0), &by(|a: &Row, b: &Row| a.0.cmp(&b.0))];
    for (key, threads) in keys.into_iter().zip([3, 2, 5, 4, 8]) {
        let rows = Vec::from_iter((0..LEN).map(|at| (key(at), at)));
        let mut expected = rows.clone();
        expected.sort_unstable();
        for order in orders {
            let (mut stable, mut unstable) = (rows.clone(), rows.clone());
            pool(threads).install(|| {
                par_sort(&mut stable, order);
                par_sort_unstable(&mut unstable, order);
            });
            assert!(is_sorted(&unstable, order));
            unstable.sort_unstable();
            assert!(stable == expected && unstable == expected, "on {threads} threads");
        }
    }
}

#[test]
fn numbers_come_in_the_serial_order_with_each_nan_in_its_place() {
    let mut rng = Rng::with_seed(1);
    for (threads, len, nans_in_ten) in
        [(1, LEN, 1), (2, 100, 1), (3, LEN, 0), (5, LEN, 1), (2, LEN, 7)]
    {
        let nan_bits = |rng: &mut Rng| if rng.u8(..10) < nans_in_ten { 0x7FC0_0000 } else { 0 };
        let floats =
            Vec::from_iter((0..len).map(|_| f32::from_bits(rng.u32(..) | nan_bits(&mut rng))));
        let after = |sort: &(dyn Fn(&mut [f32]) + Sync)| {
            let mut floats = floats.clone();
            pool(threads).install(|| sort(&mut floats));
            Vec::from_iter(floats.into_iter().map(f32::to_bits))
        };
        let expected = after(&|floats| floats.sort_by(into_fn(descending())));
        assert!(after(&|floats| par_sort(floats, descending())) == expected);
        assert!(after(&|floats| par_sort_unstable(floats, descending())) == expected);
    }
}

#[test]
fn a_comparator_that_fails_on_any_thread_loses_nothing() {
    let pool = pool(3);
    // Early calls fall in the parts, or in a selection, and late ones in a merge. Without a fuse, only the
    // answers are wrong.
    let shuffled =
        || Vec::from_iter((0..LEN).map(|at| Box::new((at * 37 % LEN, (at / (LEN / 3)).min(2)))));
    let all_calls = AtomicUsize::new(0);
    let count = by(|a: &Owned, b| (all_calls.fetch_add(1, Relaxed), a.cmp(b)).1);
    pool.install(|| par_sort(&mut shuffled(), count));
    let late = all_calls.into_inner() - LEN / 4;
    for (fuse, is_stable) in [
        (5, true),
        (late, true),
        (5, false),
        (3 * LEN, false),
        (usize::MAX, true),
        (usize::MAX, false),
    ] {
        let calls = AtomicUsize::new(0);
        let order = by(|a: &Owned, b| match calls.fetch_add(1, Relaxed) {
            call if call == fuse => resume_unwind(Box::new("planned")),
            // std's sort of a part would notice, so only elements of different parts are misjudged.
            call if fuse == usize::MAX && a.1 != b.1 => (call % 3).cmp(&1),
            _ => a.cmp(b),
        });
        let mut items = shuffled();
        let sort = || {
            if is_stable {
                par_sort(&mut items, order)
            } else {
                par_sort_unstable(&mut items, order)
            }
        };
        let outcome = catch_unwind(AssertUnwindSafe(|| pool.install(sort)));
        match outcome.err().map(|panic| *panic.downcast::<&str>().unwrap()) {
            message if fuse != usize::MAX => assert_eq!(message, Some("planned"), "at call {fuse}"),
            Some(message) => assert!(!is_stable && message.contains("total order"), "{message}"),
            None => {}
        }
        items.sort_unstable();
        assert!(items.into_iter().map(|item| item.0).eq(0..LEN));
    }
}

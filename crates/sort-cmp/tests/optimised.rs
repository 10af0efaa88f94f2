//! Guards against faults that show only with `--release`. It stands apart to be quick to build that way.
#![cfg(feature = "alloc")]

use sort_cmp::{
    Comparator, Sorter, argsort, ascending, by, by_key, partial_sort, select_nth, sort,
    sort_unstable,
};

#[test]
fn elements_aligned_to_a_page() {
    #[repr(align(4096))]
    struct Page(Box<u8>);

    fn check(order: impl Comparator<Page> + Copy) {
        for (len, method) in
            [0, 1, 5, 9, 26].into_iter().flat_map(|len| (0..4).map(move |it| (len, it)))
        {
            let mut pages = Vec::from_iter((0..len).map(|at| Page(Box::new(at * 7 % len))));
            match method {
                0 => sort(&mut pages, order),
                1 => Sorter::new().sort(&mut pages, order),
                2 => sort_unstable(&mut pages, order),
                _ => _ = partial_sort(&mut pages, len.into(), order),
            }
            assert!(pages.iter().map(|page| *page.0).eq(0..len), "method {method} on {len}");
        }
    }
    let opaque = by(|a: &Page, b: &Page| a.0.cmp(&b.0));
    check(opaque);
    check(by_key(|page: &Page| *page.0));
    check(by_key(|page: &Page| *page.0 / 12).then(opaque));
}

#[test]
fn awkward_patterns_sort_on_a_small_stack() {
    const LEN: u32 = 60_000;
    let median_of_three_killer = |at: u32| match (at < LEN / 2, at % 2) {
        (true, 0) => at + 1,
        (true, _) => LEN / 2 + at,
        (false, _) => 2 * (at - LEN / 2 + 1),
    };
    let patterns: [fn(u32) -> u32; 4] =
        [|at| at.min(LEN - at), |at| at % 1024, |at| 1 << (at % 32), median_of_three_killer];
    let sort_all = move || {
        for pattern in patterns {
            let mut numbers = Vec::from_iter((0..LEN).map(pattern));
            let (mut records, mut expected) = (numbers.clone(), numbers.clone());
            expected.sort_unstable();
            let mut wide = Vec::from_iter(numbers.iter().map(|&number| f64::from(number)));
            assert_eq!(numbers[argsort(&numbers, ascending())[99]], expected[99]);
            assert_eq!(*select_nth(&mut wide.clone(), 99, ascending()).1, f64::from(expected[99]));
            sort_unstable(&mut wide, ascending());
            assert!(wide.is_sorted());
            sort_unstable(&mut numbers, ascending());
            sort(&mut records, by_key(|&number: &u32| number));
            assert!(numbers == expected && records == expected);
        }
    };
    // Unoptimised kernels keep every temporary on the stack.
    let stack = if cfg!(debug_assertions) { 1 << 20 } else { 32 << 10 };
    std::thread::Builder::new().stack_size(stack).spawn(sort_all).unwrap().join().unwrap();
}

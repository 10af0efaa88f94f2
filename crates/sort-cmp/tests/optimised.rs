//! Guards against faults that show only with `--release`. It stands apart to be quick to build that way.
#![cfg(feature = "alloc")]

use sort_cmp::{Comparator, Sorter, by, by_key, partial_sort, sort, sort_unstable};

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

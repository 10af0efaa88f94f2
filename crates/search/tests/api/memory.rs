//! Searches read nothing outside their text, and allocate nothing.
#![cfg(unix)]

use search::{ByteSet, Case, CharSet, StringSet};

use crate::guarded_page::guarded_page;

#[test]
fn searches_stay_inside_the_text_and_off_the_heap() {
    let page = guarded_page();
    let byte_sets = [&b"#"[..], b"#b", b"aq", b"abc\xFF", b"aqb!"].map(ByteSet::new);
    let byte_sets = Vec::from_iter(
        byte_sets.into_iter().chain([ByteSet::range(b'0'..=b'z')]).map(|set| (set, !set)),
    );
    let char_set = CharSet::new("♯#".chars());
    let many = Vec::from_iter((0..100).map(|number| format!("...{number}")));
    let many = Vec::from_iter(many.iter().map(String::as_str));
    let cases = [
        Case::Sensitive,
        Case::AsciiInsensitive,
        #[cfg(feature = "unicode")]
        Case::UnicodeInsensitive,
    ];
    let lists: [&[&str]; 6] =
        [&["..k"], &["x", "..y"], &["..x", "abc"], &["....x", "abcd"], &many[..33], &many];
    let build = |case| lists.map(|list| StringSet::builder().case(case).build(list).unwrap());
    let string_sets = Vec::from_iter(cases.into_iter().flat_map(build));

    let search = |text: &[u8]| {
        for (set, others) in &byte_sets {
            assert_eq!((set.find(text), set.rfind(text), set.count(text)), (None, None, 0));
            assert_eq!((set.find_iter(text).next(), set.find_iter(text).next_back()), (None, None));
            assert_eq!((others.find_not(text), others.rfind_not(text)), (None, None));
        }
        assert_eq!(char_set.split(str::from_utf8(text).unwrap()).count(), 1);
        for set in &string_sets {
            assert_eq!(
                (set.find(text), set.find_prefix(text), set.find_suffix(text)),
                (None, None, None)
            );
            assert_eq!((set.rfind(text), set.find_overlapping_iter(text).next()), (None, None));
        }
    };
    let used = allocation_counter::measure(|| {
        for len in 0..=400 {
            search(&page[..len]);
            search(&page[page.len() - len..]);
        }

        // Now with matches and cut characters against both guards.
        let edge = b"\x99\xAFabcd#\xE2\x99\xAF abc \xE2\x99";
        for cut in 0..edge.len() {
            let (head, tail) = (&edge[cut..], &edge[..edge.len() - cut]);
            let tail_start = page.len() - tail.len();
            page.fill(b'.');
            page[..head.len()].copy_from_slice(head);
            page[tail_start..].copy_from_slice(tail);
            for text in (0..100).flat_map(|len| [&page[..len], &page[page.len() - len..]]) {
                let expected = text.windows(3).filter(|window| window == b"abc").count();
                for set in string_sets.iter().skip(2).step_by(lists.len()) {
                    assert_eq!(set.find_iter(text).count(), expected);
                }
                if let Ok(text) = str::from_utf8(text) {
                    assert_eq!(char_set.count(text), text.matches(['♯', '#']).count());
                }
            }
        }
    });
    assert_eq!(used.count_total, 0);
}

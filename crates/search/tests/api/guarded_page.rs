//! Memory that shows a read past either end of a text. The unit tests use it too.

use std::{ptr, slice};

/// A page of dots between two pages that fault when touched.
pub(crate) fn guarded_page() -> &'static mut [u8] {
    // SAFETY: `sysconf` has no preconditions.
    let len = usize::try_from(unsafe { libc::sysconf(libc::_SC_PAGESIZE) }).unwrap();
    let flags = libc::MAP_PRIVATE | libc::MAP_ANON;
    // SAFETY: the system picks the address, so no existing memory is affected.
    let pages = unsafe { libc::mmap(ptr::null_mut(), 3 * len, libc::PROT_NONE, flags, -1, 0) };
    assert_ne!(pages, libc::MAP_FAILED);
    let middle = pages.wrapping_byte_add(len);
    // SAFETY: this is the second of the three pages just mapped.
    assert_eq!(unsafe { libc::mprotect(middle, len, libc::PROT_READ | libc::PROT_WRITE) }, 0);
    // SAFETY: that page is now accessible, holds zeros, has no other reference and is never unmapped.
    let page = unsafe { slice::from_raw_parts_mut(middle.cast(), len) };
    page.fill(b'.');
    page
}

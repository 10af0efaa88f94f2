//! Preloaded into a benchmark whose instructions are counted. std's `HashMap` takes its seed from
//! `getrandom`, and another seed would give another count.
// Compilers before 1.82 do not know how the newest edition spells `no_mangle`.
#![allow(unexpected_cfgs)]

use std::sync::atomic::{AtomicU64, Ordering};

static BYTES_GIVEN: AtomicU64 = AtomicU64::new(0);

/// Gives the next bytes of a sequence that is the same in every process.
///
/// # Safety
///
/// `buffer` must have room for `len` bytes.
#[cfg_attr(preloaded, no_mangle)]
pub unsafe extern "C" fn getrandom(buffer: *mut u8, len: usize, _flags: u32) -> isize {
    let start = BYTES_GIVEN.fetch_add(len as u64, Ordering::Relaxed);
    for at in 0..len {
        let mut mixed = start + at as u64 + 1;
        for _ in 0..3 {
            mixed = (mixed ^ (mixed >> 29)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
        // SAFETY: the caller gives room for `len` bytes.
        unsafe { buffer.add(at).write((mixed >> 56) as u8) };
    }
    len as isize
}

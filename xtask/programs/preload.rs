//! Preloaded into a benchmark whose instructions are counted, to replace what would not repeat.
//!
//! std's `HashMap` takes its seed from `getrandom`. The work of glibc's allocator depends on all that
//! the process has allocated before, so each call is given the fixed cost of its wrapper here.
// Compilers before 1.82 do not know how the newest edition spells `no_mangle` and `extern`.
#![allow(unexpected_cfgs)]

use std::hint::black_box;
use std::ptr;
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

/// The driver has callgrind stop counting within the function of this name.
#[cfg_attr(preloaded, no_mangle)]
#[inline(never)]
fn measured_uncounted(work: &mut dyn FnMut()) {
    black_box(work)();
    // A call in the last place would become a jump.
    black_box(());
}

/// Defines each function as a call of glibc's own that is not counted.
macro_rules! uncounted {
    ($($name:ident = $inner:ident($($argument:ident: $type:ty),+) -> $output:ty = $unset:expr;)+) => {
        unsafe_extern! { $(fn $inner($($argument: $type),+) -> $output;)+ }
        $(
            /// Calls glibc's function of this name.
            ///
            /// # Safety
            ///
            /// As for that.
            #[cfg_attr(preloaded, no_mangle)]
            pub unsafe extern "C" fn $name($($argument: $type),+) -> $output {
                let mut output = $unset;
                // SAFETY: the caller keeps the rules of the function that this stands for.
                measured_uncounted(&mut || output = unsafe { $inner($($argument),+) });
                output
            }
        )+
    };
}

#[cfg(preloaded)]
macro_rules! unsafe_extern {
    ($($items:tt)*) => { extern "C" { $($items)* } };
}

#[cfg(not(preloaded))]
macro_rules! unsafe_extern {
    ($($items:tt)*) => { unsafe extern "C" { $($items)* } };
}

uncounted! {
    malloc = __libc_malloc(size: usize) -> *mut u8 = ptr::null_mut();
    calloc = __libc_calloc(count: usize, size: usize) -> *mut u8 = ptr::null_mut();
    realloc = __libc_realloc(block: *mut u8, size: usize) -> *mut u8 = ptr::null_mut();
    memalign = __libc_memalign(alignment: usize, size: usize) -> *mut u8 = ptr::null_mut();
    free = __libc_free(block: *mut u8) -> () = ();
}

/// How std allocates at a large alignment.
///
/// # Safety
///
/// `block` must be valid for a write.
#[cfg_attr(preloaded, no_mangle)]
pub unsafe extern "C" fn posix_memalign(block: *mut *mut u8, alignment: usize, size: usize) -> i32 {
    const ENOMEM: i32 = 12;
    const EINVAL: i32 = 22;
    if !alignment.is_power_of_two() || alignment < std::mem::size_of::<usize>() {
        return EINVAL;
    }
    // SAFETY: the alignment is a power of two.
    let found = unsafe { memalign(alignment, size) };
    if found.is_null() {
        return ENOMEM;
    }
    // SAFETY: the caller gives a place for it.
    unsafe { block.write(found) };
    0
}

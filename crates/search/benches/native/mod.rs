//! Hyperscan or Vectorscan, if `RIVAL_HYPERSCAN` names its library. The types follow `hs_compile.h` and
//! `hs_runtime.h`.

use std::ffi::c_void;
use std::ptr;

use benches_common::NativeRival;

type Opaque = *mut c_void;
type Compile = unsafe extern "C" fn(
    *const *const u8,
    *const u32,
    *const u32,
    *const usize,
    u32,
    u32,
    Opaque,
    &mut Opaque,
    &mut Opaque,
) -> i32;
type AllocScratch = unsafe extern "C" fn(Opaque, &mut Opaque) -> i32;
type Report = extern "C" fn(u32, u64, u64, u32, &mut usize) -> i32;
type Scan = unsafe extern "C" fn(Opaque, *const u8, u32, u32, Opaque, Report, &mut usize) -> i32;

const HS_MODE_BLOCK: u32 = 1;

/// Compiled needles. They are never freed, since a benchmark's process is short-lived.
pub(crate) struct Hyperscan {
    database: Opaque,
    scratch: Opaque,
    scan: Scan,
}

impl Hyperscan {
    pub(crate) fn new(library: NativeRival, needles: &[String]) -> Self {
        // SAFETY: the types are those of the headers.
        let (compile, alloc_scratch, scan): (Compile, AllocScratch, Scan) = unsafe {
            (
                library.function("hs_compile_lit_multi"),
                library.function("hs_alloc_scratch"),
                library.function("hs_scan"),
            )
        };
        let count = u32::try_from(needles.len()).unwrap();
        let texts = Vec::from_iter(needles.iter().map(|needle| needle.as_ptr()));
        let lens = Vec::from_iter(needles.iter().map(String::len));
        let (flags, ids) = (vec![0; needles.len()], Vec::from_iter(0..count));
        let [this_machine, mut database, mut scratch, mut error] = [ptr::null_mut(); 4];
        // SAFETY: each array has `count` elements, and each text is as long as `lens` says.
        let status = unsafe {
            compile(
                texts.as_ptr(),
                flags.as_ptr(),
                ids.as_ptr(),
                lens.as_ptr(),
                count,
                HS_MODE_BLOCK,
                this_machine,
                &mut database,
                &mut error,
            )
        };
        assert_eq!(status, 0, "Hyperscan refused the needles");
        // SAFETY: the database was just compiled, and a null scratch asks for a new one.
        let status = unsafe { alloc_scratch(database, &mut scratch) };
        assert_eq!(status, 0, "Hyperscan has no scratch space");
        Self { database, scratch, scan }
    }

    /// The number of matches, overlapping ones included.
    pub(crate) fn count(&mut self, text: &str) -> usize {
        extern "C" fn tally(
            _id: u32,
            _start: u64,
            _end: u64,
            _flags: u32,
            matches: &mut usize,
        ) -> i32 {
            *matches += 1;
            0
        }
        let (len, mut matches) = (u32::try_from(text.len()).unwrap(), 0);
        // SAFETY: the scratch was made for this database, and `&mut self` keeps other scans off it.
        let status = unsafe {
            (self.scan)(self.database, text.as_ptr(), len, 0, self.scratch, tally, &mut matches)
        };
        assert_eq!(status, 0, "Hyperscan could not scan");
        matches
    }
}

//! Counts what a piece of code asks of the heap.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

/// How many calls of [`Allocations::of`] are under way. At zero, allocating costs one extra load.
static OBSERVERS: AtomicUsize = AtomicUsize::new(0);
static BYTES: AtomicU64 = AtomicU64::new(0);
static COUNT: AtomicU64 = AtomicU64::new(0);

/// Requests made of the heap. A reallocation counts as one request for the new size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Allocations {
    /// The bytes requested, whether or not they were freed again.
    pub(crate) bytes: u64,
    /// The number of requests.
    pub(crate) count: u64,
}

impl Allocations {
    /// Runs `work` and counts the requests that any thread of the process makes meanwhile.
    ///
    /// Returns `None` unless [`CountingAllocator`] is the global allocator.
    pub(crate) fn of<T>(work: impl FnOnce() -> T) -> Option<Self> {
        let installed = Self::observe(|| Box::new(0u8)).count > 0;
        let used = Self::observe(work);
        installed.then_some(used)
    }

    fn observe<T>(work: impl FnOnce() -> T) -> Self {
        let _observer = Observer::new();
        let (bytes, count) = (BYTES.load(Relaxed), COUNT.load(Relaxed));
        black_box(work());
        Self {
            bytes: BYTES.load(Relaxed).wrapping_sub(bytes),
            count: COUNT.load(Relaxed).wrapping_sub(count),
        }
    }
}

/// Keeps the counters running for as long as it lives.
struct Observer;

impl Observer {
    fn new() -> Self {
        OBSERVERS.fetch_add(1, Relaxed);
        Self
    }
}

impl Drop for Observer {
    fn drop(&mut self) {
        OBSERVERS.fetch_sub(1, Relaxed);
    }
}

/// The system allocator, which also counts a benchmark's requests.
/// [`main!`](crate::main) installs it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CountingAllocator;

impl CountingAllocator {
    /// The allocator, for a `#[global_allocator]` static.
    #[must_use]
    pub const fn new() -> Self {
        Self
    }
}

#[inline]
fn record(bytes: usize) {
    if OBSERVERS.load(Relaxed) > 0 {
        BYTES.fetch_add(bytes as u64, Relaxed);
        COUNT.fetch_add(1, Relaxed);
    }
}

// SAFETY: every request goes to `System` unchanged, and `record` neither allocates nor panics.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(layout.size());
        // SAFETY: the caller keeps the contract of `GlobalAlloc::alloc`.
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        record(layout.size());
        // SAFETY: the caller keeps the contract of `GlobalAlloc::alloc_zeroed`.
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        record(new_size);
        // SAFETY: the caller keeps the contract, and `block` came from `System`.
        unsafe { System.realloc(block, layout, new_size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the contract, and `block` came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn allocations_are_unknown_without_the_counting_allocator() {
        assert_eq!(Allocations::of(|| vec![0u8; 10]), None);
    }
}

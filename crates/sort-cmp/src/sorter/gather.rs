//! Moves elements into their ranked places.

use alloc::vec::Vec;
use core::ptr;

use super::ranking::Ranking;

/// Allowing for this much lets room that was made for one type serve another.
const USUAL_ALIGNMENT: usize = 16;

/// Gives `room`, which is empty, the capacity for a copy of `items` at any alignment.
pub(super) fn reserve<T>(room: &mut Vec<u8>, items: &[T]) {
    let needed = size_of_val(items) + align_of::<T>().max(USUAL_ALIGNMENT);
    if room.capacity() < needed {
        *room = Vec::new();
        room.reserve_exact(needed);
    }
}

/// Reading each element by its index lets cache misses overlap, which following the permutation's
/// cycles in place would not.
#[expect(unsafe_code)]
pub(super) fn rearrange<T>(items: &mut [T], ranking: &Ranking, room: &mut Vec<u8>) {
    assert_eq!(ranking.indices().len(), items.len());
    reserve(room, items);
    let start = room.as_mut_ptr();
    let copy = start.wrapping_add(start.addr().wrapping_neg() % align_of::<T>()).cast::<T>();
    for (place, index) in ranking.indices().enumerate() {
        // SAFETY: `copy` is aligned and has room for all items. It never drops what it holds, so
        // `items` still owns every element if indexing panics.
        unsafe { ptr::copy_nonoverlapping(&items[index], copy.add(place), 1) };
    }
    // SAFETY: a ranking holds each index once, so the copy holds each element once. No code of the
    // caller's has run since it was made.
    unsafe { ptr::copy_nonoverlapping(copy, items.as_mut_ptr(), items.len()) };
}

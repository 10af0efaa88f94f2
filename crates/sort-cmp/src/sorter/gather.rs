//! Moves elements into their ranked places.

use core::ptr;

use super::ranking::Ranking;
use super::scratch::Room;

/// Reading each element by its index lets cache misses overlap, which following the permutation's
/// cycles in place would not.
#[expect(unsafe_code)]
pub(super) fn rearrange<T>(items: &mut [T], ranking: &Ranking, room: &mut Room) {
    assert_eq!(ranking.indices().len(), items.len());
    let start = room.as_mut_ptr().cast::<u8>();
    let padding = start.addr().wrapping_neg() % align_of::<T>();
    assert!(padding + size_of_val(items) <= size_of_val(room));
    let copy = start.wrapping_add(padding).cast::<T>();
    for (place, index) in ranking.indices().enumerate() {
        // SAFETY: `copy` is aligned and has room for all items. It never drops what it holds, so
        // `items` still owns every element if indexing panics.
        unsafe { ptr::copy_nonoverlapping(&items[index], copy.add(place), 1) };
    }
    // SAFETY: a ranking holds each index once, so the copy holds each element once. No code of the
    // caller's has run since it was made.
    unsafe { ptr::copy_nonoverlapping(copy, items.as_mut_ptr(), items.len()) };
}

//! Merges two sorted runs that lie side by side, on many threads.

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::mem::MaybeUninit;
use core::{mem, ptr, slice};

use rayon::prelude::*;

use crate::{Comparator, lower_bound, upper_bound};

/// Merges `..middle` and `middle..`, neither of which is empty, in `parts` at once.
#[expect(unsafe_code)]
pub(super) fn merge_runs<T: Send>(
    items: &mut [T],
    middle: usize,
    comparator: &(impl Comparator<T> + Sync),
    parts: usize,
) {
    // What is in its place already, at either end, stays there.
    let start = upper_bound(&items[..middle], &items[middle], comparator);
    let end = middle + lower_bound(&items[middle..], &items[middle - 1], comparator);
    let (items, middle) = (&mut items[start..end], middle - start);

    let mut room = Vec::<T>::with_capacity(items.len());
    let room = &mut room.spare_capacity_mut()[..items.len()];
    let (left, right) = items.split_at_mut(middle);
    Merger { left, right, room }.run(comparator, parts);
    let chunk_len = items.len() / parts + 1;
    items.par_chunks_mut(chunk_len).zip(room.par_chunks_mut(chunk_len)).for_each(
        |(items, merged)| {
            // SAFETY: the room holds each element once, as it was after its last comparison. The chunks are
            // equally long, and nothing here can panic before all of them are copied.
            unsafe {
                ptr::copy_nonoverlapping(merged.as_ptr().cast(), items.as_mut_ptr(), items.len())
            };
        },
    );
}

/// Fills `room` with one copy of each element of two runs, whatever the comparator says. The room
/// never drops what it holds, so the runs still own every element if the comparator panics.
struct Merger<'a, T> {
    // Exclusive borrows go to another thread even if `T` is not `Sync`.
    left: &'a mut [T],
    right: &'a mut [T],
    room: &'a mut [MaybeUninit<T>],
}

impl<T: Send> Merger<'_, T> {
    fn run(self, comparator: &(impl Comparator<T> + Sync), parts: usize) {
        let len = self.room.len();
        if parts > 1 {
            let (low, high) = self.split_at(len / parts * (parts / 2), comparator);
            rayon::join(
                || low.run(comparator, parts / 2),
                || high.run(comparator, parts - parts / 2),
            );
            return;
        }
        // Each step waits for the one before, so two merges side by side go nearly twice as fast.
        let (mut low, mut high) = self.split_at(len / 2, comparator);
        while low.step(comparator) && high.step(comparator) {}
        low.finish(comparator);
        high.finish(comparator);
    }

    /// The merger of the first `count` places, and that of the rest.
    #[inline(always)]
    fn split_at(self, count: usize, comparator: &impl Comparator<T>) -> (Self, Self) {
        let Self { left, right, room } = self;
        // Find how many of those places go to `left`.
        let (mut least, mut most) = (count.saturating_sub(right.len()), count.min(left.len()));
        while least < most {
            let share = least.midpoint(most);
            if comparator.compare(&right[count - share - 1], &left[share]).is_lt() {
                most = share;
            } else {
                least = share + 1;
            }
        }
        let (left, right) = (left.split_at_mut(least), right.split_at_mut(count - least));
        let room = room.split_at_mut(count);
        (
            Self { left: left.0, right: right.0, room: room.0 },
            Self { left: left.1, right: right.1, room: room.1 },
        )
    }

    /// Copies the next element, unless a run has ended.
    #[inline(always)]
    fn step(&mut self, comparator: &impl Comparator<T>) -> bool {
        let ([left, ..], [right, ..]) = (&*self.left, &*self.right) else { return false };
        let takes_right = comparator.compare(right, left).is_lt();
        push(&mut self.room, slice::from_ref(select_unpredictable(takes_right, right, left)));
        self.left = &mut mem::take(&mut self.left)[usize::from(!takes_right)..];
        self.right = &mut mem::take(&mut self.right)[usize::from(takes_right)..];
        true
    }

    #[inline(always)]
    fn finish(mut self, comparator: &impl Comparator<T>) {
        while self.step(comparator) {}
        push(&mut self.room, self.left);
        push(&mut self.room, self.right);
        assert!(self.room.is_empty());
    }
}

/// Copies `items` to the start of `room`, and leaves it the rest.
#[inline(always)]
#[expect(unsafe_code)]
fn push<T>(room: &mut &mut [MaybeUninit<T>], items: &[T]) {
    let places;
    (places, *room) = mem::take(room).split_at_mut(items.len());
    // SAFETY: the slices are equally long, and `places` is borrowed exclusively.
    unsafe { ptr::copy_nonoverlapping(items.as_ptr(), places.as_mut_ptr().cast(), items.len()) };
}

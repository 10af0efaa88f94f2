//! The stable sort's memory, which is one allocation unless it is very large.
//!
//! Two would be of one size for 16-byte elements such as `&str`. Freeing those makes glibc give their
//! pages back to the system, and faulting them in again can double the time of the next sort.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::MaybeUninit;

/// Allowing for this much lets room that was made for one type serve another.
const USUAL_ALIGNMENT: usize = 16;

/// glibc maps a block of 32 MiB afresh each time, but may keep two that are smaller.
const MAX_WORDS_TOGETHER: usize = (31 << 20) / size_of::<u64>();

/// Memory that elements pass through.
pub(super) type Room = [MaybeUninit<u64>];

#[derive(Default)]
pub(super) struct Scratch {
    memory: Vec<MaybeUninit<u64>>,
    /// This many words at the start are initialised. Any others are the room.
    word_count: usize,
    /// The room, if it is not in `memory`.
    room_apart: Vec<MaybeUninit<u64>>,
}

pub(super) struct Parts<'a> {
    /// One for each element.
    pub(super) words: &'a mut [u64],
    /// Another for each element.
    pub(super) spare: &'a mut [u64],
    /// Holds a copy of the elements at their alignment.
    pub(super) room: &'a mut Room,
}

impl Scratch {
    pub(super) const fn new() -> Self {
        Self { memory: Vec::new(), word_count: 0, room_apart: Vec::new() }
    }

    /// The memory for sorting `items`. It grows if it must, and neither words nor room ever shrink.
    #[expect(unsafe_code)]
    pub(super) fn parts_for<T>(&mut self, items: &[T]) -> Parts<'_> {
        let room_bytes = size_of_val(items) + align_of::<T>().max(USUAL_ALIGNMENT);
        self.reserve(2 * items.len(), room_bytes.div_ceil(size_of::<u64>()));
        let (words, rest) = self.memory.split_at_mut(self.word_count);
        let room = if rest.is_empty() { &mut self.room_apart } else { rest };
        // SAFETY: `reserve` initialised these words, and they are only ever lent out as `u64`.
        let words = unsafe { words.assume_init_mut() };
        let (words, spare) = words[..2 * items.len()].split_at_mut(items.len());
        Parts { words, spare, room }
    }

    fn reserve(&mut self, word_count: usize, room_len: usize) {
        let old_room_len = self.memory.len() - self.word_count + self.room_apart.len();
        if word_count <= self.word_count && room_len <= old_room_len {
            return;
        }
        let (word_count, room_len) = (word_count.max(self.word_count), room_len.max(old_room_len));
        // Freeing first keeps the peak down.
        *self = Self::new();
        if word_count.saturating_add(room_len) <= MAX_WORDS_TOGETHER {
            self.memory = Box::new_uninit_slice(word_count + room_len).into_vec();
            self.memory[..word_count].fill(MaybeUninit::new(0));
        } else {
            self.room_apart = Box::new_uninit_slice(room_len).into_vec();
            self.memory = Box::new_zeroed_slice(word_count).into_vec();
        }
        self.word_count = word_count;
    }
}

//! Shares elements out among ranges of the order, stably: the first step of a sample sort.
//!
//! *Splitters* from a sample mark the ranges. Each thread takes a *chunk* of the slice, labels its
//! elements with their ranges, and copies them to a place of its own within each range.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::{array, ptr};

use rayon::prelude::*;

use crate::Comparator;

/// A label is a byte.
pub(super) const MAX_PARTS: usize = 256;

/// With a sample of so many for each range, two ranges differ in length by about a tenth.
const SAMPLES_PER_PART: usize = if cfg!(miri) { 2 } else { 256 };

/// Cuts `items` into `parts` ranges, of which each goes before the next in a stable order. Within a
/// range the elements keep their order.
pub(super) fn distribute<'a, T: Send + Sync>(
    mut items: &'a mut [T],
    comparator: &(impl Comparator<T> + Sync),
    parts: usize,
) -> Vec<&'a mut [T]> {
    let chunk_len = items.len().div_ceil(parts);
    let splitters = splitters(items, comparator, parts);
    let chunks = items.par_chunks(chunk_len).enumerate();
    let chunks = Vec::from_par_iter(
        chunks.map(|(chunk, items)| Labels::of(items, chunk * chunk_len, &splitters, comparator)),
    );
    move_to_ranges(items, &chunks, chunk_len, parts);
    let range =
        |part| items.split_off_mut(..chunks.iter().map(|it| it.counts[part]).sum::<usize>());
    (0..parts).map_while(range).collect()
}

/// The elements that end each range but the last, with their indices.
fn splitters<'a, T>(
    items: &'a [T],
    comparator: &impl Comparator<T>,
    parts: usize,
) -> Vec<(usize, &'a T)> {
    let stretch = items.len() / (parts * SAMPLES_PER_PART);
    // Scattering the places keeps a periodic input from showing the same key at each.
    let place =
        |number: usize| number * stretch + (number.wrapping_mul(0x9E37_79B1) >> 8) % stretch;
    let mut sample =
        Vec::from_iter((0..parts * SAMPLES_PER_PART).map(place).map(|at| (at, &items[at])));
    sample.sort_by(|a, b| comparator.compare(a.1, b.1));
    (1..parts).map(|part| sample[part * SAMPLES_PER_PART]).collect()
}

/// The range of each element of a chunk, and how many elements each range gets.
struct Labels {
    labels: Vec<u8>,
    counts: [usize; MAX_PARTS],
}

impl Labels {
    /// `chunk` begins at index `start`.
    fn of<T>(
        chunk: &[T],
        start: usize,
        splitters: &[(usize, &T)],
        comparator: &impl Comparator<T>,
    ) -> Self {
        let (mut labels, mut counts) = (vec![0; chunk.len()], [0; MAX_PARTS]);
        for ((index, item), label) in (start..).zip(chunk).zip(&mut labels) {
            // Ties go by position, which shares out even a key that most elements have.
            let goes_before = |&(place, splitter): &(usize, &T)| {
                comparator.compare(splitter, item).then(place.cmp(&index)).is_lt()
            };
            *label = splitters.partition_point(goes_before) as u8;
            counts[usize::from(*label)] += 1;
        }
        Self { labels, counts }
    }
}

/// No code of the caller's runs here, so nothing can change an element between its two copies.
#[expect(unsafe_code)]
fn move_to_ranges<T: Send + Sync>(
    items: &mut [T],
    chunks: &[Labels],
    chunk_len: usize,
    parts: usize,
) {
    let mut room = Vec::<T>::with_capacity(items.len());
    let room = &mut room.spare_capacity_mut()[..items.len()];
    let (mut rest, mut places) = (&mut *room, Vec::from_iter(chunks.iter().map(|_| Vec::new())));
    for part in 0..parts {
        for (places, chunk) in places.iter_mut().zip(chunks) {
            places.push(
                rest.split_off_mut(..chunk.counts[part]).expect("each has one label").iter_mut(),
            );
        }
    }
    assert!(rest.is_empty());

    let work = items.par_chunks(chunk_len).zip_eq(chunks).zip_eq(places);
    work.for_each(|((items, chunk), places)| {
        // On the heap, the threads' cursors would share cache lines.
        let mut listed = places.into_iter();
        let mut places: [_; MAX_PARTS] = array::from_fn(|_| listed.next().unwrap_or_default());
        assert_eq!(items.len(), chunk.labels.len());
        for (item, &label) in items.iter().zip(&chunk.labels) {
            let place: &mut MaybeUninit<T> =
                places[usize::from(label)].next().expect("it was counted");
            // SAFETY: both are references. The room never drops what it holds, so `items` still owns
            // every element if anything panics.
            unsafe { ptr::copy_nonoverlapping(item, place.as_mut_ptr(), 1) };
        }
    });
    items.par_chunks_mut(chunk_len).zip(room.par_chunks(chunk_len)).for_each(|(items, moved)| {
        // SAFETY: each element took a place of its own and there are no other places, so the room holds
        // each element once. The chunks are equally long, and nothing here can panic before all are copied.
        unsafe { ptr::copy_nonoverlapping(moved.as_ptr().cast(), items.as_mut_ptr(), items.len()) };
    });
}

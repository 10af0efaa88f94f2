//! Answers queries a batch at a time, so that their cache misses overlap.

use core::iter::{Fuse, FusedIterator};
use core::ops::Range;

/// Enough lookups to keep the memory busy, and few enough to stay in the nearest cache.
pub(crate) const BATCH: usize = 64;

pub(crate) struct Batches<I, A, F> {
    keys: Fuse<I>,
    /// It is given up to [`BATCH`] keys, and as many answers to fill in.
    look_up: F,
    answers: [Option<A>; BATCH],
    unread: Range<usize>,
}

impl<I: Iterator<Item: Copy>, A: Copy, F: Fn(&[I::Item], &mut [Option<A>])> Batches<I, A, F> {
    pub(crate) fn new(keys: I, look_up: F) -> Self {
        Self { keys: keys.fuse(), look_up, answers: [None; BATCH], unread: 0..0 }
    }

    #[inline]
    fn refill(&mut self) -> Option<()> {
        let (mut keys, mut len) = ([self.keys.next()?; BATCH], 1);
        for (place, key) in keys[1..].iter_mut().zip(&mut self.keys) {
            (*place, len) = (key, len + 1);
        }
        (self.look_up)(&keys[..len], &mut self.answers[..len]);
        self.unread = 0..len;
        Some(())
    }
}

impl<I: Iterator<Item: Copy>, A: Copy, F: Fn(&[I::Item], &mut [Option<A>])> Iterator
    for Batches<I, A, F>
{
    type Item = Option<A>;

    #[inline]
    fn next(&mut self) -> Option<Option<A>> {
        if self.unread.is_empty() {
            self.refill()?;
        }
        self.unread.next().map(|at| self.answers[at % BATCH])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let ((least, most), ready) = (self.keys.size_hint(), self.unread.len());
        (least.saturating_add(ready), most.and_then(|most| most.checked_add(ready)))
    }
}

impl<I, A, F> FusedIterator for Batches<I, A, F> where Self: Iterator {}

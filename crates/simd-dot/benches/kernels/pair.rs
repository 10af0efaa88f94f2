//! The input of every function of two vectors.

use std::ops::Range;

use benches_common::Rng;
use bytemuck::Pod;

const CACHE_LINE: usize = 64;

/// Two vectors that start on cache lines, since alignment left to the allocator differs by case.
pub(crate) struct Pair<T> {
    buffer: Vec<T>,
    a: Range<usize>,
    b: Range<usize>,
}

impl<T: Pod> Pair<T> {
    pub(crate) fn new(len: usize, rng: &mut Rng, element: fn(&mut Rng) -> T) -> Self {
        let per_line = CACHE_LINE / size_of::<T>();
        let mut buffer = vec![T::zeroed(); 2 * (len + per_line)];
        let first = buffer.as_ptr().align_offset(CACHE_LINE);
        let [a, b] = [first, first + len.next_multiple_of(per_line)].map(|at| at..at + len);
        for at in a.clone().chain(b.clone()) {
            buffer[at] = element(rng);
        }
        Self { buffer, a, b }
    }

    /// Left to the compiler, this would be inlined for some cases and cost the others a call.
    #[inline(always)]
    pub(crate) fn apply<A>(&self, function: impl Fn(&[T], &[T]) -> A) -> A {
        function(&self.buffer[self.a.clone()], &self.buffer[self.b.clone()])
    }
}

//! The order of additions that the README gives, on registers of any width.

use crate::real::Real;
use crate::simd::{Backend, InstructionSet, Task, Vector};
use crate::terms::Terms;

pub(crate) const BLOCK_LEN: usize = 4096;

/// The size of all lanes together, and so of the *stripe* of elements that one step takes.
const STRIPE_BYTES: usize = 128;

/// The lanes fill this many of the narrowest registers. Wider ones leave the last unused.
const MAX_REGISTERS: usize = STRIPE_BYTES / 16;

/// The sums of `terms` over two slices of equal length. A NaN among them is not yet canonical.
#[inline(always)]
pub(crate) fn sums<T: Real, K: Terms<T, N>, const N: usize>(
    backend: Backend,
    terms: K,
    a: &[T],
    b: &[T],
) -> [T; N] {
    if a.len() > BLOCK_LEN {
        return several_blocks(backend, terms, a, b);
    }
    backend.run(Block { terms, a, b })
}

/// [`sums`], for terms that have one. Unlike an array, it is returned in a float register.
#[inline(always)]
pub(crate) fn sum<T: Real>(backend: Backend, terms: impl Terms<T, 1>, a: &[T], b: &[T]) -> T {
    if a.len() > BLOCK_LEN {
        return several_blocks(backend, terms, a, b)[0];
    }
    backend.run(Only(Block { terms, a, b }))
}

struct Only<'a, T, K>(Block<'a, T, K, 1>);

impl<T: Real, K: Terms<T, 1>> Task for Only<'_, T, K> {
    type Output = T;

    #[inline(always)]
    fn run<S: InstructionSet>(self, simd: S) -> T {
        self.0.run(simd)[0]
    }
}

struct Block<'a, T, K, const N: usize> {
    terms: K,
    a: &'a [T],
    b: &'a [T],
}

impl<T: Real, K: Terms<T, N>, const N: usize> Task for Block<'_, T, K, N> {
    type Output = [T; N];

    #[inline(always)]
    fn run<S: InstructionSet>(self, simd: S) -> [T; N] {
        // The lengths are equal. Saying so without a panic spares this function a stack frame.
        let len = self.a.len().min(self.b.len());
        block_sums(simd, self.terms, &self.a[..len], [self.b])[0]
    }
}

/// [`sums`] of `a` with each of `rows`, which share its loads. `a` is at most one block.
#[inline(always)]
pub(crate) fn block_sums<
    T: Real,
    S: InstructionSet,
    K: Terms<T, N>,
    const N: usize,
    const ROWS: usize,
>(
    simd: S,
    terms: K,
    a: &[T],
    rows: [&[T]; ROWS],
) -> [[T; N]; ROWS] {
    let stripe = STRIPE_BYTES / size_of::<T>();
    let mut lanes = Lanes::new(simd);
    let (mut a, mut rows) = (a, cut(rows, |row| &row[..a.len()]));
    while a.len() >= stripe {
        lanes.add_stripe(terms, &a[..stripe], rows);
        (a, rows) = (&a[stripe..], cut(rows, |row| &row[stripe..]));
    }
    lanes.add_stripe(terms, a, rows);
    lanes.fold::<K>()
}

/// `array::map`, which is not reliably inlined.
#[inline(always)]
fn cut<T, const ROWS: usize>(mut rows: [&[T]; ROWS], part: impl Fn(&[T]) -> &[T]) -> [&[T]; ROWS] {
    for row in &mut rows {
        *row = part(row);
    }
    rows
}

/// Cold, since a call that gets here is too long to notice the jump.
#[cold]
#[inline(never)]
fn several_blocks<T: Real, K: Terms<T, N>, const N: usize>(
    backend: Backend,
    terms: K,
    a: &[T],
    b: &[T],
) -> [T; N] {
    let split = a.len().div_ceil(BLOCK_LEN).next_power_of_two() / 2 * BLOCK_LEN;
    let left = sums(backend, terms, &a[..split], &b[..split]);
    let right = sums(backend, terms, &a[split..], &b[split..]);
    K::join(left, right)
}

/// The lanes of one block: `N` sums for each of `ROWS` rows. Every loop over them unrolls, so they
/// live in registers.
struct Lanes<T: Real, S: InstructionSet, const N: usize, const ROWS: usize> {
    simd: S,
    sums: [[[Vector<T, S>; N]; MAX_REGISTERS]; ROWS],
}

impl<T: Real, S: InstructionSet, const N: usize, const ROWS: usize> Lanes<T, S, N, ROWS> {
    const WIDTH: usize = Vector::<T, S>::LANES;
    const REGISTERS: usize = STRIPE_BYTES / size_of::<T::Register<S>>();

    #[inline(always)]
    fn new(simd: S) -> Self {
        Self { simd, sums: [[[Vector::splat(simd, T::ZERO); N]; MAX_REGISTERS]; ROWS] }
    }

    /// Adds one term to each lane, as far as `a` goes.
    ///
    /// Padding adds +0, which changes nothing: a lane that starts at +0 never holds −0.
    #[inline(always)]
    fn add_stripe(&mut self, terms: impl Terms<T, N>, a: &[T], rows: [&[T]; ROWS]) {
        for register in 0..Self::REGISTERS {
            let (start, end) = (register * Self::WIDTH, (register + 1) * Self::WIDTH);
            // Leaving the loop early would make `register` a variable, and spill the sums.
            if end <= a.len() {
                self.add_register(terms, register, &a[start..end], cut(rows, |row| &row[start..]));
            } else if start < a.len() {
                self.add_register(terms, register, &a[start..], cut(rows, |row| &row[start..]));
            }
        }
    }

    #[inline(always)]
    fn add_register(
        &mut self,
        terms: impl Terms<T, N>,
        register: usize,
        a: &[T],
        rows: [&[T]; ROWS],
    ) {
        let a_lanes = Vector::load(self.simd, a);
        for (sums, row) in self.sums.iter_mut().zip(rows) {
            let row_lanes = Vector::load(self.simd, &row[..a.len()]);
            sums[register] = terms.add(sums[register], a_lanes, row_lanes);
        }
    }

    /// Folds in halves: first whole registers, and then within the first.
    #[inline(always)]
    fn fold<K: Terms<T, N>>(self) -> [[T; N]; ROWS] {
        let mut totals = [[T::ZERO; N]; ROWS];
        for (totals, mut registers) in totals.iter_mut().zip(self.sums) {
            for level in (0..Self::REGISTERS.ilog2()).rev() {
                for at in 0..1 << level {
                    registers[at] = K::join(registers[at], registers[at + (1 << level)]);
                }
            }
            let mut sums = registers[0];
            for level in (0..Self::WIDTH.ilog2()).rev() {
                let mut upper = sums;
                for sum in &mut upper {
                    *sum = sum.lowered(1 << level);
                }
                sums = K::join(sums, upper);
            }
            for (total, sum) in totals.iter_mut().zip(sums) {
                *total = sum.first();
            }
        }
        totals
    }
}

//! The order of additions that the README gives, on registers of any width.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut, pod_read_unaligned};
use pulp::Simd;

use crate::float::Float;

const BLOCK_LEN: usize = 4096;
const LANE_BYTES: usize = 128;

/// The dot product of two slices of equal length. `REGISTERS` registers of `S` hold the lanes.
#[inline(always)]
pub(crate) fn dot<T: Float, S: Simd, const REGISTERS: usize>(simd: S, a: &[T], b: &[T]) -> T {
    const { assert!(REGISTERS * size_of::<T::Register<S>>() == LANE_BYTES) };
    let sum = if a.len() <= BLOCK_LEN {
        simd.vectorize(
            #[inline(always)]
            move || block::<T, S, REGISTERS>(simd, a, b),
        )
    } else {
        blocks::<T, S, REGISTERS>(simd, a, b)
    };
    if sum.is_nan() { T::CANONICAL_NAN } else { sum }
}

#[inline(never)]
fn blocks<T: Float, S: Simd, const REGISTERS: usize>(simd: S, a: &[T], b: &[T]) -> T {
    let split = a.len().div_ceil(BLOCK_LEN).next_power_of_two() / 2 * BLOCK_LEN;
    dot::<T, S, REGISTERS>(simd, &a[..split], &b[..split])
        + dot::<T, S, REGISTERS>(simd, &a[split..], &b[split..])
}

#[inline(always)]
fn block<T: Float, S: Simd, const REGISTERS: usize>(simd: S, a: &[T], b: &[T]) -> T {
    let lanes = LANE_BYTES / size_of::<T>();
    let mut sums = [T::Register::<S>::zeroed(); REGISTERS];
    let (mut a_rows, mut b_rows) = (a.chunks_exact(lanes), b[..a.len()].chunks_exact(lanes));
    for (a_row, b_row) in (&mut a_rows).zip(&mut b_rows) {
        accumulate(simd, &mut sums, a_row, b_row);
    }
    accumulate(simd, &mut sums, a_rows.remainder(), b_rows.remainder());
    fold::<T, S, REGISTERS>(simd, sums)
}

/// Adds one product to each lane, as far as the row goes.
///
/// Padding adds +0, which changes nothing: a lane that starts at +0 never holds −0.
#[inline(always)]
fn accumulate<T: Float, S: Simd>(simd: S, sums: &mut [T::Register<S>], a: &[T], b: &[T]) {
    let width = size_of::<T::Register<S>>() / size_of::<T>();
    for (register, sum) in sums.iter_mut().enumerate() {
        let start = register * width;
        if start >= a.len() {
            break;
        }
        let product = T::mul_lanes(simd, load(simd, &a[start..]), load(simd, &b[start..]));
        *sum = T::add_lanes(simd, *sum, product);
    }
}

#[inline(always)]
fn load<T: Float, S: Simd>(simd: S, values: &[T]) -> T::Register<S> {
    match cast_slice(values).get(..size_of::<T::Register<S>>()) {
        Some(bytes) => pod_read_unaligned(bytes),
        None => T::load_partial(simd, values),
    }
}

#[inline(always)]
fn fold<T: Float, S: Simd, const REGISTERS: usize>(
    simd: S,
    mut sums: [T::Register<S>; REGISTERS],
) -> T {
    fold_in_halves(
        &mut sums,
        #[inline(always)]
        |a, b| T::add_lanes(simd, a, b),
    );
    let lanes: &mut [T] = cast_slice_mut(&mut sums[..1]);
    fold_in_halves(lanes, T::add);
    lanes[0]
}

/// Leaves the sum in the first place.
#[inline(always)]
fn fold_in_halves<T: Copy>(values: &mut [T], add: impl Fn(T, T) -> T) {
    for level in (0..values.len().ilog2()).rev() {
        let half = 1 << level;
        for at in 0..half {
            values[at] = add(values[at], values[at + half]);
        }
    }
}

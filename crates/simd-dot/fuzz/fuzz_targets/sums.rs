//! The kernels, and so the masked loads that end them, against the documented order of additions.
#![no_main]

use std::ops::{Add, Mul, Sub};

use simd_dot::{Float, Matrix, Metric, dot, hamming, squared_euclidean};

/// The order within one block, which is as far as an input goes.
fn in_order<T: Copy + Default + Add<Output = T>>(terms: impl Iterator<Item = T>) -> T {
    let mut lanes = vec![T::default(); 128 / size_of::<T>()];
    for (lane, term) in (0..lanes.len()).cycle().zip(terms) {
        lanes[lane] = lanes[lane] + term;
    }
    while lanes.len() > 1 {
        let upper = lanes.split_off(lanes.len() / 2);
        lanes = lanes.into_iter().zip(upper).map(|(low, high)| low + high).collect();
    }
    lanes[0]
}

fn check_floats<T>(values: &[T])
where
    T: Float + Default + Into<f64> + Add<Output = T> + Sub<Output = T> + Mul<Output = T>,
{
    let len = (values.len() / 2).min(4096);
    // Each has an allocation of its own, whose edges the sanitizer watches.
    let (a, b) = (values[..len].to_vec(), values[len..2 * len].to_vec());
    let bits = |value: T| Some(value.into()).filter(|it| !it.is_nan()).map(f64::to_bits);
    let pairs = || a.iter().copied().zip(b.iter().copied());
    let product = bits(in_order(pairs().map(|(a, b)| a * b)));
    assert_eq!(bits(dot(&a, &b)), product);
    let distance = bits(in_order(pairs().map(|(a, b)| (a - b) * (a - b))));
    assert_eq!(bits(squared_euclidean(&a, &b)), distance);

    let rows = a.repeat(1 + len % 5);
    if let Ok(matrix) = Matrix::new(&rows, len) {
        let hits = matrix.top_k(&b, Metric::Dot, 5).unwrap();
        assert!(hits.iter().map(|hit| bits(hit.score)).eq(vec![product; 1 + len % 5]));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_floats(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes)));
    check_floats(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f64::from_le_bytes)));
    // Most patterns of bits soon overflow, which would hide a wrong order.
    check_floats(&Vec::from_iter(bytes.iter().map(|&byte| f32::from(byte) / 7.0 - 18.0)));

    let len = bytes.len() / 2;
    let (a, b) = (bytes[..len].to_vec(), bytes[len..2 * len].to_vec());
    let products = a.iter().zip(&b).map(|(&a, &b)| u64::from(a) * u64::from(b));
    assert_eq!(dot(&a, &b), products.sum());
    let differing = a.iter().zip(&b).map(|(a, b)| u64::from((a ^ b).count_ones()));
    assert_eq!(hamming(&a, &b), differing.sum());
    let [a, b] = [a, b].map(|bytes| Vec::from_iter(bytes.into_iter().map(u8::cast_signed)));
    let squares = a.iter().zip(&b).map(|(&a, &b)| (i64::from(a) - i64::from(b)).pow(2));
    assert_eq!(squared_euclidean(&a, &b), squares.sum());
});

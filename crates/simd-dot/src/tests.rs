//! Every backend and register width against the README's order, written out in scalars.

use fastrand::Rng;

use crate::bytes::{self, Byte};
use crate::real::Real;
use crate::simd::{Backend, InstructionSet};
use crate::{geometry, terms};

impl InstructionSet for pulp::Scalar256b {}
impl InstructionSet for pulp::Scalar512b {}

pub(crate) fn backends() -> [Backend; 4] {
    let best = match Backend::best() {
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2(_) => "AVX2",
        #[cfg(target_arch = "aarch64")]
        Backend::Neon(_) => "NEON",
        _ => "portable",
    };
    // `cargo xtask backends` reads these lines.
    println!("backend: {best}\nbackend: portable");
    [Backend::best(), Backend::Portable, Backend::Portable256, Backend::Portable512]
}

/// Joins `terms`, which are for elements of type `T`, in the documented order.
fn in_order<T, A: Copy>(terms: &[A], zero: A, join: fn(A, A) -> A) -> A {
    if terms.len() > 4096 {
        let mut split = 4096;
        while split * 2 < terms.len() {
            split *= 2;
        }
        let [left, right] = [&terms[..split], &terms[split..]];
        return join(in_order::<T, A>(left, zero, join), in_order::<T, A>(right, zero, join));
    }
    let count = 128 / size_of::<T>();
    let mut lanes = vec![zero; count];
    for (i, &term) in terms.iter().enumerate() {
        lanes[i % count] = join(lanes[i % count], term);
    }
    while lanes.len() > 1 {
        let (low, high) = lanes.split_at(lanes.len() / 2);
        lanes = low.iter().zip(high).map(|(&low, &high)| join(low, high)).collect();
    }
    lanes[0]
}

fn sum<T: Real>(a: &[T], b: &[T], term: fn(T, T) -> T) -> T {
    let terms = Vec::from_iter(a.iter().zip(b).map(|(&a, &b)| term(a, b)));
    in_order::<T, T>(&terms, T::ZERO, T::add)
}

fn compensated<T: Real>(a: &[T], b: &[T], fused: fn(T, T, T) -> T) -> T {
    let terms = Vec::from_iter(a.iter().zip(b).map(|(&a, &b)| (a * b, fused(a, b, -(a * b)))));
    let (sum, error) = in_order::<T, _>(&terms, (T::ZERO, T::ZERO), |left, right| {
        // Taking the larger from the sum first is exact.
        let (large, small) =
            if left.0.abs() >= right.0.abs() { (left.0, right.0) } else { (right.0, left.0) };
        (large + small, left.1 + (right.1 + (small - ((large + small) - large))))
    });
    sum + error
}

fn check_floats<T: Real>(random: fn(&mut Rng) -> T, fused: fn(T, T, T) -> T) {
    let (mut rng, backends) = (Rng::with_seed(1), backends());
    let lens = (1..100).chain([4095, 4096, 4097, 8193, 12_289, 16_384, 21_000]);
    for len in lens.filter(|&len| !cfg!(miri) || len < 42) {
        // Each starts anywhere, and ends where its allocation does.
        let starts = [rng.usize(..8), rng.usize(..8)];
        let [a, b] = starts.map(|start| Vec::from_iter((0..start + len).map(|_| random(&mut rng))));
        let (a, b) = (&a[starts[0]..], &b[starts[1]..]);
        let [ab, aa, bb] = [(a, b), (a, a), (b, b)].map(|(a, b)| sum(a, b, T::mul));
        let cosine = ab / (aa * bb).sqrt();
        let expected = [
            ab,
            sum(a, b, |a, b| (a - b) * (a - b)),
            compensated(a, b, fused),
            if cosine.abs() > T::ONE { cosine / cosine.abs() } else { cosine },
            aa.sqrt(),
            aa.sqrt(),
        ];
        for backend in backends {
            let mut unit = a.to_vec();
            let results = [
                terms::dot(backend, a, b),
                terms::squared_euclidean(backend, a, b),
                terms::dot_accurate(backend, a, b),
                geometry::cosine(backend, a, b),
                geometry::norm(backend, a),
                geometry::normalize(backend, &mut unit),
            ];
            assert_eq!(results, expected, "{len} elements");
            assert!(unit.into_iter().eq(a.iter().map(|&a| a / aa.sqrt())), "{len} elements");
        }
    }
}

#[test]
fn f32_follows_the_documented_order() {
    check_floats(|rng| (rng.f32() - 0.5) * (1 << rng.u8(..8)) as f32, f32::mul_add);
}

#[test]
fn f64_follows_the_documented_order() {
    check_floats(|rng| (rng.f64() - 0.5) * f64::from(1 << rng.u8(..8)), f64::mul_add);
}

fn check_bytes<B: Byte>(random: fn(&mut Rng) -> B, [least, most]: [B; 2]) {
    let (mut rng, backends) = (Rng::with_seed(2), backends());
    let mut draw = |len| Vec::from_iter((0..len).map(|_| random(&mut rng)));
    let lens = (0..140).chain([bytes::BLOCK_LEN, bytes::BLOCK_LEN + 1, 70_000]);
    let random_pairs = lens.map(|len| (draw(len), draw(len)));
    let extremes = [(least, least), (least, most), (most, most)];
    for (a, b) in random_pairs.chain(extremes.map(|(a, b)| (vec![a; 70_001], vec![b; 70_001]))) {
        let pairs = || a.iter().zip(&b).map(|(&a, &b)| (i64::from(a.into()), i64::from(b.into())));
        let dot: i64 = pairs().map(|(a, b)| a * b).sum();
        let distance: i64 = pairs().map(|(a, b)| (a - b).pow(2)).sum();
        for backend in backends {
            assert_eq!(bytes::dot(backend, &a, &b), dot, "{} elements", a.len());
            assert_eq!(bytes::squared_euclidean(backend, &a, &b), distance, "{} elements", a.len());
        }
    }
}

#[test]
fn bytes_are_exact() {
    check_bytes(|rng| rng.i8(..), [i8::MIN, i8::MAX]);
    check_bytes(|rng| rng.u8(..), [u8::MIN, u8::MAX]);
}

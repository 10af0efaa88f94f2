//! Every register width against the README's order, written out in scalars.

use std::fmt::Debug;
use std::ops::Mul;

use fastrand::Rng;

use crate::dispatch::Backend;
use crate::float::Float;
use crate::kernel;

fn reference<T: Float + Mul<Output = T>>(a: &[T], b: &[T]) -> T {
    if a.len() > 4096 {
        let mut split = 4096;
        while split * 2 < a.len() {
            split *= 2;
        }
        return reference(&a[..split], &b[..split]) + reference(&a[split..], &b[split..]);
    }
    let count = 128 / size_of::<T>();
    let mut lanes = vec![T::zeroed(); count];
    for i in 0..a.len() {
        lanes[i % count] = lanes[i % count] + a[i] * b[i];
    }
    while lanes.len() > 1 {
        let (low, high) = lanes.split_at(lanes.len() / 2);
        lanes = low.iter().zip(high).map(|(&low, &high)| low + high).collect();
    }
    lanes[0]
}

fn check_every_width<T: Float + Mul<Output = T> + Debug>(random: impl Fn(&mut Rng) -> T) {
    let backends = [Backend::best(), Backend::Portable];
    // `cargo xtask backends` reads these lines.
    backends.iter().for_each(|backend| println!("backend: {}", backend.name()));
    let mut rng = Rng::with_seed(1);
    for len in (0..140).chain([4095, 4096, 4097, 8192, 8193, 12_289, 16_384, 21_000]) {
        let (a, b): (Vec<T>, Vec<T>) =
            (0..len + 7).map(|_| (random(&mut rng), random(&mut rng))).unzip();
        let (a, b) = (&a[rng.usize(..8)..][..len], &b[rng.usize(..8)..][..len]);
        let results = [
            backends[0].dot(a, b),
            backends[1].dot(a, b),
            kernel::dot::<T, _, 4>(pulp::Scalar256b, a, b),
            kernel::dot::<T, _, 2>(pulp::Scalar512b, a, b),
        ];
        assert_eq!(results, [reference(a, b); 4], "{len} elements");
    }
}

#[test]
fn f32_follows_the_documented_order() {
    check_every_width(|rng| rng.f32() - 0.5);
}

#[test]
fn f64_follows_the_documented_order() {
    check_every_width(|rng| rng.f64() - 0.5);
}

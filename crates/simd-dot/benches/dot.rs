//! Does SIMD beat a scalar loop, and does it change the answer?

use benches_common::{Criterion, Group, Input, Rng, Throughput};
use pulp::{Simd, WithSimd};

type Vectors = (Vec<f64>, Vec<f64>);

fn scalar((a, b): &Vectors) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The usual first attempt. Its last bits depend on the width of the processor's registers.
struct OneAccumulator<'a>(&'a [f64], &'a [f64]);

impl WithSimd for OneAccumulator<'_> {
    type Output = f64;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> f64 {
        let ((a, a_tail), (b, b_tail)) = (S::as_simd_f64s(self.0), S::as_simd_f64s(self.1));
        let mut sum = simd.splat_f64s(0.0);
        for (&a, &b) in a.iter().zip(b) {
            sum = simd.add_f64s(sum, simd.mul_f64s(a, b));
        }
        a_tail.iter().zip(b_tail).fold(simd.reduce_sum_f64s(sum), |sum, (a, b)| sum + a * b)
    }
}

fn one_accumulator((a, b): &Vectors) -> f64 {
    pulp::Arch::new().dispatch(OneAccumulator(a, b))
}

fn ours((a, b): &Vectors) -> f64 {
    simd_dot::dot(a, b)
}

fn vectors(label: &str, len: u64, element: fn(&mut Rng) -> f64) -> Input<Vectors, f64> {
    Input::new(label, move |rng| (0..len).map(|_| (element(rng), element(rng))).unzip())
        .throughput(Throughput::Elements(len))
}

fn differences(vectors: &Vectors) -> String {
    let [naive, ours] = [one_accumulator, ours].map(|dot| dot(vectors) - scalar(vectors));
    format!("difference from the scalar loop: one accumulator {naive:.1e}, simd-dot {ours:.1e}")
}

fn dot(criterion: &mut Criterion) {
    let random = |rng: &mut Rng| rng.f64() * 2.0 - 1.0;
    let small_integer = |rng: &mut Rng| rng.i8(-9..=9).into();
    let group = || {
        Group::new("dot")
            .case("scalar loop", scalar)
            .case("one accumulator", one_accumulator)
            .case("simd-dot", ours)
            .within(1e-12)
    };
    group()
        .input(vectors("16", 16, random))
        .input(vectors("1024", 1024, random))
        .register(criterion);
    group()
        .input(vectors("1027 small integers", 1027, small_integer))
        .input(vectors("1027 random", 1027, random))
        .note(differences)
        .register(criterion);
}

benches_common::main!(dot);

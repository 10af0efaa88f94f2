//! Scans on every backend against the functions of two vectors.

use bytemuck::cast_slice;
use fastrand::Rng;

use super::{Matrix, Metric, Scan};
use crate::tests::backends;
use crate::{Float, cosine, dot, squared_euclidean};

fn check<T: Float + From<f32>>() {
    let (mut rng, backends) = (Rng::with_seed(3), backends());
    let small = (1..70).map(|dimension| (dimension, dimension % 9));
    for (dimension, len) in small.chain([(3, 800), (700, 80), (4100, 7)]) {
        let mut draw = |rows| {
            let mut row = |_| {
                let scale =
                    rng.choice([1.0, 1.0, 1.0, 1.0, 0.0, 1e30, 1e-30, f32::INFINITY]).unwrap();
                Vec::from_iter((0..dimension).map(|_| T::from((rng.f32() - 0.5) * scale)))
            };
            Vec::from_iter((0..rows).flat_map(&mut row))
        };
        let (cells, queries) = (draw(len), draw(3));
        let [matrix, queries] =
            [&cells, &queries].map(|cells| Matrix::new(cells, dimension).unwrap());
        let metrics = [
            (Metric::Dot, dot as fn(&[T], &[T]) -> T),
            (Metric::Cosine, cosine),
            (Metric::SquaredEuclidean, squared_euclidean),
        ];
        for (metric, score) in metrics {
            let scores_of = |query| matrix.rows().map(move |row| score(row, query));
            let expected = Vec::from_iter(queries.rows().flat_map(scores_of));
            for backend in backends {
                let mut scan = Scan::batch(matrix, queries, metric).unwrap();
                scan.backend = backend;
                let mut scores = vec![T::ONE; expected.len()];
                scan.scores(&matrix.all(), &mut scores).unwrap();
                let [scores, expected] = [&scores, &expected].map(|all| cast_slice::<T, u32>(all));
                assert_eq!(scores, expected, "{metric:?} in {matrix:?}");
            }
        }
    }
}

#[test]
fn scores_have_the_bits_of_the_pairwise_functions() {
    check::<f32>();
    check::<f64>();
}

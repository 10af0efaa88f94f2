//! The kernels beside a scalar loop, other crates, and the time that their loads alone take.

mod dot;
mod matrices;
mod openblas;
mod pair;
mod vectors;

benches_common::main!(
    dot::dot,
    vectors::floats,
    vectors::beside_openblas,
    vectors::bytes,
    vectors::halves,
    matrices::top_k,
    matrices::batch,
    matrices::index,
    matrices::beside_openblas
);

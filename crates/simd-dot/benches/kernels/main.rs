//! The kernels beside a scalar loop, other crates, and the time that their loads alone take.

mod dot;
mod matrices;
mod pair;
mod vectors;

benches_common::main!(
    dot::dot,
    vectors::floats,
    vectors::bytes,
    vectors::halves,
    matrices::top_k,
    matrices::batch,
    matrices::index
);

//! The kernels beside other crates', and beside the time that their loads alone take.

mod matrices;
mod vectors;

benches_common::main!(vectors::floats, vectors::bytes, matrices::top_k, matrices::batch);

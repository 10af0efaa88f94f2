#![doc = include_str!("../README.md")]
#![deny(unsafe_code)]

mod bytes;
mod element;
mod error;
mod geometry;
mod index;
mod kernels;
mod lanes;
mod matrix;
mod order;
mod real;
mod simd;
mod stored;
mod terms;
#[cfg(test)]
mod tests;
mod vectors;

pub use element::{AnyFloat, Element, Float, Score};
pub use error::{LengthMismatch, ShapeError};
pub use index::Index;
pub use matrix::{Hit, Matrix, Metric};
pub use vectors::{
    cosine, dot, dot_accurate, hamming, norm, normalize, squared_euclidean, try_cosine, try_dot,
    try_dot_accurate, try_hamming, try_squared_euclidean,
};

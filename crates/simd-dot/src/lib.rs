#![doc = include_str!("../README.md")]
#![deny(unsafe_code)]

mod bytes;
mod element;
mod error;
mod geometry;
mod matrix;
mod order;
mod real;
mod simd;
mod terms;
#[cfg(test)]
mod tests;
mod vectors;

pub use element::{Element, Float};
pub use error::{LengthMismatch, ShapeError};
pub use matrix::{Hit, Matrix, Metric};
pub use vectors::{
    cosine, dot, dot_accurate, norm, normalize, squared_euclidean, try_cosine, try_dot,
    try_dot_accurate, try_squared_euclidean,
};

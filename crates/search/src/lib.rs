#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

pub mod byte_set;
pub mod char_set;
mod simd;
mod split;
pub mod string_set;

#[doc(inline)]
pub use byte_set::ByteSet;
#[doc(inline)]
pub use char_set::CharSet;
#[doc(inline)]
pub use string_set::{BuildError, Case, Match, StringSet};

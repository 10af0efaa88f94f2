#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod byte_set;
mod string_set;

pub use byte_set::ByteSet;
pub use string_set::{BuildError, Match, StringSet};

#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod dense;
mod hashed;
mod map;
mod str_map;

pub use map::FrozenMap;
pub use str_map::FrozenStrMap;

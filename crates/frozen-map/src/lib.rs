#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod disjoint;
mod error;
mod hash;
mod iter;
mod layout;
pub mod map;
mod relations;
#[cfg(feature = "serde")]
mod serde;
pub mod set;
pub mod str_map;
pub mod str_set;

pub use error::DuplicateKey;
#[doc(inline)]
pub use {map::FrozenMap, set::FrozenSet, str_map::FrozenStrMap, str_set::FrozenStrSet};

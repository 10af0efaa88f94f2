#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), no_std)]
#![deny(unsafe_code)]

// A feature for std would take it from programs that turn the default features off, so the target decides.
#[cfg(any(feature = "alloc", not(target_os = "none")))]
extern crate alloc;
#[cfg(not(any(target_os = "none", test)))]
extern crate std;

#[cfg(any(feature = "alloc", not(target_os = "none")))]
pub mod codegen;
#[cfg(any(feature = "alloc", not(target_os = "none")))]
mod disjoint;
mod error;
#[doc(hidden)]
pub mod generated;
#[cfg(any(feature = "alloc", not(target_os = "none")))]
mod hash;
mod iter;
#[cfg(any(feature = "alloc", not(target_os = "none")))]
mod layout;
mod macros;
#[cfg(any(feature = "alloc", not(target_os = "none")))]
pub mod map;
mod perfect;
#[cfg(any(feature = "alloc", not(target_os = "none")))]
mod pipeline;
#[cfg(any(feature = "alloc", not(target_os = "none")))]
mod prefetch;
#[cfg(any(feature = "alloc", not(target_os = "none")))]
mod relations;
#[cfg(feature = "serde")]
mod serde;
#[cfg(any(feature = "alloc", not(target_os = "none")))]
pub mod set;
pub mod static_str_map;
pub mod static_str_set;
#[cfg(any(feature = "alloc", not(target_os = "none")))]
pub mod str_map;
#[cfg(any(feature = "alloc", not(target_os = "none")))]
pub mod str_set;

pub use error::DuplicateKey;
#[cfg(any(feature = "alloc", not(target_os = "none")))]
#[doc(inline)]
pub use {map::FrozenMap, set::FrozenSet, str_map::FrozenStrMap, str_set::FrozenStrSet};
#[doc(inline)]
pub use {static_str_map::StaticStrMap, static_str_set::StaticStrSet};

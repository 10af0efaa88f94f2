#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "std")]
mod catch;
mod finally;

#[cfg(feature = "std")]
pub use catch::{Panic, try_catch};
pub use finally::{try_fault, try_finally};

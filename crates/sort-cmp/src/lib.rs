#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod bounds;
mod comparator;
mod key;
mod orders;
mod sorts;

pub use bounds::{equal_range, lower_bound, upper_bound};
pub use comparator::{Comparator, Reversed, Then};
pub use key::Key;
pub use orders::{Ascending, By, ByKey, ByRef, ascending, by, by_key, by_ref, descending};
#[cfg(feature = "alloc")]
pub use sorts::sort;
pub use sorts::sort_unstable;

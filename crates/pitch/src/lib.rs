#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

mod class;
mod iter;
mod prime_form;
mod set;

pub use class::PitchClass;
pub use iter::{AllSets, PitchClasses};
pub use set::PitchClassSet;

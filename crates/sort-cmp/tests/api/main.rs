//! The crate through its public API. One program for all of it compiles generic code once.

mod guarantees;
mod keys;
mod orders;
mod parallel;
mod sorts;
mod tools;

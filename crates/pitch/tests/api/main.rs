//! The crate through its public API. One program for all of it compiles generic code once.

mod brute_force;
mod chords;
mod guitar;
mod text;

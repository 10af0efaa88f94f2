//! Fretted instruments.

mod effort;
mod embedding;
mod error;
mod grip;
mod hand;
mod notation;
mod octaves;
#[cfg(feature = "alloc")]
mod search;
#[cfg(feature = "alloc")]
mod sound;
mod tuning;
mod voicing;

pub use error::FretboardError;
pub use tuning::Tuning;
pub use voicing::Voicing;

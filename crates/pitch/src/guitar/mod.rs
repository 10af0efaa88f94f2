//! Fretted instruments.

mod embedding;
mod error;
mod hand;
mod notation;
#[cfg(feature = "alloc")]
mod search;
mod tuning;
mod voicing;

pub use error::FretboardError;
pub use tuning::Tuning;
pub use voicing::Voicing;

//! Orders of text other than byte by byte.

mod case;
mod human;
mod mismatch;

pub use case::{IgnoringAsciiCase, ignoring_ascii_case};
pub use human::{
    HumanOrder, HumanOrderIgnoringAsciiCase, human_order, human_order_ignoring_ascii_case,
};

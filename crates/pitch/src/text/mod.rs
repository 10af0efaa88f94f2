//! What every type's `FromStr` and `Display` share.

mod buffer;
mod cursor;
mod error;

pub(crate) use buffer::{Buffer, padded};
pub(crate) use cursor::{Cursor, Parsed};
pub use error::ParseError;

/// Implements `FromStr` with a function that reads from a [`Cursor`]. Spaces may surround the text.
macro_rules! from_str {
    ($(#[$doc:meta])* $type:ty, $read:expr) => {
        $(#[$doc])*
        impl core::str::FromStr for $type {
            type Err = $crate::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::text::Cursor::read_all(text, $read)
            }
        }
    };
}

/// Implements `Debug` as `Display`, for a type whose fields would say less than its text.
macro_rules! debug_as_display {
    ($type:ty) => {
        impl core::fmt::Debug for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Display::fmt(self, f)
            }
        }
    };
}

pub(crate) use {debug_as_display, from_str};

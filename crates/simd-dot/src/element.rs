//! The types that vectors can hold.

use crate::dispatch::Backend;

/// A number that vectors can hold: `f32` or `f64`. The trait is sealed.
pub trait Element: Copy + Send + Sync + 'static {
    /// The type of a sum of products. For floats it is the element's own.
    type Sum: Copy;

    #[doc(hidden)]
    fn dot(a: &[Self], b: &[Self], _: Seal) -> Self::Sum;
}

/// Cannot be named outside the crate, so methods that take it can be neither called nor written.
#[derive(Debug)]
pub struct Seal;

impl Element for f32 {
    type Sum = Self;

    #[inline]
    fn dot(a: &[Self], b: &[Self], _: Seal) -> Self {
        Backend::best().dot(a, b)
    }
}

impl Element for f64 {
    type Sum = Self;

    #[inline]
    fn dot(a: &[Self], b: &[Self], _: Seal) -> Self {
        Backend::best().dot(a, b)
    }
}

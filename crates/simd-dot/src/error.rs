//! What can be wrong with the arguments.

use std::error::Error;
use std::fmt;

/// Two vectors differ in length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LengthMismatch {
    /// The length of the first vector.
    pub left: usize,
    /// The length of the second vector.
    pub right: usize,
}

impl LengthMismatch {
    #[inline]
    pub(crate) fn check<T>(left: &[T], right: &[T]) -> Result<(), Self> {
        let (left, right) = (left.len(), right.len());
        if left == right { Ok(()) } else { Err(Self { left, right }) }
    }

    #[cold]
    #[track_caller]
    pub(crate) fn panic(self) -> ! {
        panic!("{self}")
    }
}

impl fmt::Display for LengthMismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the vectors differ in length: {} and {}", self.left, self.right)
    }
}

impl Error for LengthMismatch {}

//! The error of the checked constructors.

use core::error::Error;
use core::fmt;

/// A key was given twice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DuplicateKey<K> {
    /// The key, as it was given the second time.
    pub key: K,
    /// Its first position in the input, from 0.
    pub first: usize,
    /// Its second position.
    pub second: usize,
}

impl<K: fmt::Debug> fmt::Display for DuplicateKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the key {:?} is given twice, at indices {} and {}",
            self.key, self.first, self.second
        )
    }
}

impl<K: fmt::Debug> Error for DuplicateKey<K> {}

//! The error of the checked constructors.

use core::error::Error;
use core::fmt;

/// The error from a constructor that rejects duplicate keys, such as `try_from_iter`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DuplicateKey<K> {
    /// The key, as it was given the second time.
    pub key: K,
    /// The index of the key's first occurrence in the input.
    pub first: usize,
    /// The index of the key's second occurrence in the input.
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

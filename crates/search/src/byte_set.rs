//! A set of bytes.

use std::fmt;

/// Below one vector, memchr falls back to a loop as well, but only after an indirect call.
const SHORT: usize = 16;

/// A set of bytes to search for. It can be built in a `const`.
#[derive(Clone, Debug)]
pub struct ByteSet {
    table: [bool; 256],
    len: usize,
    /// The first three distinct members, for memchr.
    few: [u8; 3],
}

impl ByteSet {
    /// The set of these bytes. Duplicates are fine.
    #[must_use]
    pub const fn new(mut members: &[u8]) -> Self {
        let mut set = Self { table: [false; 256], len: 0, few: [0; 3] };
        while let [byte, rest @ ..] = members {
            if !set.contains(*byte) {
                set.table[*byte as usize] = true;
                if set.len < set.few.len() {
                    set.few[set.len] = *byte;
                }
                set.len += 1;
            }
            members = rest;
        }
        set
    }

    /// Whether `byte` is a member.
    #[inline]
    #[must_use]
    pub const fn contains(&self, byte: u8) -> bool {
        self.table[byte as usize]
    }

    /// The offset of the first member in `text`.
    #[inline]
    #[must_use]
    pub fn find(&self, text: &[u8]) -> Option<usize> {
        let [a, b, c] = self.few;
        match if text.len() < SHORT { 0 } else { self.len } {
            1 => memchr::memchr(a, text),
            2 => memchr::memchr2(a, b, text),
            3 => memchr::memchr3(a, b, c, text),
            _ => text.iter().position(|&byte| self.contains(byte)),
        }
    }

    /// Describes how long text is searched. The text is for people and may change.
    #[must_use]
    pub fn strategy(&self) -> impl fmt::Display + use<> {
        if (1..=3).contains(&self.len) { "memchr" } else { "table loop" }
    }
}

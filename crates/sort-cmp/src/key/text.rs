//! Strings, paths and bytes.

#[cfg(feature = "std")]
use std::{ffi::OsStr, ffi::OsString, path::Path, path::PathBuf};

use super::{Key, Text};
use crate::mode::Mode;

macro_rules! text {
    ($text:ty $(where const $len:ident)?, |$this:ident| $bytes:expr) => {
        impl<$(const $len: usize)?> Text for $text {
            #[inline(always)]
            fn bytes_in(&$this, _: Mode) -> &[u8] {
                $bytes
            }
        }
    };
}

macro_rules! string {
    ($string:ty, |$this:ident| $bytes:expr) => {
        text!($string, |$this| $bytes);

        impl Key for $string {
            #[inline(always)]
            fn key_of(value: &Self) -> impl Key {
                value.bytes_in(Mode::PLAIN)
            }
        }
    };
}

text!([u8], |self| self);
text!([u8; N] where const N, |self| self);
#[cfg(feature = "alloc")]
text!(alloc::vec::Vec<u8>, |self| self);

string!(str, |self| self.as_bytes());
#[cfg(feature = "alloc")]
string!(alloc::string::String, |self| self.as_bytes());
#[cfg(feature = "std")]
string!(OsStr, |self| self.as_encoded_bytes());
#[cfg(feature = "std")]
string!(OsString, |self| self.as_encoded_bytes());

#[cfg(feature = "std")]
text!(Path, |self| self.as_os_str().as_encoded_bytes());
#[cfg(feature = "std")]
text!(PathBuf, |self| self.as_os_str().as_encoded_bytes());

#[cfg(feature = "std")]
impl Key for Path {
    super::ordered_by_ord!();

    /// Paths go by their components, which is not the order of their bytes.
    #[inline]
    fn spell_key(_: &Self, prefix: &mut crate::prefix::Prefix, _: Mode) {
        prefix.cut_short();
    }
}

#[cfg(feature = "std")]
impl Key for PathBuf {
    #[inline(always)]
    fn key_of(value: &Self) -> impl Key {
        value.as_path()
    }
}

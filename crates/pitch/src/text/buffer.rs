//! Text on the stack.

use core::fmt;

/// It holds the longest text of any type here: a chord with every degree.
pub(crate) struct Buffer {
    bytes: [u8; 160],
    len: usize,
}

impl Buffer {
    pub(crate) fn new() -> Self {
        Self { bytes: [0; _], len: 0 }
    }

    pub(crate) fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len]).expect("only whole strings are written")
    }
}

impl fmt::Write for Buffer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = self.len + text.len();
        self.bytes.get_mut(self.len..end).ok_or(fmt::Error)?.copy_from_slice(text.as_bytes());
        self.len = end;
        Ok(())
    }
}

/// Applies the formatter's width and alignment, which need the whole text at once.
pub(crate) fn padded(
    f: &mut fmt::Formatter<'_>,
    write: impl FnOnce(&mut Buffer) -> fmt::Result,
) -> fmt::Result {
    let mut text = Buffer::new();
    write(&mut text)?;
    f.pad(text.as_str())
}

//! The needles in folded form, and the one definition of what each of them matches.

#[cfg(feature = "unicode")]
use super::folding::Folding;
use super::{BuildError, Case};

#[derive(Clone)]
pub(super) struct Needles {
    /// All needles end to end, folded so that two are equal exactly if their bytes are.
    bytes: Box<[u8]>,
    /// Needle `i` runs from `bounds[i]` to `bounds[i + 1]`.
    bounds: Box<[usize]>,
    equality: Equality,
    min_match_len: usize,
    max_match_len: usize,
}

#[derive(Clone)]
enum Equality {
    Exact,
    Ascii,
    #[cfg(feature = "unicode")]
    Unicode(Folding),
}

impl Needles {
    pub(super) fn new(
        needles: impl IntoIterator<Item: AsRef<[u8]>>,
        case: Case,
    ) -> Result<Self, BuildError> {
        let (mut bytes, mut bounds) = (Vec::new(), vec![0]);
        #[cfg(feature = "unicode")]
        let mut folding = Folding::default();
        for (index, needle) in needles.into_iter().enumerate() {
            let needle = needle.as_ref();
            if needle.is_empty() {
                return Err(BuildError::EmptyNeedle { needle: index });
            }
            match case {
                Case::Sensitive => bytes.extend_from_slice(needle),
                Case::AsciiInsensitive => bytes.extend(needle.iter().map(u8::to_ascii_lowercase)),
                #[cfg(feature = "unicode")]
                Case::UnicodeInsensitive => folding.add_needle(needle, &mut bytes),
            }
            bounds.push(bytes.len());
        }
        let equality = match case {
            Case::Sensitive => Equality::Exact,
            Case::AsciiInsensitive => Equality::Ascii,
            #[cfg(feature = "unicode")]
            Case::UnicodeInsensitive => Equality::Unicode(folding),
        };
        let needles = Self {
            bytes: bytes.into(),
            bounds: bounds.into(),
            equality,
            min_match_len: 0,
            max_match_len: 0,
        };
        // With no needles, no text is long enough.
        let (min_match_len, max_match_len) =
            (needles.iter().map(|needle| needles.match_lens(needle)))
                .fold((usize::MAX, 0), |(min, max), (least, most)| (min.min(least), max.max(most)));
        Ok(Self { min_match_len, max_match_len, ..needles })
    }

    pub(super) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> &[u8] {
        &self.bytes[self.bounds[index]..self.bounds[index + 1]]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len()).map(|index| self.get(index))
    }

    pub(super) fn all_bytes(&self) -> &[u8] {
        &self.bytes
    }

    #[inline]
    pub(super) fn min_match_len(&self) -> usize {
        self.min_match_len
    }

    pub(super) fn max_match_len(&self) -> usize {
        self.max_match_len
    }

    pub(super) fn case(&self) -> Case {
        match self.equality {
            Equality::Exact => Case::Sensitive,
            Equality::Ascii => Case::AsciiInsensitive,
            #[cfg(feature = "unicode")]
            Equality::Unicode(_) => Case::UnicodeInsensitive,
        }
    }

    #[cfg(feature = "unicode")]
    pub(super) fn folding(&self) -> Option<&Folding> {
        if let Equality::Unicode(folding) = &self.equality { Some(folding) } else { None }
    }

    /// The fewest and the most bytes that a match of `needle` can span.
    fn match_lens(&self, needle: &[u8]) -> (usize, usize) {
        #[cfg(feature = "unicode")]
        if let Some(folding) = self.folding() {
            return folding.match_lens(needle);
        }
        (needle.len(), needle.len())
    }

    /// The bytes that a match of needle `index` can have at each of its first `len` offsets.
    pub(super) fn possible_bytes(&self, index: usize, len: usize) -> Vec<Vec<u8>> {
        let bytes = self.get(index).iter().take(len);
        match &self.equality {
            Equality::Exact => bytes.map(|&byte| vec![byte]).collect(),
            Equality::Ascii => bytes.map(|&byte| vec![byte, byte.to_ascii_uppercase()]).collect(),
            #[cfg(feature = "unicode")]
            Equality::Unicode(folding) => folding.possible_bytes(self.get(index), len),
        }
    }

    /// Where the match of needle `index` that starts at `start` ends, if there is one.
    pub(super) fn match_end(&self, index: usize, text: &[u8], start: usize) -> Option<usize> {
        let needle = self.get(index);
        let end = start + needle.len();
        let is_match = match &self.equality {
            Equality::Exact => text.get(start..end)? == needle,
            Equality::Ascii => text.get(start..end)?.eq_ignore_ascii_case(needle),
            #[cfg(feature = "unicode")]
            Equality::Unicode(folding) => return folding.match_end(needle, text, start),
        };
        is_match.then_some(end)
    }
}

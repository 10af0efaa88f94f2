//! Finds the longest needle at either end of a text, by narrowing a sorted list byte by byte.

use super::{Case, Match, Needles};

/// The needles' indices, sorted as read from the front and from the back. Equal ones keep their order.
#[derive(Clone)]
pub(super) struct Affixes {
    forwards: Box<[usize]>,
    backwards: Box<[usize]>,
}

impl Affixes {
    pub(super) fn new(needles: &Needles) -> Self {
        let mut forwards = Box::<[usize]>::from_iter(0..needles.len());
        let mut backwards = forwards.clone();
        forwards.sort_by_key(|&index| needles.get(index));
        backwards.sort_by(|&a, &b| needles.get(a).iter().rev().cmp(needles.get(b).iter().rev()));
        Self { forwards, backwards }
    }

    /// The first listed of each group of equal needles.
    pub(super) fn distinct(&self, needles: &Needles) -> Box<[usize]> {
        self.forwards
            .chunk_by(|&a, &b| needles.get(a) == needles.get(b))
            .map(|equal| equal[0])
            .collect()
    }

    pub(super) fn longest_prefix(&self, needles: &Needles, text: &[u8]) -> Option<Match> {
        let byte_at = |index, depth: usize| needles.get(index).get(depth).copied();
        let found = |(needle, len)| Match::new(0..len, needle);
        #[cfg(feature = "unicode")]
        if let Some(folding) = needles.folding() {
            return longest(&self.forwards, byte_at, folding.forwards(text)).map(found);
        }
        longest(&self.forwards, byte_at, single_bytes(needles, text.iter())).map(found)
    }

    pub(super) fn longest_suffix(&self, needles: &Needles, text: &[u8]) -> Option<Match> {
        let byte_at = |index, depth| needles.get(index).iter().nth_back(depth).copied();
        let found = |(needle, len)| Match::new(text.len() - len..text.len(), needle);
        #[cfg(feature = "unicode")]
        if let Some(folding) = needles.folding() {
            let units =
                folding.backwards(text).map(|(folded, len)| (folded.into_iter().rev(), len));
            return longest(&self.backwards, byte_at, units).map(found);
        }
        longest(&self.backwards, byte_at, single_bytes(needles, text.iter().rev())).map(found)
    }
}

fn single_bytes<'t>(
    needles: &Needles,
    text: impl Iterator<Item = &'t u8>,
) -> impl Iterator<Item = ([u8; 1], usize)> {
    let ignores_case = needles.case() == Case::AsciiInsensitive;
    text.map(move |&byte| ([if ignores_case { byte.to_ascii_lowercase() } else { byte }], 1))
}

/// The longest of the `sorted` needles that the text's first `units` spell, and their length.
///
/// Each unit is its folded bytes, and its length in the text.
fn longest(
    mut sorted: &[usize],
    byte_at: impl Fn(usize, usize) -> Option<u8>,
    units: impl Iterator<Item = (impl IntoIterator<Item = u8>, usize)>,
) -> Option<(usize, usize)> {
    let (mut best, mut depth, mut text_len) = (None, 0, 0);
    for (folded, len) in units {
        for byte in folded {
            sorted = &sorted[sorted.partition_point(|&index| byte_at(index, depth) < Some(byte))..];
            sorted =
                &sorted[..sorted.partition_point(|&index| byte_at(index, depth) == Some(byte))];
            depth += 1;
        }
        text_len += len;
        // A needle that ends here sorts before those that go on.
        let Some(&first) = sorted.first() else { break };
        if byte_at(first, depth).is_none() {
            best = Some((first, text_len));
        }
    }
    best
}

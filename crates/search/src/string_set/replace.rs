//! Replacing each needle with its own text, or with what a closure writes.

use super::{Edges, FindIter, Match, StringSet};

impl StringSet {
    /// `text` with each match replaced by the entry of `replacements` at its needle's position.
    ///
    /// A needle that is not valid UTF-8 can match part of a character. Such a match is passed over,
    /// as if it were not there.
    ///
    /// ```
    /// let markup = search::StringSet::new(["<", ">", "&"])?;
    /// assert_eq!(markup.replace_all("a<b", &["&lt;", "&gt;", "&amp;"]), "a&lt;b");
    /// # Ok::<(), search::BuildError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// Unless there is one replacement for each needle.
    #[must_use]
    #[track_caller]
    pub fn replace_all(&self, text: &str, replacements: &[impl AsRef<str>]) -> String {
        self.check_count(replacements.len());
        self.replace_all_with(text, |found, replaced| {
            replaced.push_str(replacements[found.needle()].as_ref());
        })
    }

    /// Like [`replace_all`](Self::replace_all), but `replace` is given each match and the result so far,
    /// and appends what stands in the match's place.
    ///
    /// ```
    /// let text = "a cat, a horse";
    /// let loud = search::StringSet::new(["cat", "horse"])?.replace_all_with(text, |found, out| {
    ///     out.push_str(&text[found.range()].to_uppercase());
    /// });
    /// assert_eq!(loud, "a CAT, a HORSE");
    /// # Ok::<(), search::BuildError>(())
    /// ```
    #[must_use]
    pub fn replace_all_with(
        &self,
        text: &str,
        mut replace: impl FnMut(Match, &mut String),
    ) -> String {
        let (mut replaced, mut copied) = (String::with_capacity(text.len()), 0);
        for found in FindIter::new(self, text.as_bytes(), self.edges.max(Edges::Characters)) {
            replaced.push_str(&text[copied..found.start()]);
            replace(found, &mut replaced);
            copied = found.end();
        }
        replaced + &text[copied..]
    }

    /// [`replace_all`](Self::replace_all) for bytes, where every match counts.
    ///
    /// # Panics
    ///
    /// Unless there is one replacement for each needle.
    #[must_use]
    #[track_caller]
    pub fn replace_all_bytes(&self, text: &[u8], replacements: &[impl AsRef<[u8]>]) -> Vec<u8> {
        self.check_count(replacements.len());
        let (mut replaced, mut copied) = (Vec::with_capacity(text.len()), 0);
        for found in self.find_iter(text) {
            replaced.extend_from_slice(&text[copied..found.start()]);
            replaced.extend_from_slice(replacements[found.needle()].as_ref());
            copied = found.end();
        }
        replaced.extend_from_slice(&text[copied..]);
        replaced
    }

    #[track_caller]
    pub(super) fn check_count(&self, replacements: usize) {
        let needles = self.len();
        assert!(
            replacements == needles,
            "the set has {needles} needles, but {replacements} replacements were given"
        );
    }
}

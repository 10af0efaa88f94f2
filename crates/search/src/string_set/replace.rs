//! Replacing each needle with its own text.

use super::{Match, StringSet};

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
        let (mut replaced, mut copied) = (String::with_capacity(text.len()), 0);
        while let Some(found) = self.find_whole_characters(text, copied) {
            replaced.push_str(&text[copied..found.start()]);
            replaced.push_str(replacements[found.needle()].as_ref());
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
    fn check_count(&self, replacements: usize) {
        let needles = self.len();
        assert!(
            replacements == needles,
            "the set has {needles} needles, but {replacements} replacements were given"
        );
    }

    fn find_whole_characters(&self, text: &str, mut from: usize) -> Option<Match> {
        loop {
            let found = self.find_at(text, from)?;
            let start = found.start();
            if text.is_char_boundary(start) {
                // A match that ends inside a character may be hiding a shorter one that does not.
                let shorter = |longer: &Match| {
                    let prefix = self.find_prefix(&text.as_bytes()[start..longer.end() - 1])?;
                    Some(Match::new(start..start + prefix.end(), prefix.needle()))
                };
                let mut matches = std::iter::successors(Some(found), |longer| {
                    if text.is_char_boundary(longer.end()) { None } else { shorter(longer) }
                });
                if let Some(whole) = matches.find(|found| text.is_char_boundary(found.end())) {
                    return Some(whole);
                }
            }
            from = start + 1;
        }
    }
}

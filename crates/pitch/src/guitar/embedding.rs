//! A voicing as a point in space.

use super::Voicing;

impl Voicing {
    /// The length of an [`embedding`](Self::embedding).
    pub const EMBEDDING_LEN: usize = 40;

    /// Returns a vector for finding similar voicings. The dot product of two voicings' vectors is
    /// their similarity, from 0 to 1.
    ///
    /// The vector has the four parts in the table. Each part is scaled so that the sum of its
    /// squares equals its weight. A dot product is therefore the weighted sum of the cosine
    /// similarities of the four parts. If every string is muted, the vector is all zeros. The
    /// layout and the weights will not change, so you can store the vectors.
    ///
    /// | Indices | Weight | Values before scaling |
    /// | --- | --- | --- |
    /// | 0–11 | 0.55 | 1 for each pitch class that is played |
    /// | 12–23 | 0.15 | 1 for the pitch class of the lowest note |
    /// | 24–31 | 0.20 | A histogram of the notes, with bins at MIDI numbers 36, 43, … 85 |
    /// | 32–39 | 0.10 | A histogram of the frets, with bins at frets 0, 3, … 21 |
    ///
    /// Each string that is not muted adds 1 to each histogram. That 1 is split between the two
    /// nearest bins, and the nearer bin gets more. A value beyond the first or last bin goes wholly
    /// to that bin.
    ///
    /// ```
    /// let embed = |fingering: &str| fingering.parse().map(pitch::Voicing::embedding);
    /// let similarity = |a: [f32; 40], b: [f32; 40]| -> f32 {
    ///     a.iter().zip(b).map(|(a, b)| a * b).sum()
    /// };
    ///
    /// let (open_c, barred_c, open_d) = (embed("x32010")?, embed("x35553")?, embed("xx0232")?);
    /// assert!(similarity(open_c, barred_c) > similarity(open_c, open_d));
    /// # Ok::<_, pitch::ParseError>(())
    /// ```
    #[must_use]
    pub fn embedding(self) -> [f32; Self::EMBEDDING_LEN] {
        let mut vector = [0.0; Self::EMBEDDING_LEN];
        let (classes, rest) = vector.split_at_mut(12);
        let (bass, rest) = rest.split_at_mut(12);
        let (register, neck) = rest.split_at_mut(8);

        self.pitch_classes().iter().for_each(|class| classes[usize::from(class.value())] = 1.0);
        self.bass().iter().for_each(|pitch| bass[usize::from(pitch.pitch_class().value())] = 1.0);
        self.notes().for_each(|pitch| share(register, (f32::from(pitch.midi()) - 36.0) / 7.0));
        self.frets().iter().flatten().for_each(|&fret| share(neck, f32::from(fret) / 3.0));

        for (part, share) in [(classes, 0.55), (bass, 0.15), (register, 0.2), (neck, 0.1)] {
            let squares: f32 = part.iter().map(|value| value * value).sum();
            if squares > 0.0 {
                let scale = square_root(share / squares);
                part.iter_mut().for_each(|value| *value *= scale);
            }
        }
        vector
    }
}

/// Shares 1 between the marks on either side of `position`, or gives it to the last one that way.
fn share(marks: &mut [f32], position: f32) {
    let position = position.clamp(0.0, (marks.len() - 1) as f32);
    for (mark, value) in marks.iter_mut().enumerate() {
        *value += (1.0 - (position - mark as f32).abs()).max(0.0);
    }
}

/// By Newton's method, since `core` has none. These steps suffice from 0.0001 to 1.
fn square_root(value: f32) -> f32 {
    (0..12).fold(1.0, |root, _| (root + value / root) / 2.0)
}

//! Moves chords, and chooses how they are then spelled.

use super::{Chord, Degrees, Quality};
use crate::{Interval, Note, PitchClass};

impl Chord {
    /// Every note raised by `interval`, and spelled strictly. Use `-interval` to go down.
    #[must_use]
    pub const fn transposed(self, interval: Interval) -> Self {
        self.on(self.root.transposed(interval), self.bass.transposed(interval))
    }

    /// The chord that stands in the key with the tonic `to` as this one does in `from`.
    ///
    /// It is strict: a chord that was spelled against its key stays so, and double sharps and flats
    /// can arise. [`Key::transpose`](crate::Key::transpose) avoids both.
    ///
    /// ```
    /// # use pitch::{Chord, Note};
    /// let dominant: Chord = "G7/B".parse()?;
    /// assert_eq!(dominant.transposed_to_key(Note::C, "Gb".parse()?).to_string(), "Db7/F");
    /// assert_eq!(dominant.transposed_to_key(Note::C, "F#".parse()?).to_string(), "C#7/E#");
    /// # Ok::<_, pitch::ParseError>(())
    /// ```
    #[must_use]
    pub fn transposed_to_key(self, from: Note, to: Note) -> Self {
        self.transposed(to - from)
    }

    /// The chord some `semitones` higher, or lower if negative, as it is usually written.
    ///
    /// Black keys are `Db`, `Eb`, `F#`, `Ab` and `Bb` as roots, except `C#` and `G#` under a minor
    /// third. The bass follows the root's sharps or flats. Whole octaves change nothing.
    ///
    /// Each chord is spelled by itself, so those of a song come out with sharps and flats mixed. Move
    /// a song with [`Key::transpose`](crate::Key::transpose).
    ///
    /// ```
    /// let up_six = |symbol: &str| symbol.parse().map(|c: pitch::Chord| c.transposed_by(6).to_string());
    /// assert_eq!([up_six("E")?, up_six("A")?, up_six("B7/A")?], ["Bb", "Eb", "F7/Eb"]);
    /// # Ok::<_, pitch::ParseError>(())
    /// ```
    #[must_use]
    pub fn transposed_by(self, semitones: i32) -> Self {
        let step = PitchClass::wrapping(semitones);
        if step.value() == 0 {
            return self;
        }
        let root = usual_root(self.root.pitch_class() + step, self.degrees);
        Self { root, bass: plain_bass(root, self.bass - self.root), ..self }
    }
}

pub(super) fn usual_root(class: PitchClass, degrees: Degrees) -> Note {
    // On the line of fifths, the usual twelve start at Eb for minor chords and at Db for others.
    let is_minor = matches!(Quality::of(degrees), Quality::Minor | Quality::Diminished);
    Note::spelled_from(class, if is_minor { -3 } else { -5 })
}

/// The note an `interval` above `root`: a natural if it can be, and never against the root's sign.
pub(super) fn plain_bass(root: Note, interval: Interval) -> Note {
    let strict = root + interval;
    let leaning = if root.accidentals() == 0 { strict } else { root };
    let spell = if leaning.accidentals() < 0 { Note::with_flats } else { Note::with_sharps };
    spell(strict.pitch_class())
}

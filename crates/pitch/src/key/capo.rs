//! Where to put a guitar's capo.

use core::iter::FusedIterator;

use super::{Key, Mode};
use crate::Note;

/// Above this the frets are cramped, and the guitar sounds thin.
const HIGHEST_FRET: u8 = 7;

/// A way to play in a key with open chords.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Capo {
    /// The fret of the capo, or 0 for none.
    pub fret: u8,
    /// The key whose chord shapes are then fingered.
    pub shapes: Key,
}

impl Key {
    /// The ways to play in this key with the open shapes of C, A, G, E or D major, or of A, E or D minor,
    /// on a guitar in standard tuning. They go from no capo up to the seventh fret, and there is always one.
    ///
    /// ```
    /// let key: pitch::Key = "Eb".parse()?;
    /// let capos = key.capos().map(|capo| format!("{} at {}", capo.shapes, capo.fret));
    /// assert!(capos.eq(["D at 1", "C at 3", "A at 6"]));
    /// # Ok::<_, pitch::ParseError>(())
    /// ```
    pub fn capos(self) -> impl DoubleEndedIterator<Item = Capo> + FusedIterator + Clone {
        let open_tonics: &[Note] = match self.mode {
            Mode::Major => &[Note::C, Note::A, Note::G, Note::E, Note::D],
            Mode::Minor => &[Note::A, Note::E, Note::D],
        };
        (0..=HIGHEST_FRET)
            .map(move |fret| Capo {
                fret,
                shapes: Self::simplest(self.tonic_moved_by(-i32::from(fret)), self.mode),
            })
            .filter(|capo| open_tonics.contains(&capo.shapes.tonic))
    }
}

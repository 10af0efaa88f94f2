//! [`Chord`], and what is done with its degrees.

mod degree;
mod draft;
#[cfg(feature = "alloc")]
mod identify;
mod notation;
mod parse;
mod print;
mod quality;
mod symbol;
mod token;
mod transpose;

use core::iter::FusedIterator;

pub use degree::Degree;
pub(crate) use degree::Degrees;
#[cfg(feature = "alloc")]
pub use identify::identify;
pub use notation::Notation;
pub(crate) use parse::read_degrees;
pub use quality::Quality;
pub use symbol::Symbol;
pub(crate) use symbol::Written;

use crate::{Note, PitchClassSet};

/// A root and a bass have at most this many sharps or flats.
pub(crate) const MAX_ACCIDENTALS: i8 = 2;

/// A spelled root, the degrees above it, and a bass: what a lead-sheet symbol says.
///
/// Chords are equal when those three are, however they were written. So `C-7` is `Cm7`, but `C#m` is
/// not `Dbm`. A chord prints as one ASCII symbol that reads back equal. The crate's front page gives
/// the [grammar and its conventions](crate#chord-symbols).
///
/// ```
/// use pitch::{Chord, Degree, Note, Quality};
///
/// let chord: Chord = "E7+5".parse()?;
/// assert_eq!(chord, Chord::new(Note::E, Quality::Augmented, [Degree::MinorSeventh]));
/// assert_eq!(chord.to_string(), "E7#5");
/// assert!(chord.notes().map(|note| note.to_string()).eq(["E", "G#", "B#", "D"]));
/// # Ok::<_, pitch::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Chord {
    root: Note,
    bass: Note,
    /// It always holds the root.
    degrees: Degrees,
}

impl Chord {
    /// A triad and further `degrees`. One with the number of a triad's note, such as ♯5, replaces it.
    ///
    /// Here and wherever a chord is made, a root or bass beyond a double sharp or flat is respelled.
    #[must_use]
    pub fn new(root: Note, quality: Quality, degrees: impl IntoIterator<Item = Degree>) -> Self {
        let given = Degrees::from_iter(degrees);
        let kept = quality.degrees().iter().filter(|degree| !given.has_number(degree.number()));
        Self::from_degrees(root, kept.chain(given.iter()))
    }

    /// The chord of exactly the root and these `degrees`.
    #[must_use]
    pub fn from_degrees(root: Note, degrees: impl IntoIterator<Item = Degree>) -> Self {
        let root = root.with_at_most(MAX_ACCIDENTALS);
        Self { root, bass: root, degrees: Degrees::from_iter(degrees).with(Degree::Root) }
    }

    /// This chord with `degree` too. Unlike in [`new`](Self::new), it replaces none.
    #[must_use]
    pub const fn with(self, degree: Degree) -> Self {
        Self { degrees: self.degrees.with(degree), ..self }
    }

    /// This chord less `degree`. The root always stays.
    #[must_use]
    pub const fn without(self, degree: Degree) -> Self {
        Self { degrees: self.degrees.without(degree).with(Degree::Root), ..self }
    }

    /// This chord over another `bass`, which need not be one of its degrees.
    #[must_use]
    pub const fn over(self, bass: Note) -> Self {
        Self { bass: bass.with_at_most(MAX_ACCIDENTALS), ..self }
    }

    /// The same degrees on another root and bass.
    pub(crate) const fn on(self, root: Note, bass: Note) -> Self {
        Self { root: root.with_at_most(MAX_ACCIDENTALS), ..self }.over(bass)
    }

    /// The root.
    #[inline]
    #[must_use]
    pub const fn root(self) -> Note {
        self.root
    }

    /// The note after the slash, or the root if there is none.
    #[inline]
    #[must_use]
    pub const fn bass(self) -> Note {
        self.bass
    }

    /// The kind of triad that the chord is built on.
    #[must_use]
    pub const fn quality(self) -> Quality {
        Quality::of(self.degrees)
    }

    /// Whether `degree` is one of the chord's. The bass does not count.
    #[must_use]
    pub const fn has(self, degree: Degree) -> bool {
        self.degrees.has(degree)
    }

    /// All degrees in order, from the root up.
    pub fn degrees(self) -> impl DoubleEndedIterator<Item = Degree> + FusedIterator + Clone {
        self.degrees.iter()
    }

    /// The note of each of the [`degrees`](Self::degrees). A bass that is none of them comes first.
    pub fn notes(self) -> impl DoubleEndedIterator<Item = Note> + FusedIterator + Clone {
        let is_foreign = !self.over(self.root).pitch_classes().contains(self.bass.pitch_class());
        let upper = self.degrees().map(move |degree| self.root + degree.interval());
        is_foreign.then_some(self.bass).into_iter().chain(upper)
    }

    /// The classes of all notes, the bass included.
    #[inline]
    #[must_use]
    pub const fn pitch_classes(self) -> PitchClassSet {
        self.degrees.above_c().transposed(self.root.pitch_class()).with(self.bass.pitch_class())
    }
}

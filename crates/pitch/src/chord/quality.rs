//! The triad at the heart of a chord.

use super::Degree::{
    Eleventh, Fifth, FlatFifth, Fourth, MajorThird, MinorThird, Root, Second, SharpFifth,
};
use super::Degrees;

/// The basic type of a chord, such as major or minor.
///
/// Most chords are built on a *triad* of three [degrees](crate::Degree): the root, a third and a
/// fifth. The quality describes that triad, or what replaces its third.
///
/// Notes added to the triad, such as a seventh, do not change the quality. So `C7` is `Major`,
/// `Cm7b5` is `Diminished` and `C7#5` is `Augmented`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quality {
    /// The degrees 1, 3 and 5, as in `C`.
    Major,
    /// The degrees 1, ♭3 and 5, as in `Cm`.
    Minor,
    /// The degrees 1, ♭3 and ♭5, as in `Cdim`.
    Diminished,
    /// The degrees 1, 3 and ♯5, as in `Caug`.
    Augmented,
    /// The degrees 1, 2 and 5, as in `Csus2`.
    Suspended2,
    /// The degrees 1, 4 and 5, as in `Csus4`. A chord that has an 11 but no third or 2, such as
    /// `C11`, also has this quality.
    Suspended4,
    /// The degrees 1 and 5, as in `C5`. There is no third, and nothing in its place.
    Power,
}

impl Quality {
    pub(super) const fn degrees(self) -> Degrees {
        Degrees::of(match self {
            Self::Major => &[Root, MajorThird, Fifth],
            Self::Minor => &[Root, MinorThird, Fifth],
            Self::Diminished => &[Root, MinorThird, FlatFifth],
            Self::Augmented => &[Root, MajorThird, SharpFifth],
            Self::Suspended2 => &[Root, Second, Fifth],
            Self::Suspended4 => &[Root, Fourth, Fifth],
            Self::Power => &[Root, Fifth],
        })
    }

    pub(super) const fn of(degrees: Degrees) -> Self {
        let fifth_is_altered = !degrees.has(Fifth);
        if degrees.has(MajorThird) {
            let is_augmented =
                fifth_is_altered && degrees.has(SharpFifth) && !degrees.has(FlatFifth);
            if is_augmented { Self::Augmented } else { Self::Major }
        } else if degrees.has(MinorThird) {
            if fifth_is_altered && degrees.has(FlatFifth) { Self::Diminished } else { Self::Minor }
        } else if degrees.has(Fourth) || degrees.has(Eleventh) && !degrees.has(Second) {
            Self::Suspended4
        } else if degrees.has(Second) {
            Self::Suspended2
        } else {
            Self::Power
        }
    }
}

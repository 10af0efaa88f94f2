//! The triad at the heart of a chord.

use super::Degree::{
    Eleventh, Fifth, FlatFifth, Fourth, MajorThird, MinorThird, Root, Second, SharpFifth,
};
use super::Degrees;

/// What a chord's third and fifth make of it, before any seventh or extension.
///
/// So `C7` is `Major`, `Cm7b5` is `Diminished` and `C7#5` is `Augmented`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quality {
    /// 1 3 5
    Major,
    /// 1 ♭3 5
    Minor,
    /// 1 ♭3 ♭5
    Diminished,
    /// 1 3 ♯5
    Augmented,
    /// 1 2 5
    Suspended2,
    /// 1 4 5. A chord with an 11 and no third is one too.
    Suspended4,
    /// 1 5: no third, and nothing in its place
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

//! One way to finger an instrument.

use core::iter::FusedIterator;

use super::{FretboardError, Tuning};
use crate::{Pitch, PitchClassSet};

/// The fret at which each string is stopped, in some [`Tuning`].
///
/// ```
/// use pitch::{Tuning, Voicing};
///
/// let open_c: Voicing = "x32010".parse()?;
/// assert_eq!(open_c.pitch_classes().to_string(), "{0,4,7}");
/// assert_eq!((open_c.bass(), open_c.span()), (Some("C3".parse()?), 2));
/// assert_eq!(Voicing::parse_in("0003", Tuning::UKULELE)?.pitch_classes(), open_c.pitch_classes());
/// # Ok::<_, pitch::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Voicing {
    /// `None` beyond the last string.
    pub(super) frets: [Option<u8>; Tuning::MAX_STRINGS],
    pub(super) tuning: Tuning,
}

impl Voicing {
    /// The highest fret that a string can be stopped at.
    pub const MAX_FRET: u8 = 30;

    /// The voicing with these `frets`, low string first. `None` is muted and `Some(0)` is open.
    ///
    /// # Errors
    ///
    /// If there is not one for each string, or one is too high.
    pub fn new(frets: &[Option<u8>], tuning: Tuning) -> Result<Self, FretboardError> {
        if frets.len() != tuning.string_count() {
            return Err(FretboardError::FretCount {
                frets: frets.len(),
                strings: tuning.string_count(),
            });
        }
        if let Some(string) = frets.iter().position(|&fret| fret > Some(Self::MAX_FRET)) {
            return Err(FretboardError::FretTooHigh { string });
        }
        let mut voicing = Self::muted(tuning);
        voicing.frets[..frets.len()].copy_from_slice(frets);
        Ok(voicing)
    }

    /// Each string's fret, as [`new`](Self::new) takes them.
    #[must_use]
    pub fn frets(&self) -> &[Option<u8>] {
        &self.frets[..self.tuning.string_count()]
    }

    /// The tuning.
    #[must_use]
    pub const fn tuning(self) -> Tuning {
        self.tuning
    }

    /// The pitch of each string that sounds, in string order and [usual](crate::Note::usual) spelling.
    pub fn notes(self) -> impl DoubleEndedIterator<Item = Pitch> + FusedIterator + Clone {
        let sound = move |string: usize| Some(self.tuning.pitch_at(string, self.frets[string]?));
        (0..self.tuning.string_count()).filter_map(sound)
    }

    /// The lowest of the [`notes`](Self::notes), which need not be the first. `None` if all are muted.
    #[must_use]
    pub fn bass(self) -> Option<Pitch> {
        self.notes().min_by_key(|pitch| pitch.midi())
    }

    /// The classes of the [`notes`](Self::notes).
    #[must_use]
    pub fn pitch_classes(self) -> PitchClassSet {
        self.notes().map(Pitch::pitch_class).collect()
    }

    /// The highest stopped fret less the lowest. Open strings do not count, so it is 0 for them alone.
    #[must_use]
    pub fn span(self) -> u8 {
        self.stopped().max().unwrap_or(0) - self.stopped().min().unwrap_or(0)
    }

    pub(super) const fn muted(tuning: Tuning) -> Self {
        Self { frets: [None; _], tuning }
    }

    /// The frets of the strings that need a finger.
    pub(super) fn stopped(&self) -> impl Iterator<Item = u8> {
        self.frets().iter().flatten().copied().filter(|&fret| fret > 0)
    }
}

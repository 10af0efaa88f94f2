//! One way to finger an instrument.

use core::iter::FusedIterator;

use super::{FretboardError, Tuning};
use crate::{Pitch, PitchClassSet};

/// One way to play a chord on a fretted instrument: a [`Tuning`], and a fret for each string.
///
/// Pressing a string at fret `n` raises it by `n` semitones. A string may instead be *open* (played
/// without being pressed, written `0`) or *muted* (not played, written `x`). The frets written as
/// text, such as `x32010`, are called a *fingering*.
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
    /// The highest fret that a voicing can use.
    pub const MAX_FRET: u8 = 30;

    /// Creates a voicing from the fret of each string, in the order of the tuning's strings. `None`
    /// is a muted string, and `Some(0)` is an open one.
    ///
    /// # Errors
    ///
    /// Returns an error if `frets` does not have exactly one entry for each string, or if a fret is
    /// above [`MAX_FRET`](Self::MAX_FRET).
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

    /// Returns the fret of each string. `None` is a muted string, and `Some(0)` is an open one.
    #[must_use]
    pub fn frets(&self) -> &[Option<u8>] {
        &self.frets[..self.tuning.string_count()]
    }

    /// Returns the tuning.
    #[must_use]
    pub const fn tuning(self) -> Tuning {
        self.tuning
    }

    /// Returns an iterator over the pitches of the strings that are not muted, in string order.
    /// Each has its [usual](crate::Note::usual) spelling.
    pub fn notes(self) -> impl DoubleEndedIterator<Item = Pitch> + FusedIterator + Clone {
        let sound = move |string: usize| Some(self.tuning.pitch_at(string, self.frets[string]?));
        (0..self.tuning.string_count()).filter_map(sound)
    }

    /// Returns the lowest of the [`notes`](Self::notes), which need not be the first of them.
    /// Returns `None` if every string is muted.
    #[must_use]
    pub fn bass(self) -> Option<Pitch> {
        self.notes().min_by_key(|pitch| pitch.midi())
    }

    /// Returns the pitch classes of the [`notes`](Self::notes).
    #[must_use]
    pub fn pitch_classes(self) -> PitchClassSet {
        self.notes().map(Pitch::pitch_class).collect()
    }

    /// Returns the highest pressed fret minus the lowest. Open and muted strings are ignored, and
    /// the result is 0 if no string is pressed.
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

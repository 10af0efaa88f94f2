//! What a hand can hold.

use super::Voicing;

pub(super) const FINGERS: usize = 4;

/// Four frets lie under four fingers.
pub(super) const MAX_SPAN: u8 = 3;

impl Voicing {
    /// Whether a hand can hold it: within four frets, with four fingers and no thumb, and with at most
    /// one muted string between those that sound.
    ///
    /// A finger may lie across several strings at one fret if no higher string needs a lower fret.
    /// The rule suits a guitar, and may be refined.
    #[must_use]
    pub fn is_playable(self) -> bool {
        self.span() <= MAX_SPAN
            && self.fewest_fingers() <= FINGERS
            && self.muted_strings().inner <= 1
    }

    /// The fingers needed if each lies across as many strings as it can.
    fn fewest_fingers(self) -> usize {
        let frets = self.frets();
        let needs_own_finger = |string: usize, fret: u8| {
            let higher = || frets[string + 1..].iter().flatten();
            higher().any(|&other| other < fret) || !higher().any(|&other| other == fret)
        };
        let stopped = frets.iter().enumerate().filter_map(|(string, &fret)| Some((string, fret?)));
        stopped.filter(|&(string, fret)| fret > 0 && needs_own_finger(string, fret)).count()
    }

    pub(super) fn muted_strings(self) -> Muted {
        let frets = self.frets();
        let low = frets.iter().take_while(|fret| fret.is_none()).count();
        let high = frets[low..].iter().rev().take_while(|fret| fret.is_none()).count();
        let inner = frets[low..frets.len() - high].iter().filter(|fret| fret.is_none()).count();
        Muted { low, inner, high }
    }
}

/// The muted strings before, among and after those that sound.
pub(super) struct Muted {
    pub(super) low: usize,
    pub(super) inner: usize,
    pub(super) high: usize,
}

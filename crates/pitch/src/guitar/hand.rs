//! What a hand can hold.

use super::Voicing;

pub(super) const FINGERS: usize = 4;

/// Four frets lie under four fingers.
pub(super) const MAX_SPAN: u8 = 3;

impl Voicing {
    /// Returns `true` if one hand can play this voicing.
    ///
    /// The pressed strings must lie within four neighbouring frets, and need at most four fingers
    /// and no thumb. At most one muted string may lie between strings that are played.
    ///
    /// One finger may press several strings at the same fret, which is called a *barre*, as long as
    /// no later string is open or pressed at a lower fret. These rules are meant for a guitar, and
    /// may change.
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

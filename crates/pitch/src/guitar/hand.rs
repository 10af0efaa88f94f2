//! What a hand can hold, and with how much effort.

use super::Voicing;

const FINGERS: usize = 4;

/// Four frets lie under four fingers.
const MAX_SPAN: u8 = 3;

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

    /// A rough measure, for ranking: lower is easier. The weights may be refined.
    ///
    /// It grows with the fingers used, their stretch, a barre, the distance up the neck, open strings
    /// under the hand, and strings that must be kept silent.
    #[must_use]
    pub fn difficulty(self) -> u32 {
        let (stopped, highest) = (self.stopped().count(), self.stopped().max().unwrap_or(0));
        let has_open_string = self.frets().contains(&Some(0));
        let barre = match (stopped > FINGERS, has_open_string) {
            (false, _) => 0,
            (true, false) => 1,
            (true, true) => 6,
        };
        // Away from the nut, the hand easily damps a string that it has to reach over.
        let reach = if has_open_string { 4 * highest.saturating_sub(3) } else { 0 };
        let place = usize::from(2 * self.span() + 2 * highest + reach);
        let Muted { low, inner, high } = self.muted_strings();
        let silence = 3 * low + 15 * inner + 8 * high;
        (2 * stopped.min(FINGERS) + barre + place + silence) as u32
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

    fn muted_strings(self) -> Muted {
        let frets = self.frets();
        let low = frets.iter().take_while(|fret| fret.is_none()).count();
        let high = frets[low..].iter().rev().take_while(|fret| fret.is_none()).count();
        let inner = frets[low..frets.len() - high].iter().filter(|fret| fret.is_none()).count();
        Muted { low, inner, high }
    }
}

/// The muted strings before, among and after those that sound.
struct Muted {
    low: usize,
    inner: usize,
    high: usize,
}

//! How hard a voicing is to play.
//!
//! These weights share a scale with those for the sound, and were fitted along with them so that
//! the shapes in a chord book rank early.

use super::Voicing;
use super::grip::Grip;
use super::hand::{FINGERS, MAX_SPAN, Muted};

/// Each string that is not left open needs a hand's attention.
const BUSY_STRING: usize = 9;
/// Each fret up the neck takes the hand further from the nut, where most chords are played.
const FRET: usize = 16;
/// Each fret beyond the first position, with open strings, which the moved hand easily damps.
const FRET_WITH_OPEN_STRINGS: usize = 24;
/// The little finger is the weakest.
const LITTLE_FINGER: usize = 23;
/// Each finger laid flat presses harder than a tip.
const BARRE: usize = 9;
/// Each finger that arches over the tip of the barre.
const PAST_BARRE: usize = 7;
/// The hand is spread over four frets or more.
const FULL_SPAN: usize = 17;
/// Each fret that neighbouring fingers must part to skip.
const SKIPPED_FRET: usize = 6;
/// Each string that the strum must start after.
const SKIPPED_STRING: usize = 15;
/// Some string in the strum's way must be damped.
const DAMPING: usize = 33;
/// Each such string in an open or barre shape, whose fingers are placed to let strings ring.
const DAMPED_AMONG_RINGING: usize = 36;
/// Each inner string that the finger on the bass cannot damp by leaning on it.
const DAMPED_OUT_OF_REACH: usize = 23;

/// The last fret of the first position.
const NEAR_NUT: usize = 3;

impl Voicing {
    /// Returns a rough score for how hard this voicing is to play, where lower is easier. Use it
    /// only to rank voicings, because its weights and scale may change.
    ///
    /// The fingers are placed as a player would place them. The score then grows with:
    ///
    /// - the number of strings that are pressed or must be kept silent;
    /// - each barre, in which one finger presses several strings;
    /// - use of the little finger, and the stretch between the fingers;
    /// - the distance up the neck, especially if the voicing also has open strings.
    #[must_use]
    pub fn difficulty(self) -> u32 {
        let grip = Grip::of(self);
        let open = self.frets().iter().filter(|&&fret| fret == Some(0)).count();
        let highest = usize::from(self.stopped().max().unwrap_or(0));
        let place = FRET * highest
            + FRET_WITH_OPEN_STRINGS * usize::from(open > 0) * highest.saturating_sub(NEAR_NUT);
        let fingers = BUSY_STRING * (self.frets().len() - open)
            + LITTLE_FINGER * usize::from(grip.fingers() == FINGERS)
            + BARRE * grip.barres()
            + PAST_BARRE * grip.stops_past_barre()
            + FULL_SPAN * usize::from(self.span() >= MAX_SPAN)
            + SKIPPED_FRET * grip.skipped_frets();
        (place + fingers + self.muting_effort(open > 0 || grip.has_index_barre())) as u32
    }

    fn muting_effort(self, is_ringing: bool) -> usize {
        let Muted { low, inner, high } = self.muted_strings();
        let bass_leans = inner > 0 && matches!(self.frets()[low..], [Some(1..), None, ..]);
        SKIPPED_STRING * low
            + DAMPING * usize::from(inner + high > 0)
            + DAMPED_AMONG_RINGING * usize::from(is_ringing) * (inner + high)
            + DAMPED_OUT_OF_REACH * (inner - usize::from(bass_leans))
    }
}

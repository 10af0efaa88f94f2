//! How far a voicing falls short of a full, clear sound, on the scale of its difficulty.

use super::{Tuning, Voicing};
use crate::{Chord, PitchClass, PitchClassSet};

/// The bass lies below this MIDI number, which is `C3`.
pub(super) const BASS_REGISTER: u8 = 48;

/// A chord sounds full on this many strings.
pub(super) const FULL_STRINGS: usize = 4;

/// Each string short of that.
const THIN: usize = 46;
/// Each of the chord's notes that is left out.
const MISSING_NOTE: usize = 6;
/// A bass that the symbol does not name makes the chord less settled.
const OTHER_BASS: usize = 27;
/// Each repeat of a third, a seventh or another note of colour, which then stands out.
const DOUBLED_COLOUR: usize = 19;
/// Each interval under a fourth in the bass register, where such notes blur.
const MUDDY_INTERVAL: usize = 24;
/// Each interval over a fifth between the upper notes, which then do not blend.
const HOLE: usize = 11;
/// A power chord is played as a root, its fifth and its octave, on neighbouring strings. This is for any other form.
const SPREAD_POWER_CHORD: usize = 200;
/// Each string beyond the second that a power chord starts on, since it wants the weight of a low one.
const LIGHT_POWER_CHORD: usize = 50;

const FOURTH: u8 = 5;
const FIFTH: u8 = 7;

/// What a chord should sound like.
pub(super) struct Sound {
    classes: PitchClassSet,
    /// All but the root, the fifth and the bass.
    colours: PitchClassSet,
    /// The class of the lowest note, if that matters.
    bass: Option<PitchClass>,
    has_slash: bool,
}

impl Sound {
    pub(super) fn of(chord: Chord, plays_bass: bool) -> Self {
        let (root, bass) = (PitchClass::from(chord.root()), PitchClass::from(chord.bass()));
        let classes = chord.pitch_classes();
        Self {
            classes,
            colours: classes - [root, root + PitchClass::from_midi(FIFTH), bass].into(),
            bass: plays_bass.then_some(bass),
            has_slash: bass != root,
        }
    }

    pub(super) fn flaws(&self, voicing: Voicing) -> usize {
        let (mut notes, mut count) = ([0; Tuning::MAX_STRINGS], 0);
        for pitch in voicing.notes() {
            notes[count] = pitch.midi();
            count += 1;
        }
        let notes = &mut notes[..count];
        notes.sort_unstable();
        let classes = || notes.iter().copied().map(PitchClass::from_midi);
        let steps = || notes.windows(2).map(|pair| (pair[0], pair[1] - pair[0]));

        let sounding: PitchClassSet = classes().collect();
        let colours = classes().filter(|&class| self.colours.contains(class)).count();
        let muddy = steps().filter(|&(lower, step)| lower < BASS_REGISTER && step < FOURTH).count();
        let is_power_chord = self.classes.len() == 2 && self.bass.is_some() && !self.has_slash;
        let is_close =
            steps().map(|(_, step)| step).eq([FIFTH, FOURTH]) && voicing.muted_strings().inner == 0;
        THIN * FULL_STRINGS.saturating_sub(count)
            + SPREAD_POWER_CHORD * usize::from(is_power_chord && !is_close)
            + LIGHT_POWER_CHORD * usize::from(is_power_chord) * voicing.muted_strings().low.saturating_sub(1)
            + MISSING_NOTE * (self.classes - sounding).len()
            + OTHER_BASS * usize::from(self.bass.is_some() && classes().next() != self.bass)
            + DOUBLED_COLOUR * (colours - (sounding & self.colours).len())
            // A slash often asks for a bass that is close under the chord.
            + MUDDY_INTERVAL * if self.has_slash { 0 } else { muddy }
            + HOLE * steps().skip(1).filter(|&(_, step)| step > FIFTH).count()
    }
}

//! Finds the voicings of a chord.

use alloc::vec::Vec;

use super::{Tuning, Voicing};
use crate::{Chord, Degree, PitchClass, PitchClassSet};

/// Every shape has appeared by here, and repeats an octave up.
const LAST_FRET: u8 = 15;

/// An instrument with no string below this MIDI number, which is `C3`, does not play the bass.
const BASS_REGISTER: u8 = 48;

/// What a missing note adds to a voicing's difficulty, so that full chords come first.
const MISSING_NOTE: usize = 3;

/// What each string short of four adds, likewise.
const THIN_SOUND: usize = 6;

impl Chord {
    /// All [playable](Voicing::is_playable) voicings up to the 15th fret, easiest first. Of two that
    /// are about as easy, the fuller leads.
    ///
    /// Each sounds at least three strings, or two for a chord of two notes, and only the chord's notes.
    /// The chord's bass is the lowest, except on a high instrument such as a ukulele or a mandolin
    /// when there is no slash.
    ///
    /// A chord of four notes or more may lose its perfect fifth, and a plain ninth or eleventh below
    /// its highest degree. One of seven notes or more needs only one of two altered fifths or ninths.
    /// These rules are a judgement, and may be refined.
    ///
    /// ```
    /// use pitch::{Chord, Tuning};
    ///
    /// let voicings = "Am".parse::<Chord>()?.voicings(Tuning::STANDARD);
    /// assert_eq!(voicings[0].to_string(), "x02210");
    /// # Ok::<_, pitch::ParseError>(())
    /// ```
    #[must_use]
    pub fn voicings(self, tuning: Tuning) -> Vec<Voicing> {
        let classes = self.pitch_classes();
        let needs_bass =
            tuning.midi().iter().any(|&open| open < BASS_REGISTER) || self.bass() != self.root();
        let bass = needs_bass.then(|| self.bass().into());
        let mut search = Search { classes, bass, needed: self.needed_notes(), found: Vec::new() };
        search.extend(Voicing::muted(tuning), 0);
        search.found.sort_by_cached_key(|voicing| {
            voicing.difficulty() as usize
                + MISSING_NOTE * (classes - voicing.pitch_classes()).len()
                + THIN_SOUND * 4_usize.saturating_sub(voicing.notes().count())
        });
        search.found
    }

    /// Sets of which each must have a member that sounds.
    fn needed_notes(self) -> Vec<PitchClassSet> {
        let class_of = |degree: Degree| PitchClass::from(self.root() + degree.interval());
        let (count, highest) = (self.degrees().count(), self.degrees().next_back());
        let may_go = |degree: Degree| match degree {
            Degree::Fifth => count >= 4,
            Degree::Ninth | Degree::Eleventh => count >= 4 && Some(degree) < highest,
            _ => false,
        };
        let stand_ins = |degree: Degree| {
            let serves = move |&other: &Degree| {
                other == degree || count >= 7 && other.number() == degree.number()
            };
            self.degrees().filter(serves).map(class_of).collect()
        };
        let bass = PitchClass::from(self.bass()).into();
        self.degrees().filter(|&degree| !may_go(degree)).map(stand_ins).chain([bass]).collect()
    }
}

struct Search {
    classes: PitchClassSet,
    /// The class of the lowest note, if that matters.
    bass: Option<PitchClass>,
    needed: Vec<PitchClassSet>,
    found: Vec<Voicing>,
}

impl Search {
    /// Tries every way to fill the strings from `string` on, which are muted.
    ///
    /// A voicing that cannot be played stays so as higher strings join it, which ends most branches.
    fn extend(&mut self, mut voicing: Voicing, string: usize) {
        let tuning = voicing.tuning;
        let to_come = &tuning.midi()[string..];
        if self.has_wrong_bass(voicing, to_come) {
            return;
        }
        let Some(&open) = to_come.first() else {
            return self.found.extend(self.is_complete(voicing).then_some(voicing));
        };
        for fret in 0..=LAST_FRET {
            voicing.frets[string] = Some(fret);
            if self.classes.contains(PitchClass::from_midi(open + fret)) && voicing.is_playable() {
                self.extend(voicing, string + 1);
            }
        }
        voicing.frets[string] = None;
        self.extend(voicing, string + 1);
    }

    /// Whether the lowest note is not the bass, and none of the strings `to_come` can go below it.
    fn has_wrong_bass(&self, voicing: Voicing, to_come: &[u8]) -> bool {
        self.bass.zip(voicing.bass()).is_some_and(|(wanted, lowest)| {
            lowest.pitch_class() != wanted && to_come.iter().all(|&open| open >= lowest.midi())
        })
    }

    fn is_complete(&self, voicing: Voicing) -> bool {
        let sounding = voicing.pitch_classes();
        self.needed.iter().all(|&any_of| !sounding.is_disjoint(any_of))
            && voicing.notes().count() >= self.classes.len().min(3)
    }
}

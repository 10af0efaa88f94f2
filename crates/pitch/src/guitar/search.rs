//! Finds the voicings of a chord.

use alloc::vec::Vec;

use super::hand::MAX_SPAN;
use super::sound::{BASS_REGISTER, FULL_STRINGS, Sound};
use super::{Tuning, Voicing};
use crate::{Chord, Degree, PitchClass, PitchClassSet};

/// Every shape has appeared by here, and repeats an octave up.
const LAST_FRET: u8 = 15;

impl Chord {
    /// All [playable](Voicing::is_playable) voicings up to the 15th fret, with the usual shapes first:
    /// those of little [difficulty](Voicing::difficulty) that sound full and clear.
    ///
    /// Each sounds at least three strings, or two for a chord of two notes, and only the chord's notes.
    /// The note after a slash is always the lowest. Without a slash the root is, except that:
    ///
    /// - On a high instrument, such as a ukulele or a mandolin, any note may be.
    /// - The finger on the root of a shape of four strings or more may also hold the fifth below it,
    ///   at the same fret: `224432` for `Bm`. That counts against it.
    /// - A chord that has the same notes on several roots, as `dim7` and `aug` do, may stand on any.
    ///
    /// Filter by [`Voicing::bass`] to keep only the root position.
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
        let (root, has_slash) = (PitchClass::from(self.root()), self.bass() != self.root());
        let plays_bass = has_slash || tuning.midi().iter().any(|&open| open < BASS_REGISTER);
        let basses = if has_slash {
            PitchClass::from(self.bass()).into()
        } else if plays_bass {
            classes.iter().filter(|&other| classes.transposed(other - root) == classes).collect()
        } else {
            classes
        };
        let mut search = Search { classes, basses, needed: self.needed_notes(), found: Vec::new() };
        search.extend(Voicing::muted(tuning), 0);

        let mut found = search.found;
        let fifth = PitchClass::from(self.root() + Degree::Fifth.interval());
        if !has_slash && !basses.contains(fifth) && self.degrees().any(|it| it == Degree::Fifth) {
            for at in 0..found.len() {
                found.extend(with_note_below(found[at], fifth));
            }
        }
        let sound = Sound::of(self, plays_bass);
        found.sort_by_cached_key(|&voicing| voicing.difficulty() as usize + sound.flaws(voicing));
        found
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

/// A full `voicing` whose first stop also covers the string before, if that puts `class` in the bass.
fn with_note_below(mut voicing: Voicing, class: PitchClass) -> Option<Voicing> {
    let first = voicing.muted_strings().low;
    let is_full = voicing.notes().count() >= FULL_STRINGS;
    voicing.frets[first.checked_sub(1)?] = Some(voicing.frets[first].filter(|&fret| fret > 0)?);
    (is_full && voicing.bass()?.pitch_class() == class && voicing.is_playable()).then_some(voicing)
}

struct Search {
    classes: PitchClassSet,
    /// The classes that the lowest note may have.
    basses: PitchClassSet,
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
        let nearest = voicing.stopped().max().unwrap_or(0).saturating_sub(MAX_SPAN).max(1);
        let furthest = voicing.stopped().min().map_or(LAST_FRET, |lowest| lowest + MAX_SPAN);
        for fret in [0].into_iter().chain(nearest..=furthest.min(LAST_FRET)) {
            voicing.frets[string] = Some(fret);
            if self.classes.contains(PitchClass::from_midi(open + fret)) && voicing.is_playable() {
                self.extend(voicing, string + 1);
            }
        }
        voicing.frets[string] = None;
        self.extend(voicing, string + 1);
    }

    /// Whether the lowest note is not a bass, and none of the strings `to_come` can go below it.
    fn has_wrong_bass(&self, voicing: Voicing, to_come: &[u8]) -> bool {
        self.basses != self.classes
            && voicing.bass().is_some_and(|lowest| {
                !self.basses.contains(lowest.pitch_class())
                    && to_come.iter().all(|&open| open >= lowest.midi())
            })
    }

    fn is_complete(&self, voicing: Voicing) -> bool {
        let sounding = voicing.pitch_classes();
        self.needed.iter().all(|&any_of| !sounding.is_disjoint(any_of))
            && voicing.notes().count() >= self.classes.len().min(3)
    }
}

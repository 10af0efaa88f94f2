//! Finds the voicings of a chord.

use alloc::vec::Vec;

use super::hand::MAX_SPAN;
use super::sound::{BASS_REGISTER, FULL_STRINGS, Sound};
use super::{Tuning, Voicing};
use crate::{Chord, Degree, PitchClass, PitchClassSet};

/// Every shape has appeared by here, and repeats an octave up.
const LAST_FRET: u8 = 15;

impl Chord {
    /// Returns the [playable](Voicing::is_playable) voicings of this chord, up to the 15th fret.
    ///
    /// The usual shapes come first. They are those that have a low
    /// [difficulty](Voicing::difficulty) and sound full and clear.
    ///
    /// Each voicing plays only notes of the chord, on at least three strings, or at least two for a
    /// chord of two notes. If the symbol names a bass after a slash, that note is always the
    /// lowest. Otherwise the root is the lowest, with these exceptions:
    ///
    /// - On an instrument with no string below `C3`, such as a ukulele or a mandolin, any note may
    ///   be the lowest.
    /// - In a shape of four or more strings, the finger on the root may also press the previous
    ///   string at the same fret, if that puts the chord's fifth in the bass. An example is
    ///   `224432` for `Bm`. Such a voicing is penalised in the ranking.
    /// - Some chords, such as `dim7` and `aug`, have the same notes when built on several different
    ///   roots. Any of those roots may be the lowest note.
    ///
    /// To keep only the voicings whose lowest note is the root, filter by [`Voicing::bass`].
    ///
    /// A voicing may leave out some [degrees](Degree). If the chord has four or more, it may leave
    /// out the 5, and also the 9 or the 11 if the chord has a higher degree. Sharpened and
    /// flattened forms of these must be played. But if the chord has seven or more degrees, then of
    /// two with the same number, such as ♭9 and ♯9, only one is needed.
    ///
    /// These rules are heuristics, and may change.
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

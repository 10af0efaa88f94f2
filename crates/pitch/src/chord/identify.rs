//! Names a set of notes. Each is tried as the root, and a name costs more the stranger it is.

use alloc::vec::Vec;

use super::Degree::{self, *};
use super::transpose::{plain_bass, usual_root};
use super::{Chord, Degrees, Quality};
use crate::{Interval, Note, PitchClass, PitchClassSet};

const MISSING_FIFTH: u32 = 2;
const INVERSION: u32 = 3;
const FOREIGN_BASS: u32 = 5;
const EXTENSION_IN_BASS: u32 = 6;

/// Returns the chords that a set of notes could be, with the most likely first.
///
/// The list is empty if there are fewer than two notes.
///
/// `bass` is the lowest note, if you know it, and it counts as one of the notes. If it is `None`,
/// every chord has its root as its bass. A bass gets its simplest spelling, so you get `Db7/B` and
/// not `Db7/Cb`.
///
/// Each chord contains all the notes. The only note that it may add is the perfect fifth above its
/// root, which players often leave out. The ranking is a heuristic, and may change.
///
/// ```
/// use pitch::{Note, PitchClassSet, identify};
///
/// let notes = PitchClassSet::from_iter([Note::A, Note::C, Note::F].map(Note::pitch_class));
/// assert_eq!(identify(notes, Some(Note::A.pitch_class()))[0].to_string(), "F/A");
/// ```
#[must_use]
pub fn identify(notes: PitchClassSet, bass: Option<PitchClass>) -> Vec<Chord> {
    let notes = bass.map_or(notes, |bass| notes.with(bass));
    if notes.len() < 2 {
        return Vec::new();
    }
    let above_bass = bass.map(|bass| notes.without(bass)).filter(|upper| upper.len() >= 3);
    let mut names = Vec::new();
    for upper in [notes].into_iter().chain(above_bass) {
        for root in upper {
            let (cost, chord) = name(upper, root, bass.unwrap_or(root));
            if names.iter().all(|&(_, other)| other != chord) {
                names.push((cost, chord));
            }
        }
    }
    names.sort_by_key(|&(cost, _)| cost);
    names.into_iter().map(|(_, chord)| chord).collect()
}

fn name(upper: PitchClassSet, root: PitchClass, bass: PitchClass) -> (u32, Chord) {
    let mut degrees = spell(upper.mode(root));
    let mut cost = strangeness(degrees);
    if !degrees.has_number(5) {
        let is_implied = degrees.has_number(3) || degrees.has(Fourth) && degrees.has_number(7);
        let is_full = degrees.has_number(7) || degrees.has(Sixth) && degrees.has(Ninth);
        cost += if is_implied && is_full { MISSING_FIFTH } else { 2 * MISSING_FIFTH };
        degrees = if is_implied { degrees.with(Fifth) } else { degrees };
    }
    let in_bass = degrees.iter().find(|degree| degree.interval().semitones() == bass - root);
    cost += match in_bass.map(Degree::number) {
        Some(1) => 0,
        Some(3 | 5 | 7) => INVERSION,
        Some(_) => EXTENSION_IN_BASS,
        None => FOREIGN_BASS,
    };
    let foreign: Interval = Note::usual(bass - root) - Note::C;
    let root = usual_root(root, degrees);
    (
        cost,
        Chord { root, bass: plain_bass(root, in_bass.map_or(foreign, Degree::interval)), degrees },
    )
}

/// The degree that each note plays, given the others. The root is C.
fn spell(notes: PitchClassSet) -> Degrees {
    let has = |semitones| notes.contains(PitchClass(semitones));
    let (has_third, has_seventh) = (has(3) || has(4), has(10) || has(11));
    let is_diminished = has(3) && !has(4) && has(6) && !has(7);
    let degree = |class: PitchClass| match class.value() {
        0 => Root,
        1 => FlatNinth,
        2 if has_third || has(5) && has_seventh => Ninth,
        2 => Second,
        3 if has(4) => SharpNinth,
        3 => MinorThird,
        4 => MajorThird,
        5 if has_third => Eleventh,
        5 => Fourth,
        6 if has(7) || has(8) && !is_diminished => SharpEleventh,
        6 => FlatFifth,
        7 => Fifth,
        8 if !has(7) && !is_diminished => SharpFifth,
        8 if has_seventh => FlatThirteenth,
        8 => FlatSixth,
        9 if has_seventh => Thirteenth,
        9 if is_diminished => DiminishedSeventh,
        9 => Sixth,
        10 => MinorSeventh,
        _ => MajorSeventh,
    };
    notes.iter().map(degree).collect()
}

fn strangeness(degrees: Degrees) -> u32 {
    let quality = Quality::of(degrees);
    let (has_seventh, is_minor) = (degrees.has_number(7), degrees.has(MinorThird));
    let is_dominant = degrees.has(MinorSeventh) && !is_minor;
    let cost = |degree| match degree {
        Root | MinorThird | MajorThird | Fifth => 0,
        DiminishedSeventh | MinorSeventh => 1,
        MajorSeventh if degrees.has(MinorSeventh) => 12,
        MajorSeventh => 1 + u32::from(is_minor),
        FlatFifth if is_minor => 1,
        SharpFifth if quality == Quality::Augmented => 2,
        FlatFifth if quality == Quality::Major => 4,
        Ninth if degrees.has(Sixth) => 1,
        Fourth | Sixth | Ninth | Thirteenth => 2,
        Second => 3,
        Eleventh if is_minor && has_seventh => 2,
        SharpEleventh if has_seventh && !is_minor => 3,
        FlatNinth | SharpNinth | FlatThirteenth if is_dominant => 3,
        Eleventh => 4,
        _ => 7,
    };
    let lacks_a_third = quality == Quality::Power && degrees != Quality::Power.degrees();
    degrees.iter().map(cost).sum::<u32>() + if lacks_a_third { 6 } else { 0 }
}

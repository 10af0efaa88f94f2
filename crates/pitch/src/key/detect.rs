//! Finds the key of a progression.

use super::{Key, Mode};
use crate::{Chord, Degree, PitchClass, PitchClassSet, Quality};

/// What matters of a chord for finding its key.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Major,
    Dominant,
    Minor,
    Diminished,
    /// With no third, it can stand for a major or a minor chord.
    Open,
}

/// How well a chord suits a key, by mode, kind, and its root's semitones above the tonic.
///
/// These and the weights below began as textbook harmony. They were then fitted by logistic regression to
/// half of the songs that the README describes, and rounded.
#[rustfmt::skip]
const FIT: [[[i64; 12]; 4]; 2] = [
    //    1  b2  2  b3  3  4  b5  5  b6  6  b7  7
    [
        [11,  1, 2,  3, 3, 8,  0, 6,  4, 3,  3, 0], // In a major key: major chords,
        [ 8,  3, 4,  1, 5, 6,  0, 8,  2, 6,  4, 2], // dominant sevenths,
        [ 0,  0, 6,  0, 6, 5,  1, 1,  0, 7,  0, 1], // minor chords
        [ 2,  4, 3,  4, 4, 2,  4, 1,  4, 2,  2, 6], // and diminished ones.
    ],
    [
        [ 1,  3, 1,  7, 0, 4,  0, 7,  6, 0,  6, 1], // In a minor key, likewise.
        [ 2,  2, 3,  4, 0, 3,  1, 7,  5, 2,  4, 0],
        [10,  0, 3,  0, 0, 7,  0, 6,  0, 1,  3, 0],
        [ 2,  2, 7,  2, 3, 2,  4, 2,  2, 4,  2, 5],
    ],
];

/// What the tonic chord adds by opening a song and by closing it, for every 16 chords in the song.
const OPENING: i64 = 15;
const CLOSING: i64 = 6;
/// What it adds each time that it follows its dominant.
const CADENCE: i64 = 3;

impl Key {
    /// Returns the most likely key of a sequence of chords, or `None` if there are no chords.
    ///
    /// Each key is scored on three things:
    ///
    /// - How common the chords are in that key. A repeated chord counts each time.
    /// - How often its tonic chord follows the major chord a fifth above, as `C` follows `G` or
    ///   `G7`. This is called a *cadence*.
    /// - Whether its tonic chord comes first or last.
    ///
    /// The scoring is a heuristic, and may change. The crate's front page says
    /// [how often it is right](crate#keys).
    ///
    /// If the key has two names, such as F♯ and G♭ major, the one that better matches the spelling
    /// of the chords' roots is chosen. Its signature never has more than seven sharps or flats.
    #[must_use]
    pub fn detect(chords: &[Chord]) -> Option<Self> {
        let tally = Tally::of(chords)?;
        // The last of equal scores wins: a major key, and then the nearest above the first root.
        let tonics = || PitchClassSet::CHROMATIC.iter().rev().map(|step| tally.first.0 + step);
        let keys = [Mode::Minor, Mode::Major]
            .into_iter()
            .flat_map(|mode| tonics().map(move |tonic| (tonic, mode)));
        let (tonic, mode) = keys.max_by_key(|&(tonic, mode)| tally.score(tonic, mode))?;
        Some(Self::simplest(tonic, mode).spelled_like(chords))
    }

    fn spelled_like(self, chords: &[Chord]) -> Self {
        let twin =
            Self::from_signature(self.signature() - 12 * self.signature().signum(), self.mode);
        let agreement = |key: Self| {
            let scale = key.scale();
            chords.iter().filter(|chord| scale.contains(&chord.root())).count()
        };
        twin.filter(|&twin| agreement(twin) > agreement(self)).unwrap_or(self)
    }
}

/// All that scoring needs of a progression, which is thus read once and not for each key.
struct Tally {
    /// By root and then kind.
    counts: [[i64; 5]; 12],
    /// Likewise, for the chords that follow a major chord a fifth above them.
    arrivals: [[i64; 5]; 12],
    len: usize,
    first: (PitchClass, Kind),
    last: (PitchClass, Kind),
}

impl Tally {
    fn of(chords: &[Chord]) -> Option<Self> {
        let reduce = |chord: &Chord| (chord.root().pitch_class(), Kind::of(*chord));
        let (first, last) = (reduce(chords.first()?), reduce(chords.last()?));
        let mut tally =
            Self { counts: [[0; 5]; 12], arrivals: [[0; 5]; 12], len: chords.len(), first, last };
        let mut before = first;
        for (root, kind) in chords.iter().map(reduce) {
            let follows_dominant =
                (before.0 - root).value() == 7 && matches!(before.1, Kind::Major | Kind::Dominant);
            tally.counts[usize::from(root.value())][kind as usize] += 1;
            tally.arrivals[usize::from(root.value())][kind as usize] += i64::from(follows_dominant);
            before = (root, kind);
        }
        Some(tally)
    }

    fn score(&self, tonic: PitchClass, mode: Mode) -> i64 {
        let fit = |root: PitchClass| {
            let [major, dominant, minor, diminished] =
                FIT[mode as usize].map(|by_step| by_step[usize::from((root - tonic).value())]);
            let counts = self.counts[usize::from(root.value())];
            [major, dominant, minor, diminished, major.max(minor)]
                .iter()
                .zip(counts)
                .map(|(fit, count)| fit * count)
                .sum::<i64>()
        };
        let home = if mode == Mode::Major { Kind::Major } else { Kind::Minor };
        let is_home = |(root, kind): (PitchClass, Kind)| {
            i64::from(
                root == tonic
                    && (kind == home
                        || kind == Kind::Open
                        || (kind, mode) == (Kind::Dominant, Mode::Major)),
            )
        };
        let cadences = CADENCE * self.arrivals[usize::from(tonic.value())][home as usize];
        let ends = OPENING * is_home(self.first) + CLOSING * is_home(self.last);
        16 * (PitchClassSet::CHROMATIC.iter().map(fit).sum::<i64>() + cadences)
            + ends * self.len as i64
    }
}

impl Kind {
    fn of(chord: Chord) -> Self {
        match chord.quality() {
            Quality::Minor => Self::Minor,
            Quality::Diminished => Self::Diminished,
            Quality::Major | Quality::Augmented if chord.has(Degree::MinorSeventh) => {
                Self::Dominant
            }
            Quality::Major | Quality::Augmented => Self::Major,
            _ => Self::Open,
        }
    }
}

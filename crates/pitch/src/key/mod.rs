//! [`Key`], with its scale, signature and chords.

mod capo;
mod detect;
mod numbers;
mod text;
mod transpose;

use core::array;

pub use capo::Capo;

use crate::{Chord, Degree, Interval, Note, PitchClassSet};

/// Whether a key is major or minor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    /// A major key. C major uses the piano's white keys, starting from C.
    Major,
    /// A minor key. A minor uses the piano's white keys, starting from A.
    Minor,
}

/// A major or minor key, such as G major or F♯ minor.
///
/// A key determines the *scale*, the seven notes that a piece of music mostly uses. It consists of
/// a *tonic*, which is the first note of the scale, and a [`Mode`]. The spelling of the tonic
/// matters, so F♯ major does not equal G♭ major.
///
/// ```
/// use pitch::{Chord, Key};
///
/// let symbols = "C E7/G# Am F G C".split(' ');
/// let song: Vec<Chord> = symbols.map(str::parse).collect::<Result<_, _>>()?;
/// let key = Key::detect(&song).unwrap();
/// assert_eq!(key, "C".parse()?);
/// assert_eq!(key.roman(song[2]).to_string(), "vi");
///
/// let higher = key.transposed_by(4);
/// assert_eq!((higher.to_string(), higher.signature()), ("E".into(), 4));
/// assert_eq!(key.transpose(song[1], higher).to_string(), "G#7/B#");
/// # Ok::<_, pitch::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key {
    tonic: Note,
    mode: Mode,
}

impl Key {
    /// Creates a key. A tonic with more than one sharp or flat is replaced with a simpler name for
    /// the same sound.
    #[must_use]
    pub const fn new(tonic: Note, mode: Mode) -> Self {
        Self { tonic: tonic.with_at_most(1), mode }
    }

    /// Returns the key whose [signature](Self::signature) has this many sharps, or flats if
    /// `sharps` is negative. Returns `None` for more than seven of either.
    #[must_use]
    pub const fn from_signature(sharps: i8, mode: Mode) -> Option<Self> {
        if sharps.unsigned_abs() > 7 {
            return None;
        }
        Some(Self::new(mode.natural_tonic().transposed(Interval::from_fifths(sharps)), mode))
    }

    /// Returns the tonic, which is the first note of the scale.
    #[must_use]
    pub const fn tonic(self) -> Note {
        self.tonic
    }

    /// Returns whether the key is major or minor.
    #[must_use]
    pub const fn mode(self) -> Mode {
        self.mode
    }

    /// Returns the *key signature*: the number of sharps in the scale, or the number of flats as a
    /// negative number. A double sharp or flat counts twice, so `G#` major has 8.
    #[must_use]
    pub const fn signature(self) -> i8 {
        self.tonic.fifths() - self.mode.natural_tonic().fifths()
    }

    /// Returns the *relative* key, which has the other mode and the same signature. For example,
    /// `C` and `Am` are relative keys. The new tonic is simplified as in [`new`](Self::new).
    #[must_use]
    pub const fn relative(self) -> Self {
        let mode = self.mode.other();
        Self::new(mode.natural_tonic().transposed(Interval::from_fifths(self.signature())), mode)
    }

    /// Returns the *parallel* key, which has the other mode and the same tonic. For example, `C`
    /// and `Cm` are parallel keys.
    #[must_use]
    pub const fn parallel(self) -> Self {
        Self { mode: self.mode.other(), ..self }
    }

    /// Returns the seven notes of the scale, from the tonic up. A minor key has the natural minor
    /// scale, which has the same notes as its relative major.
    #[must_use]
    pub fn scale(self) -> [Note; 7] {
        [1, 2, 3, 4, 5, 6, 7].map(|number| {
            let is_lowered = self.mode == Mode::Minor && matches!(number, 3 | 6 | 7);
            self.tonic + Interval::of_degree(number, -i8::from(is_lowered))
        })
    }

    /// Returns the pitch classes of the [`scale`](Self::scale).
    #[must_use]
    pub fn pitch_classes(self) -> PitchClassSet {
        self.scale().into_iter().map(Note::pitch_class).collect()
    }

    /// Returns the triad on each note of the [`scale`](Self::scale). Each is a chord of three
    /// notes: that note, and the notes two and four steps higher in the scale.
    ///
    /// ```
    /// let triads = "Em".parse::<pitch::Key>()?.triads().map(|chord| chord.to_string());
    /// assert_eq!(triads, ["Em", "F#dim", "G", "Am", "Bm", "C", "D"]);
    /// # Ok::<_, pitch::ParseError>(())
    /// ```
    #[must_use]
    pub fn triads(self) -> [Chord; 7] {
        self.chords(&[3, 5])
    }

    /// Returns the seventh chord on each note of the [`scale`](Self::scale). Each is that note's
    /// [triad](Self::triads), plus the note six steps higher in the scale.
    #[must_use]
    pub fn sevenths(self) -> [Chord; 7] {
        self.chords(&[3, 5, 7])
    }

    fn chords(self, numbers: &[u8]) -> [Chord; 7] {
        let scale = self.scale();
        array::from_fn(|step| {
            let degree = |&number: &u8| {
                let interval = scale[(step + usize::from(number) - 1) % 7] - scale[step];
                Degree::new(number, interval.alteration())
            };
            Chord::from_degrees(scale[step], numbers.iter().filter_map(degree))
        })
    }
}

impl Mode {
    /// The tonic of the key with no sharps or flats.
    const fn natural_tonic(self) -> Note {
        match self {
            Self::Major => Note::C,
            Self::Minor => Note::A,
        }
    }

    const fn other(self) -> Self {
        match self {
            Self::Major => Self::Minor,
            Self::Minor => Self::Major,
        }
    }
}

//! The less usual ways in which people write chords.

use fastrand::Rng;
use pitch::{Chord, Notation, Note, Symbol};

use crate::chords::{any_chord, chord};

#[test]
fn local_habits_mean_the_plain_symbol() {
    let table = [
        ("Fj7", "Fmaj7"),
        ("D79b", "D7b9"),
        ("D7(9#)", "D7#9"),
        ("Bm7/5♭", "Bm7b5"),
        ("G/b", "G/B"),
        ("G7/b", "G7/B"),
        ("C7/bb", "C7/Bb"),
        ("C7/b9", "C7b9"),
        ("D/f#", "D/F#"),
        ("(Am7)", "Am7"),
        ("( G7(b9)/B )", "G7b9/B"),
        ("A7/4", "A7sus4"),
        ("A7/4/9", "A9sus4"),
        ("Am7/4", "Am7add4"),
        ("F(5)", "F5"),
        ("C9+", "C9#5"),
        ("Am#7", "AmMaj7"),
        ("C69#11", "C6/9#11"),
    ];
    for (typed, plain) in table {
        assert_eq!(chord(typed), chord(plain), "{typed}");
        assert_eq!(typed.parse(), Ok(Symbol::Chord(chord(plain))), "{typed}");
    }
    assert!(
        ["(Am7", "Am7)", "()", "Fj", "Fm(5)", "C/4"].iter().all(|it| it.parse::<Chord>().is_err())
    );
}

#[test]
fn a_refusal_names_both_meanings_or_the_way_to_read_it() {
    let table = [
        ("F79b13", "9b13 or 13b9"),
        ("Fm#7", "#m7 or mMaj7"),
        ("Cm♯7/E", "#m7 or mMaj7"),
        ("Cmj7", "maj7 or mMaj7"),
        ("NC", "Symbol"),
        ("H7/F#", "German"),
        ("Sol7", "Solfege"),
    ];
    for (typed, hint) in table {
        assert!(typed.parse::<Chord>().unwrap_err().to_string().contains(hint), "{typed}");
    }
}

#[test]
fn a_symbol_may_be_a_bass_or_no_chord() {
    assert!(["NC", "N.C.", "(N.C.)", "n/c"].iter().all(|it| it.parse() == Ok(Symbol::NoChord)));
    for symbol in [Symbol::NoChord, Symbol::Bass(Note::G), Symbol::Chord(chord("Am/G"))] {
        assert_eq!(symbol.to_string().parse(), Ok(symbol));
    }
}

#[test]
fn german_and_solfege_name_their_own_notes() {
    let german =
        "H7/F# B7/F#,B Bb,Bb7 Bb7,Hm/h Bm,Fism/Cis F#m/C#,Es7 Eb7,Esus4 Esus4,Assus2 Absus2,Des Db";
    let solfege =
        "Sol7 G7,Lam Am,Do C,Dom Cm,Sib/Re Bb/D,FA#m7/la F#m7/A,Ré6/9/Mi D6/9/E,Faadd9 Fadd9";
    for (notation, table) in [(Notation::German, german), (Notation::Solfege, solfege)] {
        for (typed, english) in table.split(',').filter_map(|pair| pair.split_once(' ')) {
            assert_eq!(notation.parse_chord(typed), Ok(chord(english)), "{typed}");
        }
    }
    assert_eq!(Notation::German.parse_key("es-Moll"), "Ebm".parse());
    assert_eq!(Notation::Solfege.parse_key("Lam"), "Am".parse());
    assert!(
        Notation::Solfege.parse_chord("G7").is_err() && Notation::German.parse_chord("a").is_err()
    );
}

#[test]
fn any_chord_reads_back_in_each_notation() {
    let mut rng = Rng::with_seed(1);
    for notation in [Notation::English, Notation::German, Notation::Solfege] {
        for any in (0..1_500).map(|_| any_chord(&mut rng)) {
            assert_eq!(notation.parse_chord(&notation.chord(any).to_string()), Ok(any));
            assert_eq!(notation.parse_note(&notation.note(any.root()).to_string()), Ok(any.root()));
        }
    }
}

//! Keys: their notes and chords, finding them, moving between them, and chords as numbers.

use fastrand::Rng;
use pitch::{Chord, Key, Mode, Pitch, PitchClass};

use crate::chords::{any_chord, chord, joined};

fn key(name: &str) -> Key {
    name.parse().unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn chords(symbols: &str) -> Vec<Chord> {
    symbols.split(' ').map(chord).collect()
}

fn all_keys() -> impl Iterator<Item = Key> {
    let in_mode = |mode| (-8..=8).filter_map(move |sharps| Key::from_signature(sharps, mode));
    in_mode(Mode::Major).chain(in_mode(Mode::Minor))
}

#[test]
fn a_key_has_its_scale_and_chords() {
    assert_eq!(joined(key("F#").scale().iter()), "F# G# A# B C# D# E#");
    assert_eq!(joined(key("Cm").triads().iter()), "Cm Ddim Eb Fm Gm Ab Bb");
    assert_eq!(joined(key("D").sevenths().iter()), "Dmaj7 Em7 F#m7 Gmaj7 A7 Bm7 C#m7b5");
    assert_eq!((key("Eb").relative(), key("Eb").parallel()), (key("Cm"), key("Ebm")));

    assert_eq!(all_keys().count(), 30);
    for key in all_keys() {
        assert_eq!(key.scale().iter().map(|note| note.accidentals()).sum::<i8>(), key.signature());
        assert_eq!(key.relative().pitch_classes(), key.pitch_classes());
        assert_eq!(key.to_string().parse(), Ok(key));
        assert!(key.capos().next().is_some(), "{key}");
        assert!(
            key.capos().all(|capo| capo.shapes.transposed_by(capo.fret.into()).pitch_classes()
                == key.pitch_classes())
        );
    }
}

#[test]
fn keys_are_read_as_people_type_them() {
    for name in
        ["Bb minor", " B♭m ", "Bbmin", "Bb-", "B flat Minor", "B-flat minor", "bb minor", "Bbmi"]
    {
        assert_eq!(key(name), key("Bbm"), "{name}");
    }
    assert_eq!([key("G major"), key("GM"), key("Gmaj")], [key("G"); 3]);
    assert!("a".parse::<Key>().unwrap_err().expected().contains("major or minor"));
    assert!(["G7", "Gmaj7", "D dorian", "F##", ""].iter().all(|name| name.parse::<Key>().is_err()));
}

#[test]
fn the_key_of_a_progression_is_found_and_spelled_like_it() {
    let table = [
        ("G C D Em G", "G"),
        ("Am Dm E7 Am", "Am"),
        ("Fm7 Bb7 Ebmaj7", "Eb"),
        ("F G C", "C"),
        ("G7 C", "C"),
        ("D C G", "G"),
        ("F G Am", "Am"),
        ("F C G Am", "C"),
        ("C G Am F", "C"),
        ("Dm G C", "C"),
        ("Bm7b5 E7 Am", "Am"),
        ("Am G F E", "Am"),
        ("A7 A7 A7 A7 D7 D7 A7 A7 E7 D7 A7 E7", "A"),
        ("Em", "Em"),
        ("E5", "E"),
        ("Gb Cb Db Gb", "Gb"),
        ("F# B C# F#", "F#"),
        ("A# D# F", "Bb"),
    ];
    for (symbols, name) in table {
        assert_eq!(Key::detect(&chords(symbols)), Some(key(name)), "{symbols}");
    }
    assert_eq!(Key::detect(&[]), None);
}

#[test]
fn moving_a_progression_moves_its_key() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let song = Vec::from_iter((0..rng.usize(1..9)).map(|_| any_chord(&mut rng)));
        let step = rng.i32(1..12);
        let moved = Vec::from_iter(song.iter().map(|chord| chord.transposed_by(step)));
        let sound = |key: Key| (key.tonic().pitch_class(), key.mode());
        assert_eq!(
            Key::detect(&moved).map(sound),
            Key::detect(&song).map(|key| sound(key.transposed_by(step)))
        );
    }
}

#[test]
fn chords_keep_their_function_in_the_simpler_key() {
    let table = [
        ("C", "C E7/G# Am", 4, "E G#7/B# C#m"),
        ("C", "C F G7 Am Dm Em", 1, "Db Gb Ab7 Bbm Ebm Fm"),
        ("C", "C#dim Dm Bb Ab Am/G# F#m7b5", 2, "D#dim Em C Bb Bm/A# G#m7b5"),
        ("F", "A# D/Gb", 2, "C E/G#"),
        ("Am", "Am G#dim7 F", 6, "Ebm Ddim7 Cb"),
        ("C", "Ab E7/G#", 1, "A F7/A"),
        ("C", "E7/G#", 6, "A#7/D"),
    ];
    for (from, symbols, step, expected) in table {
        let (from, to) = (key(from), key(from).transposed_by(step));
        assert_eq!(joined(chords(symbols).into_iter().map(|it| from.transpose(it, to))), expected);
    }
    for (key, step) in all_keys().flat_map(|key| (1..12).map(move |step| (key, step))) {
        assert!(key.transposed_by(step).signature().abs() <= 6);
        assert_eq!(
            key.triads().map(|it| key.transpose(it, key.transposed_by(step))),
            key.transposed_by(step).triads()
        );
    }
}

#[test]
fn any_chord_keeps_its_sound_and_reads_back_from_its_numbers_in_every_key() {
    let mut rng = Rng::with_seed(2);
    for key in all_keys().chain(["B#", "Fbm"].map(key)) {
        for _ in 0..150 {
            let (any, step) = (any_chord(&mut rng), rng.i32(..));
            assert_eq!(key.parse_roman(&key.roman(any).to_string()), Ok(any), "{}", key.roman(any));
            assert_eq!(
                key.parse_nashville(&key.nashville(any).to_string()),
                Ok(any),
                "{}",
                key.nashville(any)
            );

            let (moved, step) =
                (key.transpose(any, key.transposed_by(step)), PitchClass::wrapping(step));
            assert_eq!(moved.pitch_classes(), any.pitch_classes().transposed(step));
            assert_eq!(moved.bass().pitch_class(), any.bass().pitch_class() + step);
        }
    }
}

#[test]
fn numbers_are_written_and_read_as_musicians_do() {
    let song = chords("Am F G#dim7 Bm7b5 Caug E7/G# AmMaj7 A6/9/E");
    assert_eq!(
        joined(song.iter().map(|&it| key("Am").roman(it))),
        "i bVI vii°7 iiø7 bIII+ V7/7 iMaj7 I6/9/5"
    );
    assert_eq!(
        joined(song.iter().map(|&it| key("Am").nashville(it))),
        "1m b6 7dim7 2m7b5 b3aug 57/7 1mMaj7 16/9/5"
    );

    let c = key("C");
    let roman =
        "IIm7 iim7 ♭VII viio7 V7/ii V/V vii°7/V".split(' ').map(|it| c.parse_roman(it).unwrap());
    assert_eq!(joined(roman), "Dm7 Dm7 Bb Bdim7 A7 D F#dim7");
    assert_eq!(
        joined("2-7 4Δ 1/3 16/7".split(' ').map(|it| c.parse_nashville(it).unwrap())),
        "Dm7 Fmaj7 C/E C6/B"
    );

    assert!(c.parse_roman("I64").unwrap_err().expected().contains("figured bass"));
    for (text, position) in [("VIII", 0), ("Iv", 0), ("V/8", 1), ("bbbV", 0), ("", 0), ("Vx/3", 1)]
    {
        assert_eq!(c.parse_roman(text).map_err(|error| error.position()), Err(position), "{text}");
    }
    assert!(["8", "0m", "1/", "V"].iter().all(|text| c.parse_nashville(text).is_err()));
}

#[test]
fn frequencies_follow_equal_temperament() {
    for pitch in (0..128).filter_map(Pitch::from_midi) {
        let hertz = 440.0 * ((f64::from(pitch.midi()) - 69.0) / 12.0).exp2();
        assert!((pitch.frequency() / hertz - 1.0).abs() < 1e-14, "{pitch}");
        assert_eq!([0.972, 1.029].map(|off| Pitch::from_frequency(hertz * off)), [Some(pitch); 2]);
    }
    assert_eq!("A3".parse::<Pitch>().unwrap().frequency_with_a4(415.0), 207.5);
    assert_eq!([0.0, -440.0, 7.9, 13_000.0, f64::NAN].map(Pitch::from_frequency), [None; 5]);
}

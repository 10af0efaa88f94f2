//! Fingerings, the search for them, and their embedding.

use fastrand::Rng;
use pitch::{FretboardError, Tuning, Voicing};

fn voicing(text: &str) -> Voicing {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn any_voicing(rng: &mut Rng) -> Voicing {
    let strings = Vec::from_iter((0..rng.usize(1..=12)).map(|_| rng.u8(..=Tuning::HIGHEST_OPEN)));
    let highest = if rng.bool() { 9 } else { Voicing::MAX_FRET };
    let frets = strings.iter().map(|_| (rng.u8(..5) > 0).then(|| rng.u8(..=highest)));
    Voicing::new(&Vec::from_iter(frets), Tuning::from_midi(&strings).unwrap()).unwrap()
}

#[test]
fn fingerings_are_read_in_every_notation() {
    for text in ["x-3-2-0-1-0", "x 3 2 0 1 0", "X, 3, 2, 0, 1, 0", "x32010 in standard"] {
        assert_eq!(voicing(text), voicing("x32010"), "{text}");
    }
    assert_eq!(voicing("8(10)(10)988").to_string(), "8-10-10-9-8-8");
    assert_eq!(voicing("2000 in ukulele").bass(), "C4".parse().ok());
    assert_eq!((voicing("xxxxxx").bass(), voicing("x-0-7-9-10-0").span()), (None, 3));
}

#[test]
fn frets_of_two_digits_may_run_together_in_a_playable_shape() {
    for (typed, listed) in [
        ("xx12111212", "x-x-12-11-12-12"),
        ("81010988", "8-10-10-9-8-8"),
        ("8(10)10988", "8-10-10-9-8-8"),
        ("x079100", "x-0-7-9-10-0"),
        ("101212111010", "10-12-12-11-10-10"),
        ("xx19202120", "x-x-19-20-21-20"),
        ("99910 in GCEA", "9-9-9-10 in ukulele"),
        ("x10101", "x-1-0-1-0-1"),
    ] {
        assert_eq!(voicing(typed), voicing(listed), "{typed}");
    }
    for typed in ["x320101", "xx1211121", "xx121112120", "xx12111217", "xx30303031", "1111111"] {
        let error = typed.parse::<Voicing>().expect_err(typed);
        assert_eq!(error.position(), 6, "{typed}");
        assert!(error.expected().contains("no playable reading"), "{typed}: {error}");
    }
}

#[test]
fn no_two_playable_shapes_run_together_into_the_same_text() {
    let tuning = Tuning::from_midi(&[40, 45, 50]).unwrap();
    for code in 0..32_u32.pow(3) {
        let frets = [0, 5, 10].map(|shift| (code >> shift & 31) as u8).map(|it| it.checked_sub(1));
        let shape = Voicing::new(&frets, tuning).unwrap();
        if shape.is_playable() {
            let text = shape.fingering().to_string().replace('-', "");
            assert_eq!(Voicing::parse_in(&text, tuning), Ok(shape), "{text}");
        }
    }
}

#[test]
fn a_tuning_without_octaves_gets_those_of_its_instrument() {
    for (texts, pitches) in [
        ("EADGBE|EADGBe|eadgbe|EADGbe|E A D G B E|e-a-d-g-b-e| E, A, D, G, B, e ", "standard"),
        ("DADGBE|dadgbe", "drop D"),
        ("D A D F# A D|DADF#AD|DADGbAD|dadf♯ad", "open D"),
        ("Eb Ab Db Gb Bb Eb|EbAbDbGbBbEb|ebabdbgbbbeb|D#G#C#F#A#D#", "Eb2 Ab2 Db3 Gb3 Bb3 Eb4"),
        ("E A D Gb E", "E2 A2 D3 Gb3 E4"),
        ("DGDGBbD", "D2 G2 D3 G3 Bb3 D4"),
        ("DADDAD", "D2 A2 D3 D3 A3 D4"),
        ("CGDAEG", "C2 G2 D3 A3 E4 G4"),
        ("BEADF#B", "B1 E2 A2 D3 F#3 B3"),
        ("BEADGBE|beadgbe", "B1 E2 A2 D3 G3 B3 E4"),
        ("F#BEADGBE", "F#1 B1 E2 A2 D3 G3 B3 E4"),
        ("GCEA|gCEA", "ukulele"),
        ("ADF#B", "A4 D4 F#4 B4"),
        ("DGBE", "D3 G3 B3 E4"),
        ("EADG", "bass"),
        ("DADG", "D1 A1 D2 G2"),
        ("BEADG", "B0 E1 A1 D2 G2"),
        ("GDAE", "mandolin"),
        ("CGDA", "C3 G3 D4 A4"),
        ("gDGBD", "G4 D3 G3 B3 D4"),
        ("GDGBD", "G2 D3 G3 B3 D4"),
        ("DAD", "D3 A3 D4"),
    ] {
        let expected: Tuning = pitches.parse().unwrap();
        texts.split('|').for_each(|text| assert_eq!(text.parse(), Ok(expected), "{text}"));
    }
}

#[test]
fn a_faulty_tuning_is_refused_at_its_fault() {
    for marked in [
        "E|",
        "E| A",
        "EADG|HE",
        "E A D |H",
        "E A D|3",
        "E2 A| D",
        "E,A,D|,",
        "|drop Q",
        "EADGBEEADGBE|E",
        "|C B A G F E D C",
    ] {
        let error = marked.replace('|', "").parse::<Tuning>().expect_err(marked);
        assert_eq!(Some(error.position()), marked.find('|'), "{marked}: {error}");
    }
}

#[test]
fn difficulty_follows_the_hand() {
    for (easier, harder) in [
        ("022100", "133211"),
        ("133211", "577655"),
        ("x32010", "x3201x"),
        ("3x333x", "33x33x"),
        ("x24432", "x24452"),
        ("0232 in ukulele", "0787 in ukulele"),
    ] {
        assert!(voicing(easier).difficulty() < voicing(harder).difficulty(), "{easier} {harder}");
    }
    let mut rng = Rng::with_seed(6);
    assert!((0..3_000).all(|_| any_voicing(&mut rng).difficulty() < 10_000));
}

#[test]
fn numbers_that_describe_no_instrument_are_refused() {
    assert!(matches!(Tuning::from_midi(&[]), Err(FretboardError::StringCount { count: 0, .. })));
    let message = |frets: &[_]| Voicing::new(frets, Tuning::BASS).unwrap_err().to_string();
    assert_eq!(message(&[None; 6]), "the tuning has 4 strings, but the voicing has 6");
    assert_eq!(message(&[None, Some(31), None, None]), "string 1 is stopped above fret 30");
}

#[test]
fn any_voicing_reads_back_and_has_an_embedding_of_length_one() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..3_000 {
        let any = any_voicing(&mut rng);
        assert_eq!(voicing(&any.to_string()), any);
        let sounding = any.tuning().strings().zip(any.frets());
        let midi = sounding.filter_map(|(open, &fret)| Some(open.midi() + fret?));
        assert!(any.notes().map(|pitch| pitch.midi()).eq(midi), "{any}");

        let squares: f32 = any.embedding().iter().map(|value| value * value).sum();
        let expected = if any.bass().is_some() { 1.0 } else { 0.0 };
        assert!((squares - expected).abs() < 1e-5, "{any}: {squares}");
    }
}

#[test]
fn a_hand_has_four_fingers_and_a_short_reach() {
    for playable in ["133211", "x24432", "x3233x", "8-x-10-9-10-8"] {
        assert!(voicing(playable).is_playable(), "{playable}");
    }
    for unplayable in ["1xx211", "x15xxx", "123410"] {
        assert!(!voicing(unplayable).is_playable(), "{unplayable}");
    }
}

#[cfg(feature = "alloc")]
mod search {
    use std::collections::HashSet;

    use pitch::Chord;

    use super::*;

    #[test]
    fn the_shapes_that_beginners_learn_come_first() {
        let guitar = "C x32010, G 320003, Am x02210, D xx0232, E 022100, F 133211, Bm x24432, \
                      G7 320001, B7 x21202, Dm7 xx0211, D/F# 200232, C/G 332010";
        let ukulele = "C 0003, G 0232, Am 2000, F 2010";
        for (tuning, shapes) in
            [(Tuning::STANDARD, guitar), (Tuning::UKULELE, ukulele), (Tuning::MANDOLIN, "D 2002")]
        {
            for (symbol, shape) in shapes.split(", ").filter_map(|pair| pair.split_once(' ')) {
                let first = symbol.parse::<Chord>().unwrap().voicings(tuning)[0];
                assert_eq!(first.fingering().to_string(), shape, "{symbol}");
            }
        }
    }

    fn shapes(symbol: &str, tuning: Tuning) -> Vec<String> {
        let voicings = symbol.parse::<Chord>().unwrap().voicings(tuning);
        voicings.iter().map(|voicing| voicing.fingering().to_string()).collect()
    }

    #[test]
    fn the_usual_barre_shapes_come_first() {
        let guitar = "G#m 466444, Bb x13331, F#m 244222, Gm 355333, Ab 466544, B x24442, C# x46664, \
                      C#m x46654, Bbm x13321, F7 131211, Bb7 x13131, Gm7 353333, Cm7 x35343";
        for (tuning, pairs) in [(Tuning::STANDARD, guitar), (Tuning::UKULELE, "Bm 4222, Bb 3211")] {
            for (symbol, shape) in pairs.split(", ").filter_map(|pair| pair.split_once(' ')) {
                assert_eq!(shapes(symbol, tuning)[0], shape, "{symbol}");
            }
        }
    }

    #[test]
    fn the_root_is_lowest_unless_players_put_another_note_there() {
        let place = |symbol, shape| {
            shapes(symbol, Tuning::STANDARD).iter().position(|other| other == shape)
        };
        assert!(place("Bm", "224432") > place("Bm", "x24432"));
        assert!(place("Cdim7", "xx1212").is_some());
        for (symbol, shape) in [("C", "032010"), ("A", "002220"), ("C/E", "x32010")] {
            assert_eq!(place(symbol, shape), None, "{symbol}");
        }
        for symbol in ["Bm", "C9", "Caug", "Cdim7", "C7b9#11", "D/F#", "Cdim7/Eb"] {
            let chord: Chord = symbol.parse().unwrap();
            let found = chord.voicings(Tuning::STANDARD);
            assert_eq!(HashSet::<_>::from_iter(&found).len(), found.len(), "{symbol}");
            for voicing in found {
                assert!(voicing.is_playable(), "{symbol} {voicing}");
                assert!(voicing.pitch_classes().is_subset(chord.pitch_classes()), "{voicing}");
                let has_bass = voicing.bass().unwrap().pitch_class() == chord.bass().pitch_class();
                assert!(has_bass || !symbol.contains('/'), "{symbol} {voicing}");
            }
        }
    }

    #[test]
    fn the_search_finds_what_trying_every_fingering_does() {
        let fret = |code: u32, string| u8::try_from(code / 17_u32.pow(string) % 17).unwrap();
        for (symbol, tuning) in [("Eb", Tuning::BASS), ("Am/E", Tuning::UKULELE)] {
            let chord: Chord = symbol.parse().unwrap();
            let every = (0..17_u32.pow(4)).map(|code| {
                let frets = [0, 1, 2, 3].map(|string| fret(code, string).checked_sub(1));
                Voicing::new(&frets, tuning).unwrap()
            });
            let expected = HashSet::<_>::from_iter(every.filter(|voicing| {
                voicing.pitch_classes() == chord.pitch_classes()
                    && voicing.bass().unwrap().pitch_class() == chord.bass().pitch_class()
                    && voicing.is_playable()
            }));
            let found = chord.voicings(tuning);
            assert!(!found.is_empty(), "{symbol}");
            assert_eq!(found.len(), expected.len(), "{symbol}");
            assert_eq!(HashSet::from_iter(found), expected, "{symbol}");
        }
    }
}

#[cfg(feature = "alloc")]
#[test]
fn power_chords_are_root_fifth_and_octave() {
    for (symbol, shape) in
        [("E5", "022xxx"), ("F5", "133xxx"), ("G5", "355xxx"), ("A5", "x022xx"), ("C5", "x355xx")]
    {
        assert_eq!(
            crate::chords::chord(symbol).voicings(Tuning::STANDARD)[0],
            voicing(shape),
            "{symbol}"
        );
    }
}

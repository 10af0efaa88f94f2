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

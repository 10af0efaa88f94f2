//! Whole song sheets.

use fastrand::Rng;
use pitch::chart::{Chart, transpose};
use pitch::{Notation, PitchClass};

fn assert_moves(semitones: i32, table: &[(&str, &str)]) {
    for (sheet, expected) in table {
        assert_eq!(transpose(sheet, semitones), *expected);
    }
}

#[test]
fn only_roots_and_basses_change() {
    assert_moves(
        2,
        &[
            (
                "[CΔ7]A day in [F]May, [G7(b9)]Be [C]mine",
                "[DΔ7]A day in [G]May, [A7(b9)]Be [D]mine",
            ),
            ("\u{FEFF}C\r\nAm I\r\n\r\nG\rla\n", "\u{FEFF}D\r\nAm I\r\n\r\nA\rla\n"),
            ("N.C.  G  C", "N.C.  A  D"),
            ("C Am* /G (F) G/b NC", "D Bm* /A (G) A/c# NC"),
            ("Intro: |: C / / / |G7(b9, #11) % :| x2", "Intro: |: D / / / |A7(b9, #11) % :| x2"),
            ("[Verse 1] C-G-Am-F (2x) D.C. al Coda", "[Verse 1] D-A-Bm-G (2x) D.C. al Coda"),
            ("C---G---Cx2 D-7 F... C(hold)", "D---A---Dx2 E-7 G... D(hold)"),
            ("B: C G", "B: D A"),
            ("C B♭ E♭ A♭ C", "D C F B♭ D"),
            ("(And a[D]gain, [A/C# Bm]and a[(G)]gain)", "(And a[E]gain, [B/D# C#m]and a[(A)]gain)"),
            ("(G)Twinkle (C)little (G) star (Ah)", "(A)Twinkle (D)little (A) star (Ah)"),
            ("C  G   A little slower", "D  A   A little slower"),
            ("how I wonder   C G C", "how I wonder   D A D"),
            ("A# D# F", "C F G"),
            ("Am    Em    lightly", "Bm    F#m   lightly"),
            ("Intro A\nE strum\nA--- x2", "Intro B\nF# strum\nB--- x2"),
            ("[Intro: G C] [D (hold)] [G riff]", "[Intro: A D] [E (hold)] [A riff]"),
            ("{soc}[G]la [C]la{eoc}", "{soc}[A]la [D]la{eoc}"),
            ("G C D play it and then go on", "A D E play it and then go on"),
            ("Key of G\nStrings: G C D", "Key of A\nStrings: A D E"),
        ],
    );
    assert_moves(1, &[("F#b9/A# B", "G(b9)/B C")]);
}

#[test]
fn what_is_not_a_chord_line_stays() {
    let sheet = "A day away, Am I\nAm I\nA    day   away\nGo Go Go\nAh, Ah\nA-ha\nPlan B\nEm um dia\nB.B. King\n\
                 Verse A\nChorus:\n[Bridge]\n[A]\nTuning: D A D G A D\nE A D G B E\nTitle: A\n(C) 1923 Anon\n\
                 E|--0--2--|\nB |-------|\nG-2-0-----\nD------\nAm  x02210\nF = 1 3 3 2 1 1\n# C G\n\
                 Riff: E|------|\nB|5p0h8p0h|\nC = X 3 P5 5 5 X\n|Tuning | D# G#|\nEb Ab Db Gb Bb Eb\nD A D G B E\n\
                 D   D U  U D U\n(C) Copyright Anon\nG. F. Handel\nAh A Ah\nQ E E E\n[B part]\n\
                 {title: C}\n{define: Am base-fret 1}\n{sot}\nC G\n{eot}\n";
    assert_eq!(transpose(&format!("{sheet}C F G C"), 2), format!("{sheet}D G A D"));
}

#[test]
fn each_chord_stays_over_its_syllable() {
    assert_moves(
        1,
        &[
            ("C    G    F  C\nTwinkle little star", "Db   Ab   Gb Db\nTwinkle little star"),
            ("Bb Eb  F7 Bb\nOh my dear one", "B  E   F#7 B\nOh my dear one"),
            ("C G F     C\nUp a tree we go", "Db Ab Gb  Db\nUp a tree we go"),
            ("Eb\u{A0}\u{A0}Ab \nla", "E\u{A0}\u{A0}\u{A0}A \nla"),
            ("C\tG\t\tC\nla", "Db\tAb\t\tDb\nla"),
            ("Ebmaj7/G\tBb\nla", "Emaj7/G#\tB\nla"),
            ("Ebmaj7#5\tBb Eb\nla", "Emaj7#5 \tB  E\nla"),
            ("| Eb | Ab   | Eb |", "| E | A     | E |"),
            ("[Eb] [Ab]  [Eb]\nla", "[E] [A]  [E]\nla"),
        ],
    );
}

#[test]
fn a_stated_key_is_used_and_moved() {
    assert_moves(
        1,
        &[
            (
                "{key: F}\n[D]la\n{ KEY : C minor }\n[D]la",
                "{key: F#}\n[D#]la\n{ KEY : C# minor }\n[D#]la",
            ),
            ("{key:C}{capo: 2}\n[D]la\n{c: Solo [G]}", "{key:Db}{capo: 2}\n[Eb]la\n{c: Solo [Ab]}"),
            ("{meta: key Am}\n[A]\n[E]la", "{meta: key Bbm}\n[Bb]\n[F]la"),
            ("Key: Bb (capo 3)\nG C D G", "Key: B (capo 3)\nAb Db Eb Ab"),
        ],
    );
    let chart = || Chart::new("Am F C G");
    assert_eq!(chart().in_key("C".parse().unwrap()).roman(), "vi IV I V");
    assert_eq!(
        chart().in_key("Am".parse().unwrap()).transposed_to("F#".parse().unwrap()),
        "D#m B F# C#"
    );
    assert_eq!(Chart::new("C /B Am A#").nashville(), "1 /7 6m b7");
    assert_eq!(Chart::new("Key: C\nAm F C G").nashville(), "Key: C\n6m 4 1 5");
    assert_eq!(transpose("A# D# F", -12), "A# D# F");
}

#[test]
fn what_was_not_understood_is_listed() {
    let sheet =
        "{key: D dorian}\r\nC  Hm7  Fm#7 G gently\r\nwords\r\n[Chorus]\r\n[C]la [Gxyz]la [*Rit.]";
    let chart = Chart::new(sheet);
    let unknown = chart.unknown().map(|it| (it.text, it.line));
    assert_eq!(
        Vec::from_iter(unknown),
        [("D dorian", 1), ("Hm7", 2), ("Fm#7", 2), ("gently", 2), ("Gxyz", 5)]
    );
    assert!(chart.unknown().all(|it| sheet[it.offset..].starts_with(it.text)));
}

#[test]
fn other_notations_are_kept() {
    let moved = |sheet, notation| Chart::with_notation(sheet, notation).transposed_by(2);
    assert_eq!(moved("A E7/Gis Fism D Hm B A", Notation::German), "H F#7/A# G#m E C#m C H");
    assert_eq!(moved("Do  SOL7 Lam\nla la la", Notation::Solfege), "Re  LA7  Sim\nla la la");
}

#[test]
fn jumbled_text_loses_nothing() {
    let parts = "C|Bb|F#m7|G/b|/G|Am|A|E♭|(b9)|b9|*|N.C.|x2|la|Ah|Go|,|?|é|漢| | |  |\t|\u{A0}|\u{FEFF}|\n|\r\n|[|]|(|)|{|}|{key: |:|-|.|/";
    let (parts, mut rng) = (Vec::from_iter(parts.split('|')), Rng::with_seed(1));
    let fixed = |text: &str| text.replace(|it| "ABCDEFGabcdefg#♭♯() \u{A0}".contains(it), "");
    let mut changed = 0;
    for _ in 0..20_000 {
        let sheet =
            String::from_iter((0..rng.usize(..12)).map(|_| parts[rng.usize(..parts.len())]));
        let moved = transpose(&sheet, rng.i32(..));
        assert_eq!(fixed(&moved), fixed(&sheet), "{sheet:?}");
        changed += usize::from(moved != sheet);
    }
    assert!(changed > 2_000, "{changed}");
}

#[test]
fn every_chord_of_a_sheet_sounds_as_much_higher() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let chords = Vec::from_iter((0..6).map(|_| crate::chords::any_chord(&mut rng)));
        let symbols =
            chords.iter().map(ToString::to_string).filter(|it| it.len() < 30 && !it.contains(' '));
        let (sheet, step) = (Vec::from_iter(symbols).join("  "), rng.i32(1..12));
        let sounds = |sheet: &str, step| {
            let sound = |symbol| {
                crate::chords::chord(symbol).pitch_classes().transposed(PitchClass::wrapping(step))
            };
            Vec::from_iter(sheet.split_whitespace().map(sound))
        };
        assert_eq!(sounds(&transpose(&sheet, step), 0), sounds(&sheet, step), "{sheet}");
    }
}

#[test]
fn long_lines_are_read_whole() {
    for piece in ["[", "(", "C(", "C( ", "{", " ", "C-", "C\t", "[C]", "a", ":", "{meta: "] {
        let filler = piece.repeat(2_000);
        let moved = transpose(&format!("{filler}}}\n{filler}\n[C]la"), 2);
        assert!(moved.len() > 2 * filler.len() && moved.ends_with("\n[D]la"), "{piece}");
    }
}

//! A data grid that sorts row indices by the columns that were clicked.
//!
//! Each argument is a click. The last column clicked decides first, and a second click reverses it.
//!
//! `cargo run -p sort-cmp --example grid -- take capo capo`

use std::process::ExitCode;

use sort_cmp::{
    Comparator, Sorter, by_key, by_key_with, human_order, ignoring_ascii_case, optional,
};

struct Recording {
    take: &'static str,
    capo: u8,
    tempo: f32,
    note: Option<&'static str>,
}

const RECORDINGS: [Recording; 5] = [
    Recording { take: "take10", capo: 2, tempo: 96.0, note: Some("rushed") },
    Recording { take: "take2", capo: 0, tempo: f32::NAN, note: None },
    Recording { take: "take9", capo: 2, tempo: 92.5, note: Some("Best so far") },
    Recording { take: "take004", capo: 0, tempo: 88.0, note: Some("buzz in bar 3") },
    Recording { take: "take11", capo: 4, tempo: 92.5, note: None },
];

type RowOrder<'a> = Box<dyn Comparator<usize> + 'a>;

struct Grid<'a> {
    recordings: &'a [Recording],
    /// The recordings' indices, as they are shown.
    rows: Vec<usize>,
    /// Column names, the deciding one first, and whether each is reversed.
    clicked: Vec<(String, bool)>,
    sorter: Sorter,
}

impl<'a> Grid<'a> {
    fn new(recordings: &'a [Recording]) -> Self {
        let rows = (0..recordings.len()).collect();
        Self { recordings, rows, clicked: Vec::new(), sorter: Sorter::new() }
    }

    fn column(&self, name: &str) -> Result<RowOrder<'a>, String> {
        let all = self.recordings;
        Ok(match name {
            "take" => Box::new(by_key_with(|&row: &usize| all[row].take, human_order())),
            "capo" => Box::new(by_key(|&row: &usize| all[row].capo)),
            "tempo" => Box::new(by_key(|&row: &usize| all[row].tempo)),
            "note" => {
                Box::new(by_key_with(|&row: &usize| all[row].note, optional(ignoring_ascii_case())))
            }
            _ => return Err(format!("there is no column `{name}`: try take, capo, tempo or note")),
        })
    }

    fn click(&mut self, name: &str) -> Result<(), String> {
        let is_reversed = self
            .clicked
            .first()
            .is_some_and(|(first, was_reversed)| first == name && !was_reversed);
        let others = self.clicked.iter().filter(|(other, _)| other != name).cloned();
        let clicked = Vec::from_iter([(name.to_owned(), is_reversed)].into_iter().chain(others));

        let mut order = Vec::new();
        for (name, is_reversed) in &clicked {
            order.push(self.column(name)?.reversed_if(*is_reversed));
        }
        // Empty cells stay at the bottom whichever way a column runs.
        self.sorter.sort(&mut self.rows, order.missing_last());
        self.clicked = clicked;
        Ok(())
    }
}

fn main() -> ExitCode {
    let mut grid = Grid::new(&RECORDINGS);
    if let Err(error) = std::env::args().skip(1).try_for_each(|name| grid.click(&name)) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    println!("take     capo  tempo  note");
    for Recording { take, capo, tempo, note } in grid.rows.iter().map(|&row| &RECORDINGS[row]) {
        println!("{take:<8} {capo:>4} {tempo:>6.1}  {}", note.unwrap_or("-"));
    }
    ExitCode::SUCCESS
}

#[test]
fn clicks_order_the_rows() {
    let mut grid = Grid::new(&RECORDINGS);
    let clicks = [("take", [1, 3, 2, 0, 4]), ("note", [2, 3, 0, 1, 4]), ("note", [0, 3, 2, 1, 4])];
    for (column, rows) in clicks {
        grid.click(column).unwrap();
        assert_eq!(grid.rows, rows);
    }
    assert!(grid.click("key").is_err());
}

//! Ranks the rows of a `.npy` file of embeddings by their cosine with one of them.
//!
//! `cargo run --release -p simd-dot --example nearest -- embeddings.npy ROW [COUNT]`

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use ndarray::Array2;
use ndarray_npy::{ReadNpyError, read_npy};
use simd_dot::{Float, Matrix, Metric};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match run(&Vec::from_iter(std::env::args().skip(1))) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[String]) -> Result<()> {
    let (path, row, count) = match arguments {
        [path, row] => (path, number("ROW", row)?, 10),
        [path, row, count] => (path, number("ROW", row)?, number("COUNT", count)?),
        _ => return Err("usage: nearest FILE.npy ROW [COUNT]".into()),
    };
    let unreadable =
        |error| format!("cannot read {path} as a matrix of float32 or float64: {error}");
    match read_npy(path) {
        Err(ReadNpyError::WrongDescriptor(_)) => {
            rank::<f64>(&read_npy(path).map_err(unreadable)?, row, count)
        }
        read => rank::<f32>(&read.map_err(unreadable)?, row, count),
    }
}

fn number(name: &str, text: &str) -> Result<usize> {
    Ok(text.parse().map_err(|_| format!("{name} must be a whole number, not `{text}`"))?)
}

fn rank<T: Float>(embeddings: &Array2<T>, row: usize, count: usize) -> Result<()> {
    // This copies only a file that was saved column by column.
    let by_rows = embeddings.as_standard_layout();
    let cells = by_rows.as_slice().expect("the standard layout is one slice");
    let matrix = Matrix::new(cells, embeddings.ncols())?;
    let missing = || format!("there is no row {row}: the row count is {}", matrix.len());
    let query = matrix.row(row).ok_or_else(missing)?;

    let mut out = io::stdout().lock();
    for hit in matrix.top_k_where(query, Metric::Cosine, count, |index| index != row)? {
        writeln!(out, "{:>8} {:>9.6}", hit.index, hit.score)?;
    }
    Ok(())
}

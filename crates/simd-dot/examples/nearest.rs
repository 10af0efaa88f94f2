//! Ranks the rows of a `.npy` file of embeddings by their cosine with one of them.
//!
//! `cargo run --release -p simd-dot --example nearest -- embeddings.npy ROW [COUNT]`

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use ndarray::Array2;
use ndarray_npy::{ReadNpyError, read_npy};
use simd_dot::{Float, Hit, Index, Matrix, Metric, ShapeError};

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
    let hits = match read_npy(path) {
        Err(ReadNpyError::WrongDescriptor(_)) => {
            nearest_of_f64(&read_npy(path).map_err(unreadable)?, row, count)?
        }
        read => nearest_of_f32(&read.map_err(unreadable)?, row, count)?,
    };
    let mut out = io::stdout().lock();
    for (index, score) in hits {
        writeln!(out, "{index:>8} {score:>9.6}")?;
    }
    Ok(())
}

fn number(name: &str, text: &str) -> Result<usize> {
    Ok(text.parse().map_err(|_| format!("{name} must be a whole number, not `{text}`"))?)
}

/// A program with many queries would build the index once, and keep it.
fn nearest_of_f32(embeddings: &Array2<f32>, row: usize, count: usize) -> Result<Vec<(usize, f64)>> {
    search(embeddings, row, |matrix, query| {
        Index::new(matrix).top_k_where(query, Metric::Cosine, count, |index| index != row)
    })
}

/// An index takes only `f32`, so this scans the matrix.
fn nearest_of_f64(embeddings: &Array2<f64>, row: usize, count: usize) -> Result<Vec<(usize, f64)>> {
    search(embeddings, row, |matrix, query| {
        matrix.top_k_where(query, Metric::Cosine, count, |index| index != row)
    })
}

fn search<T: Float + Into<f64>>(
    embeddings: &Array2<T>,
    row: usize,
    rank: impl Fn(Matrix<T>, &[T]) -> std::result::Result<Vec<Hit<T>>, ShapeError>,
) -> Result<Vec<(usize, f64)>> {
    // This copies only a file that was saved column by column.
    let by_rows = embeddings.as_standard_layout();
    let cells = by_rows.as_slice().expect("the standard layout is one slice");
    let matrix = Matrix::new(cells, embeddings.ncols())?;
    let missing = || format!("there is no row {row}: the row count is {}", matrix.len());
    let hits = rank(matrix, matrix.row(row).ok_or_else(missing)?)?;
    Ok(hits.iter().map(|hit| (hit.index, hit.score.into())).collect())
}

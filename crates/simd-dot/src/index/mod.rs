//! [`Index`], which finds a matrix's best rows without reading most of them.

mod bound;
mod candidates;
mod centre;
mod codes;
#[cfg(feature = "rayon")]
mod parallel;
mod products;
mod rounding;
mod screen;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::fmt;

use codes::Codes;
use screen::Screen;

use crate::matrix::{Rows, Scan, Search, only};
use crate::simd::Backend;
use crate::{Hit, Matrix, Metric, ShapeError};

#[doc = include_str!("index.md")]
#[derive(Clone)]
pub struct Index<'a> {
    cells: Cells<'a>,
    /// Without them, every search is a plain scan.
    codes: Option<Codes>,
}

#[derive(Clone)]
enum Cells<'a> {
    Borrowed(Matrix<'a, f32>),
    Owned { cells: Vec<f32>, dimension: usize },
}

impl<'a> Index<'a> {
    /// Indexes the rows of `matrix`, which it goes on borrowing.
    #[must_use]
    pub fn new(matrix: Matrix<'a, f32>) -> Self {
        Self { cells: Cells::Borrowed(matrix), codes: Codes::new(Backend::best(), matrix) }
    }

    /// Indexes `cells` as rows of `dimension` elements, and keeps them. Since this index borrows
    /// nothing, it can be returned from a function or kept in an `Arc`.
    ///
    /// # Errors
    ///
    /// If `dimension` is 0, or the cells do not fill a whole number of rows.
    pub fn from_vec(cells: Vec<f32>, dimension: usize) -> Result<Self, ShapeError> {
        let codes = Codes::new(Backend::best(), Matrix::new(&cells, dimension)?);
        Ok(Self { cells: Cells::Owned { cells, dimension }, codes })
    }

    /// The rows that were indexed.
    #[must_use]
    pub fn matrix(&self) -> Matrix<'_, f32> {
        match self.cells {
            Cells::Borrowed(matrix) => matrix,
            Cells::Owned { ref cells, dimension } => Matrix::unpadded(cells, dimension),
        }
    }

    /// The `k` best rows, best first: the hits of [`Matrix::top_k`].
    ///
    /// # Errors
    ///
    /// If `query` is not as long as a row, or `metric` is not for floats.
    pub fn top_k(
        &self,
        query: &[f32],
        metric: Metric,
        k: usize,
    ) -> Result<Vec<Hit<f32>>, ShapeError> {
        Ok(only(self.one(query, metric)?.top_k(&self.matrix().all(), k)))
    }

    /// [`top_k`](Self::top_k) of only the rows at the indices `rows`, which may come in any order.
    /// A row that is listed twice is found once.
    ///
    /// # Errors
    ///
    /// As `top_k`, and if an index is beyond the last row.
    pub fn top_k_among(
        &self,
        query: &[f32],
        metric: Metric,
        k: usize,
        rows: &[usize],
    ) -> Result<Vec<Hit<f32>>, ShapeError> {
        Ok(only(self.one(query, metric)?.top_k(&Rows::Listed(&self.grouped(rows)?), k)))
    }

    /// [`top_k`](Self::top_k) of only the rows whose index `keep` accepts.
    ///
    /// `keep` is asked once about each row, in order.
    ///
    /// # Errors
    ///
    /// As `top_k`.
    pub fn top_k_where(
        &self,
        query: &[f32],
        metric: Metric,
        k: usize,
        keep: impl FnMut(usize) -> bool,
    ) -> Result<Vec<Hit<f32>>, ShapeError> {
        Ok(only(self.one(query, metric)?.top_k_where(&self.matrix().all(), k, keep)))
    }

    /// [`top_k`](Self::top_k) for each row of `queries`, in one pass over the index.
    ///
    /// # Errors
    ///
    /// As `top_k`.
    pub fn top_k_batch(
        &self,
        queries: Matrix<'_, f32>,
        metric: Metric,
        k: usize,
    ) -> Result<Vec<Vec<Hit<f32>>>, ShapeError> {
        Ok(self.batch(queries, metric)?.top_k(&self.matrix().all(), k))
    }

    /// Runs [`top_k`](Self::top_k), and returns how many rows it had to score in full.
    ///
    /// Use it to see how well the index suits your data. The count may differ between processors
    /// and between versions of this crate.
    ///
    /// # Errors
    ///
    /// As `top_k`.
    pub fn rows_scored(
        &self,
        query: &[f32],
        metric: Metric,
        k: usize,
    ) -> Result<usize, ShapeError> {
        Ok(self.one(query, metric)?.rows_scored(k))
    }

    fn one<'s>(&'s self, query: &'s [f32], metric: Metric) -> Result<Screen<'s>, ShapeError> {
        Ok(Screen::new(Scan::one(self.matrix(), query, metric)?, self.codes.as_ref()))
    }

    fn batch<'s>(
        &'s self,
        queries: Matrix<'s, f32>,
        metric: Metric,
    ) -> Result<Screen<'s>, ShapeError> {
        Ok(Screen::new(Scan::batch(self.matrix(), queries, metric)?, self.codes.as_ref()))
    }

    /// Checks a list of rows. The screen needs neighbours together, so a list that is long enough
    /// to be screened is sorted.
    fn grouped<'r>(&self, rows: &'r [usize]) -> Result<Cow<'r, [usize]>, ShapeError> {
        let matrix = self.matrix();
        matrix.listed(rows)?;
        let mut rows = Cow::Borrowed(rows);
        if self.codes.is_some() && screen::is_dense(rows.len(), matrix.len()) && !rows.is_sorted() {
            rows.to_mut().sort_unstable();
        }
        Ok(rows)
    }
}

impl<'a> From<Matrix<'a, f32>> for Index<'a> {
    fn from(matrix: Matrix<'a, f32>) -> Self {
        Self::new(matrix)
    }
}

/// Shows the shape alone, since the cells may be millions.
impl fmt::Debug for Index<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Index").field("matrix", &self.matrix()).finish_non_exhaustive()
    }
}

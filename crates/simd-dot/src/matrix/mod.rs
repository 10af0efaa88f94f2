//! [`Matrix`], which scores queries against many rows.

mod best;
mod merit;
mod metric;
#[cfg(feature = "rayon")]
pub(crate) mod parallel;
mod row_slices;
mod rows;
mod scan;
mod search;
#[cfg(test)]
mod tests;
mod tile;

use std::fmt;
use std::iter::FusedIterator;

pub(crate) use best::Best;
pub(crate) use merit::Merit;
pub use metric::Metric;
use row_slices::RowSlices;
pub(crate) use rows::Rows;
pub(crate) use scan::{MAX_TILE_ROWS, Scan};
pub(crate) use search::{Search, only};
pub(crate) use tile::{ByteScores, FloatScores, Tile};

use crate::{Element, Score, ShapeError};

/// A borrowed slice viewed as a row-major matrix, in which each row is one vector, such as an
/// embedding.
///
/// A search compares a *query* vector with every row. The result for a row is its *score*, which has
/// the same bits as the result of the function that the [`Metric`] names, such as [`dot`](crate::dot).
/// To search the same `f32` rows many times, build an [`Index`](crate::Index), which reads less memory.
///
/// ```
/// use simd_dot::{Hit, Matrix, Metric};
///
/// let points = Matrix::new(&[0.0, 0.0, 3.0, 4.0, 1.0, 1.0], 2)?;
/// let nearest = points.top_k(&[2.0, 2.0], Metric::SquaredEuclidean, 2)?;
/// assert_eq!(nearest, [Hit { index: 2, score: 2.0 }, Hit { index: 1, score: 5.0 }]);
/// # Ok::<_, simd_dot::ShapeError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Matrix<'a, T> {
    cells: &'a [T],
    dimension: usize,
    stride: usize,
}

/// A row that a search found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit<T> {
    /// The row's index in the matrix.
    pub index: usize,
    /// The row's score.
    pub score: T,
}

impl<'a, T> Matrix<'a, T> {
    /// Returns the number of rows.
    #[must_use]
    pub fn len(&self) -> usize {
        self.cells.len().div_ceil(self.stride)
    }

    /// Returns `true` if there are no rows.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Returns the number of elements in each row.
    #[must_use]
    pub fn dimension(&self) -> usize {
        self.dimension
    }

    /// Returns the row at `index`, or `None` if `index` is out of bounds.
    #[must_use]
    pub fn row(&self, index: usize) -> Option<&'a [T]> {
        self.cells.get(index.checked_mul(self.stride)?..)?.get(..self.dimension)
    }

    /// Returns an iterator over the rows, without any padding.
    pub fn rows(
        &self,
    ) -> impl DoubleEndedIterator<Item = &'a [T]> + ExactSizeIterator + FusedIterator + Clone + use<'a, T>
    {
        RowSlices { padded: self.cells.chunks(self.stride), dimension: self.dimension }
    }

    /// [`new`](Self::new), without the checks.
    pub(crate) fn unpadded(cells: &'a [T], dimension: usize) -> Self {
        Self { cells, dimension, stride: dimension }
    }

    /// The row at `index`, which must exist.
    #[inline(always)]
    pub(crate) fn at(&self, index: usize) -> &'a [T] {
        &self.cells[index * self.stride..][..self.dimension]
    }

    pub(crate) fn all(&self) -> Rows<'static> {
        Rows::Span(0..self.len())
    }

    pub(crate) fn listed<'r>(&self, indices: &'r [usize]) -> Result<Rows<'r>, ShapeError> {
        let rows = self.len();
        match indices.iter().find(|&&index| index >= rows) {
            Some(&index) => Err(ShapeError::NoSuchRow { index, rows }),
            None => Ok(Rows::Listed(indices)),
        }
    }
}

impl<'a, T: Element> Matrix<'a, T> {
    /// Views the slice `cells` as consecutive rows of `dimension` elements each.
    ///
    /// It takes constant time and copies nothing. An empty slice gives a matrix with no rows.
    ///
    /// # Errors
    ///
    /// Returns an error if `dimension` is 0, or if the length of `cells` is not a multiple of
    /// `dimension`.
    pub fn new(cells: &'a [T], dimension: usize) -> Result<Self, ShapeError> {
        match cells.len().checked_rem(dimension) {
            None => Err(ShapeError::ZeroDimension),
            Some(0) => Ok(Self::unpadded(cells, dimension)),
            Some(_) => Err(ShapeError::Ragged { len: cells.len(), dimension }),
        }
    }

    /// Views `cells` as rows of `dimension` elements that start `stride` elements apart.
    ///
    /// The elements between rows are padding, and are never read. The last row needs no padding after
    /// it. You can also use a stride to search by only the first `dimension` elements of longer
    /// vectors.
    ///
    /// ```
    /// # use simd_dot::Matrix;
    /// let padded = Matrix::with_stride(&[1u8, 2, 0, 0, 3, 4], 2, 4)?;
    /// assert_eq!(padded, Matrix::new(&[1, 2, 3, 4], 2)?);
    /// # Ok::<_, simd_dot::ShapeError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if `dimension` is 0, if `stride` is less than `dimension`, or if `cells` ends
    /// partway through a row.
    pub fn with_stride(
        cells: &'a [T],
        dimension: usize,
        stride: usize,
    ) -> Result<Self, ShapeError> {
        if dimension == 0 {
            return Err(ShapeError::ZeroDimension);
        }
        if stride < dimension {
            return Err(ShapeError::ShortStride { stride, dimension });
        }
        match cells.len() % stride {
            len if (1..dimension).contains(&len) => {
                Err(ShapeError::ShortLastRow { len, dimension })
            }
            _ => Ok(Self { cells, dimension, stride }),
        }
    }

    /// Scores every row against `query`, and writes the score of row `r` to `scores[r]`.
    ///
    /// # Errors
    ///
    /// Returns an error if the length of `query` differs from that of a row, if `metric` does not
    /// support this element type, or if the length of `scores` differs from the number of rows. Nothing
    /// is written in that case.
    pub fn scores(
        &self,
        query: &[T],
        metric: Metric,
        scores: &mut [Score<T>],
    ) -> Result<(), ShapeError> {
        Scan::one(*self, query, metric)?.scores(&self.all(), scores)
    }

    /// Like [`scores`](Self::scores), but scores only the rows whose indices are in `rows`.
    ///
    /// The score of row `rows[i]` goes to `scores[i]`.
    ///
    /// # Errors
    ///
    /// Fails as [`scores`](Self::scores) does, except that `scores` must be as long as `rows`. It also
    /// fails if an index in `rows` is out of bounds.
    pub fn scores_among(
        &self,
        query: &[T],
        metric: Metric,
        rows: &[usize],
        scores: &mut [Score<T>],
    ) -> Result<(), ShapeError> {
        Scan::one(*self, query, metric)?.scores(&self.listed(rows)?, scores)
    }

    /// Like [`scores`](Self::scores), but takes each row of `queries` as a query. It makes one pass
    /// over this matrix for all of them.
    ///
    /// The score of row `r` for query `q` goes to `scores[q * self.len() + r]`.
    ///
    /// # Errors
    ///
    /// Fails as [`scores`](Self::scores) does, except that the length of `scores` must be
    /// `queries.len() * self.len()`.
    pub fn scores_batch(
        &self,
        queries: Matrix<'_, T>,
        metric: Metric,
        scores: &mut [Score<T>],
    ) -> Result<(), ShapeError> {
        Scan::batch(*self, queries, metric)?.scores(&self.all(), scores)
    }

    /// Returns the `k` rows that score best against `query`, best first, or all rows if there are fewer
    /// than `k`.
    ///
    /// The [`Metric`] says whether high or low scores are best. Rows with equal scores are ordered by
    /// index, lowest first, and rows that score NaN come last. The memory used is proportional to `k`.
    ///
    /// # Errors
    ///
    /// Returns an error if the length of `query` differs from that of a row, or if `metric` does not
    /// support this element type.
    pub fn top_k(
        &self,
        query: &[T],
        metric: Metric,
        k: usize,
    ) -> Result<Vec<Hit<Score<T>>>, ShapeError> {
        Ok(only(Scan::one(*self, query, metric)?.top_k(&self.all(), k)))
    }

    /// Like [`top_k`](Self::top_k), but searches only the rows whose indices are in `rows`.
    ///
    /// The indices may come in any order. A row that is listed twice is returned at most once.
    ///
    /// # Errors
    ///
    /// Fails as [`top_k`](Self::top_k) does, and also if an index in `rows` is out of bounds.
    pub fn top_k_among(
        &self,
        query: &[T],
        metric: Metric,
        k: usize,
        rows: &[usize],
    ) -> Result<Vec<Hit<Score<T>>>, ShapeError> {
        Ok(only(Scan::one(*self, query, metric)?.top_k(&self.listed(rows)?, k)))
    }

    /// Like [`top_k`](Self::top_k), but searches only the rows for which `keep` returns `true`. The
    /// other rows are not read.
    ///
    /// `keep` is called once with the index of each row, in ascending order.
    ///
    /// ```
    /// # use simd_dot::{Matrix, Metric};
    /// let points = Matrix::new(&[0.0, 5.0, 6.0], 1)?;
    /// let others = points.top_k_where(&[5.0], Metric::SquaredEuclidean, 1, |index| index != 1)?;
    /// assert_eq!(others[0].index, 2);
    /// # Ok::<_, simd_dot::ShapeError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`top_k`](Self::top_k) does.
    pub fn top_k_where(
        &self,
        query: &[T],
        metric: Metric,
        k: usize,
        keep: impl FnMut(usize) -> bool,
    ) -> Result<Vec<Hit<Score<T>>>, ShapeError> {
        Ok(only(Scan::one(*self, query, metric)?.top_k_where(&self.all(), k, keep)))
    }

    /// Like [`top_k`](Self::top_k), but takes each row of `queries` as a query, and returns one list of
    /// hits for each. It makes one pass over this matrix for all of them.
    ///
    /// # Errors
    ///
    /// Fails as [`top_k`](Self::top_k) does.
    pub fn top_k_batch(
        &self,
        queries: Matrix<'_, T>,
        metric: Metric,
        k: usize,
    ) -> Result<Vec<Vec<Hit<Score<T>>>>, ShapeError> {
        Ok(Scan::batch(*self, queries, metric)?.top_k(&self.all(), k))
    }
}

/// Compares the rows, and not the padding between them.
impl<T: PartialEq> PartialEq for Matrix<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        self.dimension == other.dimension && self.rows().eq(other.rows())
    }
}

/// Shows only the shape, because there may be millions of elements.
impl<T> fmt::Debug for Matrix<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Matrix")
            .field("len", &self.len())
            .field("dimension", &self.dimension)
            .finish_non_exhaustive()
    }
}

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

/// Borrowed vectors of one length, such as embeddings, laid row after row.
///
/// Every score has the same bits as the function of two vectors that its [`Metric`] names. A
/// search reads every row. To search the same `f32` rows many times, build an [`Index`](crate::Index).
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
    /// The number of rows.
    #[must_use]
    pub fn len(&self) -> usize {
        self.cells.len().div_ceil(self.stride)
    }

    /// Whether there are no rows.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// The length of each row.
    #[must_use]
    pub fn dimension(&self) -> usize {
        self.dimension
    }

    /// The row at `index`, if there is one.
    #[must_use]
    pub fn row(&self, index: usize) -> Option<&'a [T]> {
        self.cells.get(index.checked_mul(self.stride)?..)?.get(..self.dimension)
    }

    /// The rows, in order.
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
    /// Views `cells` as rows of `dimension` elements, in constant time. There may be no rows.
    ///
    /// # Errors
    ///
    /// If `dimension` is 0, or the cells do not fill a whole number of rows.
    pub fn new(cells: &'a [T], dimension: usize) -> Result<Self, ShapeError> {
        match cells.len().checked_rem(dimension) {
            None => Err(ShapeError::ZeroDimension),
            Some(0) => Ok(Self::unpadded(cells, dimension)),
            Some(_) => Err(ShapeError::Ragged { len: cells.len(), dimension }),
        }
    }

    /// Views `cells` as rows of `dimension` elements that start `stride` elements apart.
    ///
    /// The padding between rows is never read, and the last row needs none. This also serves to
    /// search by only the first elements of longer vectors.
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
    /// If `dimension` is 0, `stride` is less than `dimension`, or the cells end within a row.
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

    /// Writes each row's score to `scores`.
    ///
    /// # Errors
    ///
    /// If `query` is not as long as a row, `metric` is not for this type of element, or `scores`
    /// does not have one place for each row. Nothing is then written.
    pub fn scores(
        &self,
        query: &[T],
        metric: Metric,
        scores: &mut [Score<T>],
    ) -> Result<(), ShapeError> {
        Scan::one(*self, query, metric)?.scores(&self.all(), scores)
    }

    /// [`scores`](Self::scores) of only the rows at the indices `rows`, in that order.
    ///
    /// # Errors
    ///
    /// As `scores`, and if an index is beyond the last row.
    pub fn scores_among(
        &self,
        query: &[T],
        metric: Metric,
        rows: &[usize],
        scores: &mut [Score<T>],
    ) -> Result<(), ShapeError> {
        Scan::one(*self, query, metric)?.scores(&self.listed(rows)?, scores)
    }

    /// [`scores`](Self::scores) for each row of `queries`, in one pass over this matrix.
    ///
    /// The score of row `r` for query `q` goes to `scores[q * self.len() + r]`.
    ///
    /// # Errors
    ///
    /// As `scores`, but `scores` must have one place for each query and row.
    pub fn scores_batch(
        &self,
        queries: Matrix<'_, T>,
        metric: Metric,
        scores: &mut [Score<T>],
    ) -> Result<(), ShapeError> {
        Scan::batch(*self, queries, metric)?.scores(&self.all(), scores)
    }

    /// The `k` best rows, best first, or all of them if there are fewer.
    ///
    /// Of equal scores the lower index comes first, and NaN comes last. The memory used is in
    /// proportion to `k`.
    ///
    /// # Errors
    ///
    /// If `query` is not as long as a row, or `metric` is not for this type of element.
    pub fn top_k(
        &self,
        query: &[T],
        metric: Metric,
        k: usize,
    ) -> Result<Vec<Hit<Score<T>>>, ShapeError> {
        Ok(only(Scan::one(*self, query, metric)?.top_k(&self.all(), k)))
    }

    /// [`top_k`](Self::top_k) of only the rows at the indices `rows`, which may come in any order.
    /// A row that is listed twice is found once.
    ///
    /// # Errors
    ///
    /// As `top_k`, and if an index is beyond the last row.
    pub fn top_k_among(
        &self,
        query: &[T],
        metric: Metric,
        k: usize,
        rows: &[usize],
    ) -> Result<Vec<Hit<Score<T>>>, ShapeError> {
        Ok(only(Scan::one(*self, query, metric)?.top_k(&self.listed(rows)?, k)))
    }

    /// [`top_k`](Self::top_k) of only the rows whose index `keep` accepts. The others are not read.
    ///
    /// `keep` is asked once about each row, in order.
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
    /// As `top_k`.
    pub fn top_k_where(
        &self,
        query: &[T],
        metric: Metric,
        k: usize,
        keep: impl FnMut(usize) -> bool,
    ) -> Result<Vec<Hit<Score<T>>>, ShapeError> {
        Ok(only(Scan::one(*self, query, metric)?.top_k_where(&self.all(), k, keep)))
    }

    /// [`top_k`](Self::top_k) for each row of `queries`, in one pass over this matrix.
    ///
    /// # Errors
    ///
    /// As `top_k`.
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

/// Shows the shape alone, since the cells may be millions.
impl<T> fmt::Debug for Matrix<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Matrix")
            .field("len", &self.len())
            .field("dimension", &self.dimension)
            .finish_non_exhaustive()
    }
}

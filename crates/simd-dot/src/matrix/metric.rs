//! The ways to score a row.

/// How a query is compared with a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// [`dot`](crate::dot). The highest score is the best.
    Dot,
    /// [`cosine`](crate::cosine), for floats. The highest score is the best.
    ///
    /// A [`Matrix`](crate::Matrix) stores no norms. For each row, every search computes two sums,
    /// the dot product and the row's own squares, and then a square root and a division. The queries
    /// of a batch share the squares.
    ///
    /// If you search a matrix often and may change its rows, [`normalize`](crate::normalize) them
    /// once and use `Dot`, which computes one sum. It ranks the rows in the same way but for
    /// rounding, and its scores are the cosines if the query is normalised too. An
    /// [`Index`](crate::Index) remembers what it needs of the norms, so it gains little from that.
    Cosine,
    /// [`squared_euclidean`](crate::squared_euclidean). The lowest score is the best.
    SquaredEuclidean,
    /// The number of bits that differ, as in [`hamming`](crate::hamming), for `u8` or `i8`. The
    /// lowest score is the best. The matrix's dimension counts bytes.
    Hamming,
}

impl Metric {
    pub(super) fn prefers_low(self) -> bool {
        matches!(self, Self::SquaredEuclidean | Self::Hamming)
    }
}

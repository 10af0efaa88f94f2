//! The ways to score a row.

/// How a query is compared with a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// [`dot`](crate::dot). The highest score is the best.
    Dot,
    /// [`cosine`](crate::cosine). The highest score is the best. To search a matrix often,
    /// [`normalize`](crate::normalize) its rows once and use `Dot`.
    Cosine,
    /// [`squared_euclidean`](crate::squared_euclidean). The lowest score is the best.
    SquaredEuclidean,
}

impl Metric {
    pub(super) fn prefers_low(self) -> bool {
        self == Self::SquaredEuclidean
    }
}

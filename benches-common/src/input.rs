//! An input that is described now and built when a case needs it.

use std::fmt;

use crate::{Rng, Throughput};

/// A labelled value of type `I` for the cases of a [`Group`](crate::Group), whose answer is an `A`.
///
/// ```
/// use benches_common::{Input, Throughput};
///
/// let noise: Input<Vec<u8>, usize> =
///     Input::new("1 MiB", |rng| (0..1 << 20).map(|_| rng.u8(..)).collect())
///         .throughput(Throughput::Bytes(1 << 20))
///         .full_only();
/// ```
#[must_use]
pub struct Input<I, A> {
    pub(crate) label: String,
    pub(crate) expected: Option<A>,
    pub(crate) throughput: Option<Throughput>,
    pub(crate) full_only: bool,
    seed: u64,
    build: Box<dyn Fn(&mut Rng) -> I>,
}

impl<I, A> Input<I, A> {
    /// Describes an input. `build` gets the same random numbers in every process, though another
    /// version of fastrand may give others.
    pub fn new(label: impl fmt::Display, build: impl Fn(&mut Rng) -> I + 'static) -> Self {
        Self {
            label: label.to_string(),
            expected: None,
            throughput: None,
            full_only: false,
            seed: 0,
            build: Box::new(build),
        }
    }

    /// Checks every case against a known answer, rather than against the baseline's.
    pub fn expect(self, answer: A) -> Self {
        Self { expected: Some(answer), ..self }
    }

    /// Declares how much one call processes.
    pub fn throughput(self, per_call: Throughput) -> Self {
        Self { throughput: Some(per_call), ..self }
    }

    /// Leaves the input out unless `cargo xtask` is given `--full`, or `BENCH_FULL=1` is set.
    pub fn full_only(self) -> Self {
        Self { full_only: true, ..self }
    }

    /// Picks other random numbers. The default seed is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub(crate) fn build(&self) -> I {
        (self.build)(&mut Rng::with_seed(self.seed))
    }
}

impl<I, A> fmt::Debug for Input<I, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("label", &self.label).finish_non_exhaustive()
    }
}

//! Criterion benchmarks whose cases must give the same answer.
//!
//! A [`Group`] crosses [`Input`]s with cases. Before a case is timed, its answer is checked against
//! the baseline's and its allocations are counted. Nothing is built until a case runs, so a process
//! that measures one benchmark pays for that one alone.
//!
//! ```no_run
//! use benches_common::{Criterion, Group, Input};
//!
//! fn maximum(criterion: &mut Criterion) {
//!     Group::new("maximum")
//!         .inputs([16, 1024].map(|len| {
//!             Input::new(len, move |rng| Vec::from_iter((0..len).map(|_| rng.u32(..))))
//!         }))
//!         .case("max", |values| values.iter().copied().max())
//!         .case("reduce", |values| values.iter().copied().reduce(u32::max))
//!         .register(criterion);
//! }
//!
//! benches_common::main!(maximum);
//! ```
//!
//! The result is an ordinary criterion binary: declare it with `harness = false`, and run it with
//! `cargo bench` or `cargo xtask bench`.

mod allocations;
mod case;
mod code;
mod driver;
mod group;
mod input;
#[cfg(feature = "native")]
mod native;

use std::time::Duration;

use allocations::Allocations;
pub use allocations::CountingAllocator;
pub use code::{Claim, subject};
pub use criterion::{Criterion, Throughput};
pub use fastrand::Rng;
pub use group::Group;
pub use input::Input;
#[cfg(feature = "native")]
pub use native::NativeRival;

/// Defines `main` to run the given `fn(&mut Criterion)`s, and installs the [`CountingAllocator`].
///
/// To keep another global allocator, use criterion's own macros instead. Groups work the same
/// there, but their allocations go uncounted.
#[macro_export]
macro_rules! main {
    ($($benchmark:path),+ $(,)?) => {
        #[global_allocator]
        static ALLOCATOR: $crate::CountingAllocator = $crate::CountingAllocator::new();

        fn main() {
            $crate::run(&[$($benchmark),+]);
        }
    };
}

/// The body of [`main!`].
#[doc(hidden)]
pub fn run(benchmarks: &[fn(&mut Criterion)]) {
    // Criterion's default of eight seconds a benchmark is too slow for groups of dozens of cases.
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for benchmark in benchmarks {
        benchmark(&mut criterion);
    }
    criterion.final_summary();
}

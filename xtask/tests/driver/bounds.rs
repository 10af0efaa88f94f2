//! The limits on what a run may cost, whatever its benchmarks do.

//! Verdicts on benchmarks whose true cost is known.

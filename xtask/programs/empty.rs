//! Prints the nanoseconds that a benchmark loop takes to pass an input on and do nothing with it.

use std::hint::black_box;
use std::time::Instant;

const CALLS: u32 = 1_000_000;

fn main() {
    let mut times = [0.0; 21].map(|_| {
        let start = Instant::now();
        for _ in 0..CALLS {
            black_box(*black_box(&0u64));
        }
        start.elapsed().as_secs_f64() * 1e9 / f64::from(CALLS)
    });
    times.sort_by(f64::total_cmp);
    println!("{}", times[times.len() / 2]);
}

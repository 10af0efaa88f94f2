//! Does code need to warm up? Times the parsing of a voicing with a plain stopwatch, over the first
//! calls of a fresh process, and with criterion.
//!
//! ```sh
//! cargo run --release -p pitch --example warm-up
//! ```

use std::env;
use std::error::Error;
use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use benches_common::Criterion;
use pitch::Voicing;

const PROCESSES: usize = 15;

/// A child's argument, and the name of its row.
const TIMERS: [(&str, &str); 4] = [
    ("1", "Stopwatch, the first call"),
    ("100", "Stopwatch, the first 100"),
    ("100000", "Stopwatch, the first 100,000"),
    ("criterion", "Criterion"),
];

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let Ok(timer) = env::var("WARM_UP_TIMER") else { return print_table() };
    if env::var("WARM_UP_PINNED")? == "true" {
        let core = core_affinity::get_core_ids().and_then(|cores| cores.last().copied());
        core.filter(|&core| core_affinity::set_for_current(core)).ok_or("cannot pin to a core")?;
    }
    match timer.parse() {
        Ok(calls) => println!("{}", stopwatch_ns(calls)),
        Err(_) => criterion(),
    }
    Ok(())
}

fn work() {
    black_box(black_box("x-3-2-0-1-0").parse::<Voicing>()).expect("the voicing is valid");
}

fn stopwatch_ns(calls: u32) -> f64 {
    // The clock's own first call is slow too, and is not what is being asked.
    black_box(Instant::now());
    let start = Instant::now();
    (0..calls).for_each(|_| work());
    start.elapsed().as_secs_f64() * 1e9 / f64::from(calls)
}

/// Prints `test parse ... bench: 25 ns/iter (+/- 1)`.
fn criterion() {
    let brief = Duration::from_millis(20);
    let criterion = Criterion::default().warm_up_time(brief).measurement_time(brief);
    criterion.nresamples(1001).configure_from_args().bench_function("parse", |it| it.iter(work));
}

fn print_table() -> Outcome<()> {
    // The rounds are interleaved, so that a slow spell of the machine meets every row.
    let mut samples = TIMERS.map(|_| [Vec::new(), Vec::new()]);
    for _ in 0..PROCESSES {
        for ((timer, _), [free, pinned]) in TIMERS.iter().zip(&mut samples) {
            free.push(in_fresh_process(timer, false)?);
            pinned.push(in_fresh_process(timer, true)?);
        }
    }
    println!("| ns per call: median (range) of {PROCESSES} processes | Not pinned | Pinned |");
    println!("| --- | ---: | ---: |");
    for ((_, name), cells) in TIMERS.iter().zip(samples) {
        let [free, pinned] = cells.map(|mut times| {
            times.sort_by(f64::total_cmp);
            format!("{:.0} ({:.0}–{:.0})", times[PROCESSES / 2], times[0], times[PROCESSES - 1])
        });
        println!("| {name} | {free} | {pinned} |");
    }
    Ok(())
}

fn in_fresh_process(timer: &str, is_pinned: bool) -> Outcome<f64> {
    let mut child = Command::new(env::current_exe()?);
    child.env("WARM_UP_TIMER", timer).env("WARM_UP_PINNED", is_pinned.to_string());
    // Criterion saves nothing here, but would ask cargo for a folder if it were given none.
    child.args(["--bench", "--noplot", "--discard-baseline", "--output-format=bencher"]);
    let output = child.env("CRITERION_HOME", env::temp_dir().join("pitch-warm-up")).output()?;
    let text = String::from_utf8(output.stdout)?.replace(',', "");
    let time = text.split_whitespace().find_map(|word| word.parse().ok());
    Ok(time.ok_or_else(|| String::from_utf8_lossy(&output.stderr).into_owned())?)
}

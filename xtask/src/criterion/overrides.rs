//! Tells from criterion's progress messages that a group has set times of its own.

use std::time::Duration;

use super::SAMPLES;

/// An override that adds less than this to a process is tolerated.
const SLACK: Duration = Duration::from_millis(200);

/// Whether `progress` announces much more than the times that were asked for.
pub(super) fn announced(progress: &str, warm_up: Duration, measurement: Duration) -> bool {
    let after = |marker| progress.lines().filter_map(move |line| Some(line.rsplit_once(marker)?.1));
    let exceeds =
        |text: &str, asked: Duration| time(text).is_some_and(|time| time > 2 * asked + SLACK);
    // Slow code overruns too, but then each sample is a single call.
    let is_least = |text: &str| text.contains(&format!("({SAMPLES} iterations)"));
    after(": Warming up for ").any(|text| exceeds(text, warm_up))
        || after(" samples in estimated ").any(|text| exceeds(text, measurement) && !is_least(text))
}

/// Reads the start of `500.00 ms`. Smaller units never matter.
fn time(text: &str) -> Option<Duration> {
    let mut words = text.split_whitespace();
    let number: f64 = words.next()?.parse().ok()?;
    let seconds = match words.next()? {
        "s" => number,
        "ms" => number / 1e3,
        _ => return None,
    };
    Duration::try_from_secs_f64(seconds).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_groups_own_times_are_told_from_slow_code() {
        for (progress, is_override) in [
            ("Warming up for 2.0000 ms", false),
            ("Warming up for 500.00 ms", true),
            ("Collecting 10 samples in estimated 10.001 ms (2.1M iterations)", false),
            ("Collecting 10 samples in estimated 3.0000 s (600M iterations)", true),
            ("Collecting 10 samples in estimated 4.0000 s (10 iterations)", false),
            ("Collecting 100 samples in estimated 40.000 s (100 iterations)", true),
        ] {
            let (line, ms) = (format!("Benchmarking a/b: {progress}\n"), Duration::from_millis);
            assert_eq!(announced(&line, ms(2), ms(10)), is_override, "{progress}");
        }
    }
}

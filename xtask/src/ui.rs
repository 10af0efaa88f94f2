//! Talks to the person at the terminal: results on standard output, the rest on standard error.
//!
//! Write errors are ignored, so that a closed pipe does not cost a run its result files.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use console::style;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub(crate) fn print(text: impl Display) {
    _ = writeln!(io::stdout(), "{text}");
}

pub(crate) fn status(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}

pub(crate) fn error(text: impl Display) {
    status(format_args!("{} {text}", style("error:").for_stderr().red().bold()));
}

/// "1 round", "2 rounds".
pub(crate) fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "40 s", "6 min", "2.5 h".
pub(crate) fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..180.0 => format!("{} s", seconds.ceil()),
        seconds @ ..5400.0 => format!("{:.0} min", seconds / 60.0),
        seconds => format!("{:.1} h", seconds / 3600.0),
    }
}

/// "`a`, `b`".
pub(crate) fn quoted<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    Vec::from_iter(names.into_iter().map(|name| format!("`{name}`"))).join(", ")
}

/// A bar with the time left on a terminal, and a plain line for each stage in a pipe.
///
/// It is drawn only between benchmark processes, so it takes no time from them.
pub(crate) struct Progress(ProgressBar);

impl Progress {
    pub(crate) fn new(steps: u64) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left")
            .expect("the template is valid");
        Self(ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear))
    }

    pub(crate) fn stage(&self, name: String) {
        if self.0.is_hidden() { status(name) } else { self.0.set_message(name) }
    }

    pub(crate) fn advance(&self, steps: u64) {
        self.0.inc(steps);
    }

    pub(crate) fn print(&self, text: impl Display) {
        self.0.suspend(|| print(text));
    }
}

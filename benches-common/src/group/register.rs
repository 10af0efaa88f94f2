//! Hands a group to criterion, and inspects each case before it is timed.

use std::cell::LazyCell;
use std::fmt::Debug;
use std::{array, ptr};

use criterion::{BenchmarkId, Criterion};

use super::Group;
use crate::Input;
use crate::case::{Case, Routine};
use crate::driver::{self, Inspection};

/// A case that forgets to restore its input is right the first time, so one call is not enough.
const CHECKED_CALLS: usize = 2;

/// Answers can be whole vectors, so a message shows only this many characters of one.
const SHOWN_CHARACTERS: usize = 200;

impl<I, A: Debug> Group<I, A> {
    /// Runs the benchmarks that criterion's filter selects.
    ///
    /// # Panics
    ///
    /// If a case gives a wrong answer, or the group has no input or no case.
    #[track_caller]
    pub fn register(self, criterion: &mut Criterion) {
        assert!(!self.inputs.is_empty(), "group `{}` has no input", self.name);
        assert!(!self.cases.is_empty(), "group `{}` has no case", self.name);
        for input in self.inputs.iter().filter(|input| !input.full_only || driver::wants_full()) {
            self.register_input(criterion, input);
        }
    }

    fn register_input(&self, criterion: &mut Criterion, input: &Input<I, A>) {
        // Criterion cannot unset a group's throughput, so each input starts the group afresh.
        let mut group = criterion.benchmark_group(&self.name);
        if let Some(throughput) = &input.throughput {
            group.throughput(throughput.clone());
        }
        let value = LazyCell::new(|| input.build());
        for case in &self.cases {
            let (mut routine, mut inspection) = (None, None);
            group.bench_function(BenchmarkId::new(&case.name, &input.label), |bencher| {
                let routine = routine.get_or_insert_with(|| {
                    let mut routine = case.code.prepare(&value);
                    if !driver::wants_timing_only() {
                        inspection = Some(self.inspect(case, &mut *routine, input, &value));
                    }
                    routine
                });
                routine.time(bencher);
            });
            if let Some(inspection) = inspection {
                inspection.publish();
            }
        }
    }

    fn inspect(
        &self,
        case: &Case<I, A>,
        routine: &mut dyn Routine<A>,
        input: &Input<I, A>,
        value: &I,
    ) -> Inspection {
        let answers: [A; CHECKED_CALLS] = array::from_fn(|_| routine.answer());
        let has_peers = self.cases.iter().filter(|case| !case.is_control).count() > 1;
        let has_reference = input.expected.is_some() || has_peers && !driver::baseline_failed();
        let checked = has_reference && !case.is_control;
        if checked {
            self.check(case, &answers, input, value);
        }
        // Counting a later call leaves out buffers and lazy tables that are built only once.
        let allocations = routine.allocations();
        let notes = if ptr::eq(case, &self.cases[0]) { &self.notes[..] } else { &[] };
        let notes = notes.iter().map(|describe| describe(value)).collect();
        Inspection {
            checked,
            allocations,
            notes,
            case: [self.name.clone(), case.name.clone()],
            timed_loop: routine.timed_loop(),
            claims: case.claims.clone(),
        }
    }

    fn check(&self, case: &Case<I, A>, answers: &[A], input: &Input<I, A>, value: &I) {
        let require = |call: usize, answer: &A, source: &str, reference: &A| {
            if !(self.agree)(answer, reference) {
                let id = format!("{}/{}/{}", self.name, case.name, input.label);
                let (answer, reference) = excerpts(answer, reference);
                panic!("`{id}` disagrees: call {call} gives {answer}, but {source} {reference}");
            }
        };
        if let Some(expected) = &input.expected {
            for (call, answer) in (1..).zip(answers) {
                require(call, answer, "the expected answer is", expected);
            }
        } else {
            let baseline = &self.cases[0];
            let source = format!("the baseline `{}` gives", baseline.name);
            let mut routine = baseline.code.prepare(value);
            for (call, answer) in (1..).zip(answers) {
                require(call, answer, &source, &routine.answer());
            }
        }
    }
}

/// Both values as text, cut down to the part around their first difference.
fn excerpts(left: &dyn Debug, right: &dyn Debug) -> (String, String) {
    let (left, right) = (format!("{left:?}"), format!("{right:?}"));
    let shared = left.chars().zip(right.chars()).take_while(|(l, r)| l == r).count();
    let start = shared.saturating_sub(SHOWN_CHARACTERS / 2);
    let excerpt = |text: &str| {
        let mut rest = text.chars().skip(start);
        let shown = String::from_iter(rest.by_ref().take(SHOWN_CHARACTERS));
        let mark = |is_cut| if is_cut { "..." } else { "" };
        format!("{}{shown}{}", mark(start > 0), mark(rest.next().is_some()))
    };
    (excerpt(&left), excerpt(&right))
}

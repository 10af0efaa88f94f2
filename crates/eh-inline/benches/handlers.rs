//! Does a handler stop a tiny function from being inlined?

use benches_common::{Criterion, Group, Input};
use eh_inline::{try_catch, try_finally};

fn inputs() -> [Input<Vec<u64>, u64>; 3] {
    [4, 16, 64].map(|len| Input::new(len, move |_| (1..=len).collect()).expect(len * (len + 1) / 2))
}

/// A tiny function that reads one element, and does something with a counter afterwards.
trait Read: Fn(&[u64], usize, &mut u64) -> u64 + Copy + 'static {}
impl<F: Fn(&[u64], usize, &mut u64) -> u64 + Copy + 'static> Read for F {}

/// What is done after each read.
trait After: Fn(&mut u64) + Copy + 'static {}
impl<F: Fn(&mut u64) + Copy + 'static> After for F {}

#[inline(never)]
fn caller(values: &[u64], counter: &mut u64, read: impl Read) -> u64 {
    (0..values.len()).map(|at| read(values, at, counter)).sum()
}

#[inline(never)]
fn not_inlined(values: &[u64], at: usize, counter: &mut u64, read: impl Read) -> u64 {
    read(values, at, counter)
}

fn with_reader(group: Group<Vec<u64>, u64>, name: &str, read: impl Read) -> Group<Vec<u64>, u64> {
    group.case_with(name, |_| 0, move |counter, values| caller(values, counter, read))
}

fn out_of_line(read: impl Read) -> impl Read {
    move |values: &[u64], at, counter: &mut u64| not_inlined(values, at, counter, read)
}

fn handlers(criterion: &mut Criterion, name: &str, after: impl After) {
    let plain = move |values: &[u64], at: usize, counter: &mut u64| {
        let value = values[at];
        after(counter);
        value
    };
    let finally = move |values: &[u64], at: usize, counter: &mut u64| {
        try_finally(counter, |_| values[at], after)
    };
    let guard = move |values: &[u64], at: usize, counter: &mut u64| {
        let _guard = scopeguard::guard(counter, after);
        values[at]
    };
    let catch = move |values: &[u64], at: usize, counter: &mut u64| {
        try_catch(|| plain(values, at, counter)).unwrap_or(0)
    };

    let mut group = Group::new(name).inputs(inputs());
    group = with_reader(group, "plain", plain);
    group = with_reader(group, "try_finally", finally);
    group = with_reader(group, "scopeguard", guard);
    group = with_reader(group, "try_catch", catch);
    group = with_reader(group, "plain, not inlined", out_of_line(plain));
    group = with_reader(group, "try_finally, not inlined", out_of_line(finally));
    group = with_reader(group, "try_catch, not inlined", out_of_line(catch));
    group.register(criterion);
}

fn bump(counter: &mut u64) {
    let next = *counter + 1;
    // SAFETY: a `&mut` is valid for writes.
    unsafe { std::ptr::write_volatile(counter, next) }
}

fn finally(criterion: &mut Criterion) {
    handlers(criterion, "finally", bump);
}

fn finally_check(criterion: &mut Criterion) {
    handlers(criterion, "finally-check", |counter: &mut u64| assert!(*counter != u64::MAX));
}

/// An iterator that must be closed, like a .NET enumerator.
struct Cursor<'a> {
    values: std::slice::Iter<'a, u64>,
    closings: &'a mut u64,
}

impl Iterator for Cursor<'_> {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        self.values.next().copied()
    }
}

impl Drop for Cursor<'_> {
    fn drop(&mut self) {
        bump(self.closings);
    }
}

fn foreach(criterion: &mut Criterion) {
    let by_hand = |closings: &mut u64, values: &Vec<u64>| {
        let (mut sum, mut at) = (0, 0);
        while at < values.len() {
            sum += values[at];
            at += 1;
        }
        bump(closings);
        sum
    };
    let with_destructor = |closings: &mut u64, values: &Vec<u64>| {
        let mut sum = 0;
        for value in (Cursor { values: values.iter(), closings }) {
            sum += value;
        }
        sum
    };
    let with_finally = |closings: &mut u64, values: &Vec<u64>| {
        try_finally(closings, |_| values.iter().sum(), bump)
    };
    Group::new("foreach")
        .inputs(inputs())
        .case_with("by hand", |_| 0, by_hand)
        .case_with("iterator with a destructor", |_| 0, with_destructor)
        .case_with("try_finally", |_| 0, with_finally)
        .register(criterion);
}

benches_common::main!(finally, finally_check, foreach);

//! Erases the type of a case without putting a dynamic call inside its timed loop.

use std::hint::black_box;

use criterion::Bencher;

use crate::{Allocations, Claim};

pub(crate) struct Case<I, A> {
    pub(crate) name: String,
    pub(crate) is_control: bool,
    /// Each with whether it should hold.
    pub(crate) claims: Vec<(Claim, bool)>,
    pub(crate) code: Box<dyn Prepare<I, A>>,
}

pub(crate) trait Prepare<I, A> {
    /// Does the case's set-up for one input.
    fn prepare<'a>(&'a self, input: &'a I) -> Box<dyn Routine<A> + 'a>;
}

/// A case that is ready to run on one input.
pub(crate) trait Routine<A> {
    fn answer(&mut self) -> A;
    fn allocations(&mut self) -> Option<Allocations>;
    fn time(&mut self, bencher: &mut Bencher<'_>);
    /// The function in which [`Self::time`] loops.
    fn timed_loop(&mut self) -> *const ();
}

/// The three steps of a case. Only `work` is on the clock.
pub(crate) struct Steps<SetUp, Work, Answer> {
    pub(crate) set_up: SetUp,
    pub(crate) work: Work,
    pub(crate) answer: Answer,
}

impl<I, A, State, Output, SetUp, Work, Answer> Prepare<I, A> for Steps<SetUp, Work, Answer>
where
    State: 'static,
    SetUp: Fn(&I) -> State,
    Work: Fn(&mut State, &I) -> Output,
    Answer: Fn(&State, Output) -> A,
{
    fn prepare<'a>(&'a self, input: &'a I) -> Box<dyn Routine<A> + 'a> {
        let state = (self.set_up)(input);
        Box::new(Prepared { input, state, work: &self.work, answer: &self.answer })
    }
}

struct Prepared<'a, I, State, Work, Answer> {
    input: &'a I,
    state: State,
    work: &'a Work,
    answer: &'a Answer,
}

impl<I, State, Output, Work, Answer> Prepared<'_, I, State, Work, Answer>
where
    Work: Fn(&mut State, &I) -> Output,
{
    /// Hides both arguments, so that no work moves out of a loop of calls.
    #[inline(always)]
    fn call(&mut self) -> Output {
        (self.work)(black_box(&mut self.state), black_box(self.input))
    }

    /// Its type names the one instance of criterion's loop that is both timed and disassembled.
    fn calls(&mut self) -> impl FnMut() -> Output {
        || self.call()
    }
}

impl<I, A, State, Output, Work, Answer> Routine<A> for Prepared<'_, I, State, Work, Answer>
where
    Work: Fn(&mut State, &I) -> Output,
    Answer: Fn(&State, Output) -> A,
{
    fn answer(&mut self) -> A {
        let output = self.call();
        (self.answer)(&self.state, output)
    }

    fn allocations(&mut self) -> Option<Allocations> {
        Allocations::of(|| self.call())
    }

    fn time(&mut self, bencher: &mut Bencher<'_>) {
        bencher.iter(self.calls());
    }

    fn timed_loop(&mut self) -> *const () {
        fn address<Output, Calls: FnMut() -> Output>(_: &Calls) -> *const () {
            <Bencher>::iter::<Output, Calls> as *const ()
        }
        address(&self.calls())
    }
}

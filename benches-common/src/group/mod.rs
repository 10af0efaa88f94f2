//! Declares a group.

mod register;

use std::fmt;

use crate::case::{Case, Prepare, Steps};
use crate::{Claim, Input};

/// Cases that compute the same answer of type `A` from each input of type `I`.
///
/// The first case is the baseline. Each pair of a case and an input becomes the criterion benchmark
/// `group/case/input`. Inputs of different types can share a table: register a `Group` of the same
/// name for each type.
///
/// ```
/// use benches_common::{Criterion, Group, Input};
/// use std::collections::HashSet;
///
/// fn lookup(criterion: &mut Criterion) {
///     Group::new("lookup")
///         .input(Input::new("100 keys", |_| Vec::from_iter(0..100)).expect(true))
///         .case("scan", |keys| keys.contains(&99))
///         .case_with(
///             "hash set",
///             |keys| HashSet::<i32>::from_iter(keys.clone()),
///             |set, _| set.contains(&99),
///         )
///         .register(criterion);
/// }
/// ```
#[must_use = "a group does nothing until it is registered"]
pub struct Group<I, A> {
    name: String,
    inputs: Vec<Input<I, A>>,
    cases: Vec<Case<I, A>>,
    notes: Vec<Note<I>>,
    agree: Agreement<A>,
}

type Note<I> = Box<dyn Fn(&I) -> String>;
type Agreement<A> = Box<dyn Fn(&A, &A) -> bool>;

impl<I: 'static, A: PartialEq + fmt::Debug + 'static> Group<I, A> {
    /// Starts a group whose answers must be equal.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            inputs: Vec::new(),
            cases: Vec::new(),
            notes: Vec::new(),
            agree: Box::new(A::eq),
        }
    }

    /// Adds an input.
    pub fn input(self, input: Input<I, A>) -> Self {
        self.inputs([input])
    }

    /// Adds several inputs.
    pub fn inputs(mut self, inputs: impl IntoIterator<Item = Input<I, A>>) -> Self {
        self.inputs.extend(inputs);
        self
    }

    /// Adds a case that times `work`.
    pub fn case(self, name: impl Into<String>, work: impl Fn(&I) -> A + 'static) -> Self {
        self.case_with(name, |_| (), move |(), input| work(input))
    }

    /// Adds a case that runs `set_up` once, off the clock, and times `work` on what it made.
    ///
    /// What it makes cannot borrow the input. Make a borrowing view in `work`, which gets both.
    pub fn case_with<S: 'static>(
        self,
        name: impl Into<String>,
        set_up: impl Fn(&I) -> S + 'static,
        work: impl Fn(&mut S, &I) -> A + 'static,
    ) -> Self {
        self.push(name.into(), Steps { set_up, work, answer: |_: &S, answer| answer })
    }

    /// Adds a case that leaves its answer in a buffer, which is kept from call to call.
    ///
    /// This suits work that destroys its input: copy the input into the buffer, work there, and add
    /// a [control](Self::mark_control) that only copies.
    pub fn case_in_place(self, name: impl Into<String>, work: impl Fn(&mut A, &I) + 'static) -> Self
    where
        A: Clone + Default,
    {
        let (set_up, answer) = (|_: &I| A::default(), |buffer: &A, ()| buffer.clone());
        self.push(name.into(), Steps { set_up, work, answer })
    }

    fn push(mut self, name: String, code: impl Prepare<I, A> + 'static) -> Self {
        self.cases.push(Case { name, is_control: false, claims: Vec::new(), code: Box::new(code) });
        self
    }

    /// Exempts the case just added from giving the right answer.
    ///
    /// # Panics
    ///
    /// Unless there is a case beyond the baseline, whose answer the others are held to.
    #[track_caller]
    pub fn mark_control(mut self) -> Self {
        let [_, .., case] = &mut self.cases[..] else {
            panic!(
                "in group `{}`, `mark_control` must follow a case other than the baseline",
                self.name
            )
        };
        case.is_control = true;
        self
    }

    /// Declares what holds for the machine code of the case just added. See [`subject`](crate::subject).
    ///
    /// # Panics
    ///
    /// If there is no case yet.
    #[track_caller]
    pub fn claim(self, claims: impl IntoIterator<Item = Claim>) -> Self {
        self.declare(claims, true)
    }

    /// Declares claims that must be seen to fail for the case just added. That shows that the check
    /// can fail.
    ///
    /// # Panics
    ///
    /// If there is no case yet.
    #[track_caller]
    pub fn refute(self, claims: impl IntoIterator<Item = Claim>) -> Self {
        self.declare(claims, false)
    }

    #[track_caller]
    fn declare(mut self, claims: impl IntoIterator<Item = Claim>, hold: bool) -> Self {
        let Some(case) = self.cases.last_mut() else {
            panic!("in group `{}`, a claim must follow the case that it is about", self.name)
        };
        case.claims.extend(claims.into_iter().map(|claim| (claim, hold)));
        self
    }

    /// Lets `agree(answer, reference)` decide whether an answer is right, in place of `==`.
    pub fn agree_when(self, agree: impl Fn(&A, &A) -> bool + 'static) -> Self {
        Self { agree: Box::new(agree), ..self }
    }

    /// Accepts a number that differs from the reference by at most `relative` times the reference's
    /// magnitude, plus `absolute`. An infinity agrees only with itself, and NaN with nothing.
    pub fn within(self, relative: f64, absolute: f64) -> Self
    where
        A: Copy + Into<f64>,
    {
        self.agree_when(move |&answer, &reference| {
            let (answer, reference): (f64, f64) = (answer.into(), reference.into());
            let is_near = (answer - reference).abs() <= relative * reference.abs() + absolute;
            answer == reference || reference.is_finite() && is_near
        })
    }

    /// Adds a line about each input to the report, such as the strategy that a library chose.
    pub fn note(mut self, describe: impl Fn(&I) -> String + 'static) -> Self {
        self.notes.push(Box::new(describe));
        self
    }
}

impl<I, A> fmt::Debug for Group<I, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Group")
            .field("name", &self.name)
            .field("inputs", &self.inputs)
            .field("cases", &Vec::from_iter(self.cases.iter().map(|case| &case.name)))
            .finish_non_exhaustive()
    }
}

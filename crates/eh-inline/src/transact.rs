//! All or nothing.

use crate::{Outcome, try_finally_with};

/// Runs `body` and then `commit`. If either fails or panics, runs `roll_back`.
///
/// So a commit that fails is rolled back too, and the body's value is then dropped.
///
/// # Errors
///
/// That of the body or of the commit.
///
/// ```
/// let mut rows = vec![1, 2];
/// let added = eh_inline::transact(
///     &mut rows,
///     |rows| Ok(rows.extend([5, 4])),
///     |rows| if rows.is_sorted() { Ok(()) } else { Err("out of order") },
///     |rows| rows.truncate(2),
/// );
/// assert_eq!((added, rows), (Err("out of order"), vec![1, 2]));
/// ```
#[inline]
pub fn transact<S, T, E>(
    state: S,
    body: impl FnOnce(&mut S) -> Result<T, E>,
    commit: impl FnOnce(&mut S) -> Result<(), E>,
    roll_back: impl FnOnce(S),
) -> Result<T, E> {
    // What goes unused is dropped first: a panic in its destructor would leak an error that is already
    // being returned.
    let attempt = |state: &mut S| match body(state) {
        Ok(value) => match commit(state) {
            Ok(()) => Ok(value),
            Err(error) => {
                drop(value);
                Err(error)
            }
        },
        Err(error) => {
            drop(commit);
            Err(error)
        }
    };
    try_finally_with(state, attempt, |state, outcome| {
        if !matches!(outcome, Outcome::Returned(Ok(_))) {
            roll_back(state);
        }
    })
}

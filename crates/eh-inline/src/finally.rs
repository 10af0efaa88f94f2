//! Cleanup after a body that may panic.

/// Runs `body`, then `cleanup`, whether the body returns or panics.
///
/// The body borrows `state` and the cleanup takes it. A panic goes on once the cleanup is done. If
/// the cleanup panics, the body's result is dropped.
///
/// ```
/// let mut log = Vec::new();
/// eh_inline::try_finally(&mut log, |log| log.push("work"), |log| log.push("close"));
/// assert_eq!(log, ["work", "close"]);
/// ```
#[inline]
pub fn try_finally<S, R>(state: S, body: impl FnOnce(&mut S) -> R, cleanup: impl FnOnce(S)) -> R {
    // Leaving the cleanup to a destructor would leak `result` if it panicked (rust-lang/rust#47949).
    let (result, state, cleanup) = guarded(state, body, cleanup);
    cleanup(state);
    result
}

/// Runs `body`, then `on_panic` only if the body panics. The panic goes on afterwards.
///
/// Only this body's panic counts: one that was already unwinding, as in a destructor, does not.
///
/// ```
/// let mut rows = vec![1, 2];
/// eh_inline::try_fault(&mut rows, |rows| rows.push(3), |rows| rows.truncate(2));
/// assert_eq!(rows, [1, 2, 3]);
/// ```
#[inline]
pub fn try_fault<S, R>(state: S, body: impl FnOnce(&mut S) -> R, on_panic: impl FnOnce(S)) -> R {
    let (result, state, on_panic) = guarded(state, body, on_panic);
    // Either may have a destructor that panics, with the same risk to `result`.
    drop((state, on_panic));
    result
}

/// Calls `handler` if `body` panics. Otherwise hands it back uncalled, with the result and the state.
#[inline]
fn guarded<S, R, H: FnOnce(S)>(state: S, body: impl FnOnce(&mut S) -> R, handler: H) -> (R, S, H) {
    let mut guard = Guard(None);
    let (state, _) = guard.0.insert((state, handler));
    let result = body(state);
    let Some((state, handler)) = guard.0.take() else { unreachable!("the guard was just armed") };
    (result, state, handler)
}

struct Guard<S, H: FnOnce(S)>(Option<(S, H)>);

impl<S, H: FnOnce(S)> Drop for Guard<S, H> {
    #[inline]
    fn drop(&mut self) {
        if let Some((state, handler)) = self.0.take() {
            handler(state);
        }
    }
}

//! What a benchmark says about its machine code, for `cargo xtask asm`.

/// Runs `work` in a function of its own, and marks that as what `cargo xtask asm` shows.
///
/// Call it from a case's timed work, at the cost of one call. In a case that does not, the subject is
/// the whole timed loop.
///
/// ```
/// use benches_common::{Claim, Group, Input, subject};
///
/// let group = Group::new("sum")
///     .input(Input::new(64, |_| Vec::from_iter(0..64_u64)))
///     .case("indexed", |values| subject(|| (0..values.len()).map(|at| values[at]).sum::<u64>()))
///     .claim([Claim::NoCalls, Claim::NoBoundsChecks]);
/// ```
// The driver knows this function by its name.
#[inline(never)]
pub fn subject<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// A property of the normal path through a [`subject`]: the code from which it can return without a
/// panic. `cargo xtask asm --check` tests it in the binary that is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Claim {
    /// It calls nothing.
    NoCalls,
    /// It checks no `[index]` or `[range]` of an array, slice or string, and nor does anything that it
    /// calls. Methods that assert for themselves, such as `split_at`, are not seen.
    NoBoundsChecks,
    /// It makes no call through a pointer or a vtable, and nor does anything that it calls.
    NoIndirectCalls,
}

impl Claim {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::NoCalls => "no-calls",
            Self::NoBoundsChecks => "no-bounds-checks",
            Self::NoIndirectCalls => "no-indirect-calls",
        }
    }
}

/// The distance from [`anchor`] to `address`, which is the same wherever the program is loaded.
pub(crate) fn offset(address: *const ()) -> isize {
    address.addr().wrapping_sub(anchor().addr()).cast_signed()
}

/// The driver knows this function by its name. No other has its code, so none is merged with it.
#[inline(never)]
fn anchor() -> *const () {
    anchor as *const ()
}

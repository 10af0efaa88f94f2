//! Panics as values.

use core::any::Any;
use core::error::Error;
use core::fmt;
use core::mem::{self, ManuallyDrop};
use std::boxed::Box;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::string::String;
use std::sync::{Mutex, PoisonError};

/// Runs `body` and returns its result, or returns an error if it panics.
///
/// Unlike [`catch_unwind`], this has no `UnwindSafe` bound, so be aware that a panic may leave the body's
/// data partly updated. The panic hook still runs, and by default prints the message. A foreign exception,
/// such as one thrown by C++, either aborts the process here or becomes an error with no message. The
/// standard library does not specify which.
///
/// # Errors
///
/// Returns the [`Panic`] if the body panics.
///
/// # Examples
///
/// ```
/// let caught = eh_inline::try_catch(|| -> u32 { panic!("out of tune") }).unwrap_err();
/// assert_eq!(caught.message(), Some("out of tune"));
/// ```
#[inline]
pub fn try_catch<R>(body: impl FnOnce() -> R) -> Result<R, Panic> {
    catch_unwind(AssertUnwindSafe(body)).map_err(Panic::new)
}

/// Like [`try_catch`], but catches a panic only if `filter` returns `true`. Any other panic propagates with
/// its original payload.
///
/// The filter runs after the body has unwound, so the cleanups inside the body have already run. In .NET,
/// an exception filter runs before them.
///
/// The filter is never asked about a foreign exception, such as one thrown by C++. As with
/// [`try_catch`], one that reaches this function may abort the process, whatever the filter would say.
///
/// # Errors
///
/// Returns the [`Panic`] if the body panics and the filter returns `true`.
///
/// # Examples
///
/// ```
/// struct Cancelled;
///
/// let caught = eh_inline::try_catch_if(
///     || -> u32 { std::panic::resume_unwind(Box::new(Cancelled)) },
///     |panic| panic.downcast_mut::<Cancelled>().is_some(),
/// );
/// assert!(caught.is_err());
/// ```
#[inline]
pub fn try_catch_if<R>(
    body: impl FnOnce() -> R,
    filter: impl FnOnce(&mut Panic) -> bool,
) -> Result<R, Panic> {
    match try_catch(body) {
        Ok(value) => {
            // Its destructor may panic, which would leak a value that is already being returned.
            drop(filter);
            Ok(value)
        }
        Err(mut panic) => {
            if filter(&mut panic) {
                Err(panic)
            } else {
                panic.resume()
            }
        }
    }
}

/// A caught panic. It is `Send` and `Sync`, so `?` can turn it into any boxed error.
///
/// It holds the panic's *payload*: the message of `panic!`, or the value given to `panic_any`. Dropping a
/// `Panic` drops the payload. If the payload's destructor panics, the new panic unwinds from there like any
/// other. Where nothing may unwind, such as just before returning to C code, pass the `Panic` to
/// [`mem::forget`].
pub struct Panic(ManuallyDrop<Payload>);

enum Payload {
    Literal(&'static str),
    Formatted(String),
    /// The mutex is never locked. It only makes a payload that is not `Sync` safe to share.
    Other(Mutex<Box<dyn Any + Send>>),
}

impl Panic {
    #[cold]
    fn new(payload: Box<dyn Any + Send>) -> Self {
        let payload = payload
            .downcast()
            .map(|text| Payload::Literal(*text))
            .or_else(|payload| payload.downcast().map(|text| Payload::Formatted(*text)))
            .unwrap_or_else(|payload| Payload::Other(Mutex::new(payload)));
        Self(ManuallyDrop::new(payload))
    }

    fn take(&mut self) -> Payload {
        mem::replace(&mut self.0, Payload::Literal(""))
    }

    /// Returns the panic's message, or `None` if the payload is neither a `&str` nor a `String`.
    #[must_use]
    pub fn message(&self) -> Option<&str> {
        match &*self.0 {
            Payload::Literal(text) => Some(text),
            Payload::Formatted(text) => Some(text),
            Payload::Other(_) => None,
        }
    }

    /// Returns the payload if it is a `T`.
    ///
    /// This takes `&mut self` because a `Panic` is `Sync`, but its payload might not be.
    pub fn downcast_mut<T: Any>(&mut self) -> Option<&mut T> {
        let payload: &mut dyn Any = match &mut *self.0 {
            Payload::Literal(text) => text,
            Payload::Formatted(text) => text,
            Payload::Other(payload) => {
                &mut **payload.get_mut().unwrap_or_else(PoisonError::into_inner)
            }
        };
        payload.downcast_mut()
    }

    /// Returns the payload with its original type, as [`catch_unwind`] would have returned it.
    #[must_use]
    pub fn into_payload(mut self) -> Box<dyn Any + Send> {
        match self.take() {
            Payload::Literal(text) => Box::new(text),
            Payload::Formatted(text) => Box::new(text),
            Payload::Other(payload) => payload.into_inner().unwrap_or_else(PoisonError::into_inner),
        }
    }

    /// Resumes unwinding with this panic, without running the panic hook again.
    pub fn resume(self) -> ! {
        resume_unwind(self.into_payload())
    }
}

// Left to the compiler, this code is copied into every catching function, which then grows too large
// to be inlined itself.
impl Drop for Panic {
    #[cold]
    #[inline(never)]
    fn drop(&mut self) {
        self.take();
    }
}

impl fmt::Debug for Panic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Panic").field("message", &self.message()).finish_non_exhaustive()
    }
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.message() {
            Some(message) => write!(f, "panicked: {message}"),
            None => f.write_str("panicked with a value that is not text"),
        }
    }
}

impl Error for Panic {}

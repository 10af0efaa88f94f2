//! Panics as values.

use core::any::Any;
use core::error::Error;
use core::fmt;
use core::mem::{self, ManuallyDrop};
use std::boxed::Box;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::string::String;
use std::sync::{Mutex, PoisonError};

/// Runs `body`, and returns its panic as an error.
///
/// No `UnwindSafe` bound is asked for, so whatever the body was changing may be left half changed.
/// The panic hook still runs, and by default prints the message. A foreign exception, such as one thrown
/// by C++, either aborts the process here or becomes an error with no message; std does not say which.
///
/// # Errors
///
/// If the body panics.
///
/// ```
/// let caught = eh_inline::try_catch(|| -> u32 { panic!("out of tune") }).unwrap_err();
/// assert_eq!(caught.message(), Some("out of tune"));
/// ```
#[inline]
pub fn try_catch<R>(body: impl FnOnce() -> R) -> Result<R, Panic> {
    catch_unwind(AssertUnwindSafe(body)).map_err(Panic::new)
}

/// [`try_catch`] for the panics that `filter` accepts. Any other goes on, with its payload.
///
/// The filter runs once the body has unwound, and so after the cleanups within it. On .NET it would
/// run before them.
///
/// The filter is never asked about a foreign exception, such as one thrown by C++. As with
/// [`try_catch`], one that reaches this function may abort the process, whatever the filter would say.
///
/// # Errors
///
/// If the body panics and the filter accepts that.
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
/// Dropping it drops the payload. If that panics, the new panic unwinds from there like any other.
/// Where nothing may unwind, as before a return to C, pass it to [`mem::forget`].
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

    /// The message, unless the panic carried something other than a `&str` or a `String`.
    #[must_use]
    pub fn message(&self) -> Option<&str> {
        match &*self.0 {
            Payload::Literal(text) => Some(text),
            Payload::Formatted(text) => Some(text),
            Payload::Other(_) => None,
        }
    }

    /// The value that the panic carried, if it is a `T`.
    ///
    /// This needs `&mut self` because the value need not be `Sync`, although a `Panic` is.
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

    /// The value that the panic carried, with its original type.
    #[must_use]
    pub fn into_payload(mut self) -> Box<dyn Any + Send> {
        match self.take() {
            Payload::Literal(text) => Box::new(text),
            Payload::Formatted(text) => Box::new(text),
            Payload::Other(payload) => payload.into_inner().unwrap_or_else(PoisonError::into_inner),
        }
    }

    /// Lets the panic go on, without running the panic hook again.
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

//! Rivals that are written in C or C++, and are loaded only if the user asks for them.

use std::env;
use std::error::Error;

use libloading::Library;

/// A shared library that an environment variable may name. It needs the feature `native`.
///
/// Nothing is linked, so a benchmark builds and runs without the library. Load its functions in a case's
/// set-up, and the processes that measure other cases never see it.
#[derive(Clone, Copy, Debug)]
pub struct NativeRival {
    variable: &'static str,
}

impl NativeRival {
    /// The library whose path or file name is in `variable`. `None` if that is unset or empty.
    #[must_use]
    pub fn named_by(variable: &'static str) -> Option<Self> {
        env::var_os(variable).filter(|path| !path.is_empty()).map(|_| Self { variable })
    }

    /// The function `name`. The library then stays loaded until the process ends.
    ///
    /// # Safety
    ///
    /// `F` must be the function's true pointer type, and the library's initialisers must be sound to run.
    ///
    /// # Panics
    ///
    /// If the library cannot be loaded, or has no such function.
    #[must_use]
    pub unsafe fn function<F: Copy>(self, name: &str) -> F {
        let path = env::var_os(self.variable).unwrap_or_default();
        let load = || {
            // SAFETY: the caller vouches for the initialisers.
            let library = Box::leak(Box::new(unsafe { Library::new(&path) }?));
            // SAFETY: the caller vouches for the type, and the library is never unloaded.
            unsafe { library.get::<F>(name.as_bytes()) }.map(|function| *function)
        };
        load().unwrap_or_else(|error| {
            let cause = error.source().unwrap_or(&error);
            panic!(
                "{} names {}, which does not give `{name}`: {cause}",
                self.variable,
                path.display()
            )
        })
    }
}

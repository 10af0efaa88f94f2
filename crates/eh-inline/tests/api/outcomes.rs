//! The forms that choose a cleanup by how a scope ended, and the errors that they give.
#![cfg(feature = "std")]

use std::cell::RefCell;
use std::error::Error;
use std::fmt;
use std::panic::resume_unwind;
use std::rc::Rc;

use eh_inline::*;

fn fail<T>() -> T {
    resume_unwind(Box::new("planned"))
}

#[test]
fn an_owned_transaction_ends_in_exactly_one_way() {
    type Step = fn() -> Result<(), &'static str>;
    let (works, refuses, panics): (Step, Step, Step) = (|| Ok(()), || Err("refused"), fail);
    for (body, commit, ending, result) in [
        (works, works, "commit", Some(Ok(()))),
        (works, refuses, "commit", Some(Err("refused"))),
        (works, panics, "commit", None),
        (refuses, works, "roll back", Some(Err("refused"))),
        (panics, works, "roll back", None),
    ] {
        let (mut log, value) = (Vec::new(), Rc::new(()));
        let outcome = try_catch(|| {
            let body = |_: &mut _| body().map(|()| Rc::clone(&value));
            let commit = |log: &mut Vec<_>| {
                log.push("commit");
                commit()
            };
            transact_owned(&mut log, body, commit, |log| log.push("roll back")).map(drop)
        });
        assert_eq!((outcome.ok(), &log[..], Rc::strong_count(&value)), (result, &[ending][..], 1));
    }
}

#[test]
fn an_error_is_dropped_if_rolling_back_panics() {
    let error = Rc::new(());
    let run = || transact_owned((), |()| Err::<(), _>(Rc::clone(&error)), Ok, |()| fail());
    assert!(try_catch(run).is_err());
    assert_eq!(Rc::strong_count(&error), 1);
}

#[test]
fn a_conditional_guard_heeds_only_a_panic_of_its_own_scope() {
    let log = RefCell::new(Vec::new());
    let scope = |panics: bool| {
        defer_on_unwind! { log.borrow_mut().push("unwind") }
        defer_on_success! { log.borrow_mut().push("success") }
        Guard::dismiss(guard_on_unwind((), |()| log.borrow_mut().push("dismissed")));
        Guard::dismiss(guard_on_success((), |()| log.borrow_mut().push("dismissed")));
        if panics {
            fail()
        }
    };
    scope(false);
    assert!(try_catch(|| scope(true)).is_err());
    let within_a_destructor = || {
        defer! { scope(false) }
        fail::<()>()
    };
    assert!(try_catch(within_a_destructor).is_err());
    assert_eq!(*log.borrow(), ["success", "unwind", "success"]);
}

#[test]
fn the_first_error_is_the_cause() {
    let errors =
        [UsingError::Body(1), UsingError::Close(2), UsingError::Both { body: 3, close: 4 }];
    assert_eq!(errors.map(UsingError::into_first), [1, 2, 3]);

    let both = || UsingError::Both { body: fmt::Error, close: std::io::Error::other("disk full") };
    assert!(both().source().is_none(), "its message already holds both causes");
    let boxed: Box<dyn Error> = both().with_source().into();
    assert!(boxed.source().unwrap().is::<fmt::Error>());
    assert_eq!(boxed.to_string(), "using a resource failed, and so did closing it (disk full)");
    // Parts that are not errors still make one.
    assert!(UsingError::<_, &str>::Body("text").source().is_none());
}

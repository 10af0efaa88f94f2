//! What runs, and what is dropped, on each way out of a body.
#![cfg(feature = "std")]
#![forbid(unsafe_code)]

use std::cell::RefCell;
use std::error::Error;
use std::io;
use std::panic::{panic_any, resume_unwind};
use std::rc::Rc;
use std::sync::Arc;

use eh_inline::{
    Guard, UsingError, defer, guard, transact, try_catch, try_catch_if, try_fault, try_finally,
    try_finally_with, using,
};

fn unwind() -> ! {
    resume_unwind(Box::new("planned"))
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

#[test]
fn a_return_runs_finally_but_not_fault() {
    let mut log = Vec::new();
    assert_eq!(try_finally(&mut log, |_| 7, |log| log.push("finally")), 7);
    assert_eq!(try_fault(&mut log, |_| 8, |log| log.push("fault")), 8);
    assert_eq!(log, ["finally"]);
}

#[test]
fn a_panic_runs_each_handler_once_from_the_inside_out_and_goes_on() {
    let mut log = Vec::new();
    let inner = |log: &mut &mut Vec<&str>| try_fault(log, |_| unwind(), |log| log.push("fault"));
    let caught = try_catch(|| try_finally(&mut log, inner, |log| log.push("finally")));
    assert_eq!(caught.unwrap_err().message(), Some("planned"));
    assert_eq!(log, ["fault", "finally"]);
}

#[test]
fn fault_ignores_a_panic_that_was_already_unwinding() {
    let mut log = Vec::new();
    let caught = try_catch(|| {
        let _outer =
            OnDrop(|| try_fault(&mut log, |log| log.push("body"), |log| log.push("fault")));
        unwind()
    });
    assert!(caught.is_err());
    assert_eq!(log, ["body"]);
}

#[test]
fn the_result_is_dropped_if_cleaning_up_panics() {
    let result = Rc::new(());
    assert!(try_catch(|| try_finally((), |()| Rc::clone(&result), |()| unwind())).is_err());
    assert!(try_catch(|| try_fault(OnDrop(|| unwind()), |_| Rc::clone(&result), drop)).is_err());
    let kept = |_: &mut ()| Ok::<_, ()>(Rc::clone(&result));
    assert!(try_catch(|| using((), kept, |()| -> Result<(), ()> { unwind() })).is_err());
    assert!(
        try_catch(|| using(
            (),
            |()| Ok::<_, ()>(OnDrop(|| unwind())),
            |()| Err(Rc::clone(&result))
        )
        .is_ok())
        .is_err()
    );
    assert!(try_catch(|| transact((), kept, |()| unwind(), drop)).is_err());
    assert!(
        try_catch(|| transact(
            (),
            |()| Err::<(), _>(Rc::clone(&result)),
            |()| Ok(()),
            |()| unwind()
        ))
        .is_err()
    );
    assert_eq!(Rc::strong_count(&result), 1);
}

#[test]
fn the_result_is_dropped_if_something_unused_panics_when_dropped() {
    let result = Rc::new(());
    let kept = || Rc::clone(&result);
    let bomb = || OnDrop(|| unwind());
    let (in_filter, in_commit) = (bomb(), bomb());
    let filter = |_: &mut _| {
        drop(in_filter);
        true
    };
    assert!(try_catch(|| try_catch_if(kept, filter)).is_err());
    let commit = |_: &mut ()| {
        drop(in_commit);
        Ok(())
    };
    assert!(try_catch(|| transact((), |()| Err::<(), _>(kept()), commit, drop)).is_err());
    assert!(try_catch(|| transact((), |()| Ok(bomb()), |()| Err(kept()), drop)).is_err());
    assert_eq!(Rc::strong_count(&result), 1);
}

#[test]
fn a_payload_keeps_its_type_when_resumed() {
    fn round_trip<T: Send + 'static>(payload: T) -> T {
        let caught = try_catch(|| try_catch(|| panic_any(payload)).unwrap_err().resume());
        *caught.unwrap_err().into_payload().downcast().unwrap()
    }
    assert_eq!(round_trip("literal"), "literal");
    assert_eq!(round_trip(String::from("formatted")), "formatted");
    assert_eq!(round_trip(42), 42);
}

#[test]
fn dropping_a_panic_drops_its_payload() {
    let payload = Arc::new(());
    let caught = try_catch(|| resume_unwind(Box::new(Arc::clone(&payload))));
    assert_eq!(Arc::strong_count(&payload), 2);
    drop(caught);
    assert_eq!(Arc::strong_count(&payload), 1);
}

#[test]
fn a_panic_is_an_ordinary_error() {
    let shown = |body: fn()| Box::<dyn Error + Send + Sync>::from(try_catch(body).unwrap_err());
    assert_eq!(shown(|| panic!("bar {}", u8::MAX)).to_string(), "panicked: bar 255");
    assert_eq!(shown(|| panic_any(1)).to_string(), "panicked with a value that is not text");
}

#[test]
fn a_cleanup_is_told_the_outcome() {
    let mut log = Vec::new();
    for body in [|| 7, || unwind()] {
        _ = try_catch(|| {
            try_finally_with(&mut log, |_| body(), |log, how| log.push(format!("{how:?}")))
        });
    }
    assert_eq!(log, ["Returned(7)", "Panicked"]);
}

#[test]
fn a_filter_runs_after_inner_cleanups_and_lets_other_panics_go_on() {
    let log = RefCell::new(Vec::new());
    let inner = || try_finally((), |()| panic_any(7_u8), |()| log.borrow_mut().push("cleanup"));
    let declining = || {
        let _ = try_catch_if(inner, |panic| {
            log.borrow_mut().push("filter");
            panic.message().is_some()
        });
        log.borrow_mut().push("not reached");
    };
    assert!(try_catch_if(declining, |panic| panic.downcast_mut() == Some(&mut 7_u8)).is_err());
    assert_eq!(*log.borrow(), ["cleanup", "filter"]);
    assert_eq!(try_catch_if(|| 7, |_| unwind()).unwrap(), 7);
}

#[test]
fn a_payload_that_panics_when_dropped_does_so_where_the_error_is_dropped() {
    let caught = try_catch(|| panic_any(OnDrop(|| unwind()))).unwrap_err();
    assert_eq!(try_catch(|| drop(caught)).unwrap_err().message(), Some("planned"));
}

#[test]
fn using_closes_on_every_path_and_keeps_both_errors() {
    for (body, close) in
        [(Ok(7), Ok(())), (Err("b"), Ok(())), (Ok(7), Err("c")), (Err("b"), Err("c"))]
    {
        let mut closings = 0;
        let used = using(
            &mut closings,
            |_| body,
            |closings| {
                *closings += 1;
                close
            },
        );
        let errors = (body.err(), close.err());
        let expected = if errors == (None, None) { Ok(7) } else { Err(errors) };
        assert_eq!(used.map_err(|error| (error.body().copied(), error.close().copied())), expected);
        assert_eq!((used.map_err(UsingError::into_parts), closings), (expected, 1));
    }
    let mut is_closed = false;
    let close = |()| Err::<(), _>(std::mem::replace(&mut is_closed, true));
    assert!(
        try_catch(|| using((), |()| -> Result<(), ()> { unwind() }, close)).is_err() && is_closed
    );
}

#[test]
fn both_errors_pass_through_the_question_mark() {
    let boxed =
        || -> Result<(), Box<dyn Error>> { Ok(using((), |()| Err("full"), |()| Err("gone"))?) };
    assert_eq!(boxed().unwrap_err().to_string(), "full; closing failed too: gone");

    let [body, close] =
        [io::ErrorKind::StorageFull, io::ErrorKind::BrokenPipe].map(io::Error::from);
    let error = io::Error::from(UsingError::Both { body, close });
    assert_eq!(error.kind(), io::ErrorKind::StorageFull);
    let both = error.downcast::<UsingError<io::Error, io::Error>>().unwrap();
    assert_eq!(both.close().map(io::Error::kind), Some(io::ErrorKind::BrokenPipe));
}

#[test]
fn a_transaction_rolls_back_unless_it_commits() {
    type Step = fn() -> Result<(), ()>;
    let (works, fails, panics): (Step, Step, Step) = (|| Ok(()), || Err(()), || unwind());
    for (body, commit, steps, result) in [
        (works, works, "bc", Some(Ok(()))),
        (fails, works, "br", Some(Err(()))),
        (panics, works, "br", None),
        (works, fails, "bcr", Some(Err(()))),
        (works, panics, "bcr", None),
    ] {
        let step = |name, step: Step| {
            move |log: &mut &mut String| {
                log.push(name);
                step()
            }
        };
        let mut log = String::new();
        let ended = try_catch(|| {
            transact(&mut log, step('b', body), step('c', commit), |log| log.push('r'))
        });
        assert_eq!((ended.ok(), log.as_str()), (result, steps));
    }
}

#[test]
fn guards_clean_up_last_first_unless_dismissed() {
    let log = RefCell::new(Vec::new());
    let caught = try_catch(|| {
        defer! { log.borrow_mut().push(1) }
        let mut changed = guard(0, |value| log.borrow_mut().push(value));
        *changed += 2;
        assert_eq!(Guard::dismiss(guard(9, |value| log.borrow_mut().push(value))), 9);
        defer! {
            let value = 3;
            log.borrow_mut().push(value);
        }
        unwind()
    });
    assert_eq!(caught.unwrap_err().message(), Some("planned"));
    assert_eq!(*log.borrow(), [3, 2, 1]);
}

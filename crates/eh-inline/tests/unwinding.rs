//! What runs, and what is dropped, on each way out of a body.
#![cfg(feature = "std")]

use std::error::Error;
use std::panic::{panic_any, resume_unwind};
use std::rc::Rc;
use std::sync::Arc;

use eh_inline::{try_catch, try_fault, try_finally};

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

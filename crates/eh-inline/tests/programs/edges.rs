//! Goes over the edge that its argument names, and prints what still ran.

use eh_inline::{defer, try_catch, try_fault, try_finally, using};

fn main() {
    let fail_twice = std::env::args().nth(1).as_deref() == Some("twice");
    let clean_up = |name: &str| {
        println!("{name}");
        assert!(!fail_twice, "the cleanup fails");
    };
    let caught = try_catch(|| {
        defer! { clean_up("defer") }
        let close = |()| -> Result<(), ()> {
            clean_up("close");
            Ok(())
        };
        let fault =
            |_: &mut ()| try_fault((), |()| panic!("the body fails"), |()| clean_up("fault"));
        let finally =
            |_: &mut ()| -> Result<(), ()> { try_finally((), fault, |()| clean_up("finally")) };
        using((), finally, close)
    });
    println!("{}", caught.unwrap_err());
}

//! A static table in a program that has neither std nor an allocator.
#![no_std]

use frozen_map::{StaticStrMap, static_str_map};

static STRINGS: StaticStrMap<u8> = static_str_map! { "A" => 5, "D" => 4 };

/// The number of the guitar string with this name, or 0.
pub extern "C" fn string_named(letter: u8) -> u8 {
    STRINGS.get(&[letter]).copied().unwrap_or(0)
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}

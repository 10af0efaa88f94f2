//! A set as text.

use core::fmt::{self, Write};

use super::PitchClassSet;
use crate::PitchClass;
use crate::text::{Cursor, Parsed, debug_as_display, from_str, padded};

from_str! {
    /// Parses digits with no separators, such as `047T`, or numbers separated by commas or spaces,
    /// such as `0, 4, 10`. `T` is ten and `E` is eleven. On their own, `10` and `11` are also ten
    /// and eleven, and not two digits.
    ///
    /// The members may be enclosed in `{}`, `[]` or `()`, and the empty set must be. It is an error
    /// to repeat a member.
    PitchClassSet, read
}

fn read(cursor: &mut Cursor) -> Parsed<PitchClassSet> {
    let brackets = [("{", "}"), ("[", "]"), ("(", ")")];
    let Some((_, close)) = brackets.into_iter().find(|(open, _)| cursor.eat(open)) else {
        return read_members(cursor);
    };
    cursor.skip_spaces();
    if cursor.eat(close) {
        return Ok(PitchClassSet::EMPTY);
    }
    let set = read_members(cursor)?;
    if cursor.eat(close) { Ok(set) } else { cursor.fail("the closing bracket") }
}

fn read_members(cursor: &mut Cursor) -> Parsed<PitchClassSet> {
    let mut ahead = *cursor;
    let first = ahead.take_while(|byte| byte.is_ascii_alphanumeric());
    let are_set_apart = pass_separator(&mut ahead) || matches!(first, "10" | "11");

    let mut set = PitchClassSet::EMPTY;
    loop {
        let start = *cursor;
        let class =
            if are_set_apart { PitchClass::read(cursor)? } else { PitchClass::read_digit(cursor)? };
        if set.contains(class) {
            return start.fail("a class that is not in the set yet");
        }
        set = set.with(class);
        let runs_on =
            !are_set_apart && cursor.peek().is_some_and(|byte| byte.is_ascii_alphanumeric());
        if !runs_on && !pass_separator(cursor) {
            return Ok(set);
        }
    }
}

/// Passes spaces and a comma, and says whether another member must follow.
fn pass_separator(cursor: &mut Cursor) -> bool {
    let (has_space, has_comma) = (cursor.skip_spaces(), cursor.eat(","));
    cursor.skip_spaces();
    has_comma || has_space && cursor.peek().is_some_and(|byte| byte.is_ascii_alphanumeric())
}

/// Prints as `{0,4,7,T}`.
impl fmt::Display for PitchClassSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(f, |text| {
            text.write_char('{')?;
            for (at, class) in self.iter().enumerate() {
                write!(text, "{}{class}", if at == 0 { "" } else { "," })?;
            }
            text.write_char('}')
        })
    }
}

debug_as_display!(PitchClassSet);

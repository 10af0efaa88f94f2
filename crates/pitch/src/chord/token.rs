//! The words and signs of a chord symbol.

use crate::text::Cursor;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    /// `M`, `ma`, `maj`, `major`
    Major,
    /// `Δ`, `^`: as `Major`, but a major seventh even with no number.
    Triangle,
    /// `j`, as in the German `Cj7`
    J,
    /// `m`, `mi`, `min`, `minor`
    Minor,
    /// `dim`, `o`, `°`, `0`
    Diminished,
    /// `ø`, `h`
    HalfDiminished,
    /// `aug`
    Augmented,
    /// `dom`
    Dominant,
    /// Minor, or a flat.
    Minus,
    /// Augmented, or a sharp.
    Plus,
    Sus,
    Add,
    /// `no`, `omit`
    Omit,
    Alt,
    Number(u8),
    /// The semitones that it adds.
    Accidental(i8),
    Open,
    Close,
    Comma,
    Slash,
}

impl Token {
    /// Reads nothing if no token is next.
    #[inline(always)]
    pub(super) fn read(cursor: &mut Cursor) -> Option<Self> {
        let token = match cursor.peek()? {
            b'1'..=b'9' => return read_number(cursor).map(Self::Number),
            b'm' | b'M' => return Some(read_m(cursor)),
            b'#' | b'b' => return cursor.accidental().map(Self::Accidental),
            b's' | b'S' if cursor.eat_word("sus") => return Some(Self::Sus),
            b'a' | b'A' if cursor.eat_word("add") => return Some(Self::Add),
            b'a' | b'A' if cursor.eat_word("aug") => return Some(Self::Augmented),
            b'a' | b'A' if cursor.eat_word("alt") => return Some(Self::Alt),
            b'd' | b'D' if cursor.eat_word("dim") => return Some(Self::Diminished),
            b'd' | b'D' if cursor.eat_word("dom") => return Some(Self::Dominant),
            b'n' | b'N' if cursor.eat_word("no") => return Some(Self::Omit),
            b'o' | b'O' if cursor.eat_word("omit") => return Some(Self::Omit),
            0x80.. => return read_sign(cursor),
            b'o' | b'0' => Self::Diminished,
            b'h' => Self::HalfDiminished,
            b'j' => Self::J,
            b'^' => Self::Triangle,
            b'-' => Self::Minus,
            b'+' => Self::Plus,
            b'(' => Self::Open,
            b')' => Self::Close,
            b',' => Self::Comma,
            b'/' => Self::Slash,
            _ => return None,
        };
        cursor.advance(1);
        Some(token)
    }
}

/// Numbers run together, as in `69` and `sus24`, so only 11 and 13 have two digits.
#[inline(always)]
pub(super) fn read_number(cursor: &mut Cursor) -> Option<u8> {
    let (number, len) = match cursor.rest() {
        [b'1', second @ (b'1' | b'3'), ..] => (10 + second - b'0', 2),
        [digit @ (b'2'..=b'7' | b'9'), ..] => (digit - b'0', 1),
        _ => return None,
    };
    cursor.advance(len);
    Some(number)
}

#[inline(always)]
fn read_m(cursor: &mut Cursor) -> Token {
    let by_case = if cursor.peek() == Some(b'M') { Token::Major } else { Token::Minor };
    let lowercase = |at: usize| cursor.rest().get(at).map_or(0, u8::to_ascii_lowercase);
    let (token, len) = match (lowercase(1), lowercase(2)) {
        (b'a', b'j') => (Token::Major, 3),
        // The `a` starts `add`, `alt` or `aug`.
        (b'a', b'd' | b'l' | b'u') => (by_case, 1),
        (b'a', _) => (Token::Major, 2),
        (b'i', b'n') => (Token::Minor, 3),
        (b'i', _) => (Token::Minor, 2),
        _ => (by_case, 1),
    };
    cursor.advance(len);
    if len == 3 && cursor.peek().is_some_and(|byte| byte.eq_ignore_ascii_case(&b'o')) {
        cursor.eat_word("or");
    }
    token
}

#[inline(always)]
fn read_sign(cursor: &mut Cursor) -> Option<Token> {
    if let Some(semitones) = cursor.accidental() {
        return Some(Token::Accidental(semitones));
    }
    let signs: [(&[&str], Token); 4] = [
        (&["Δ", "∆", "△"], Token::Triangle),
        (&["°", "º", "˚"], Token::Diminished),
        (&["ø", "Ø", "∅", "⌀"], Token::HalfDiminished),
        (&["−", "–"], Token::Minus),
    ];
    signs.into_iter().find_map(|(forms, token)| cursor.eat_any(forms).then_some(token))
}

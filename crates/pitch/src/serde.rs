//! Each type is stored as the text that it prints as, except the two that are plain numbers.

use core::fmt;
use core::marker::PhantomData;
use core::str::FromStr;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::harte::Label;
use crate::{
    Chord, Interval, Key, Note, ParseError, Pitch, PitchClass, PitchClassSet, SetClass, Symbol,
    Tuning, Voicing,
};

struct Text<T>(&'static str, PhantomData<T>);

impl<T: FromStr<Err = ParseError>> Visitor<'_> for Text<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(|error| E::custom(format_args!("{text:?} is not {}: {error}", self.0)))
    }
}

macro_rules! as_text {
    ($($type:ty: $what:literal),+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(Text($what, PhantomData))
            }
        }
    )+};
}

as_text! {
    Chord: "a chord symbol",
    Interval: "an interval",
    Key: "a key",
    Label: "a Harte label",
    Note: "a note",
    Pitch: "a pitch",
    SetClass: "a set class",
    Symbol: "a chord symbol, a bass or N.C.",
    Tuning: "a tuning",
    Voicing: "a voicing"
}

macro_rules! as_number {
    ($type:ident: $number:ty, $get:ident, $new:ident, $what:literal) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.$get().serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let number = <$number>::deserialize(deserializer)?;
                Self::$new(number).ok_or_else(|| {
                    Error::invalid_value(Unexpected::Unsigned(number.into()), &$what)
                })
            }
        }
    };
}

as_number!(PitchClass: u8, value, new, "a pitch class from 0 to 11");
as_number!(PitchClassSet: u16, bits, from_bits, "a mask of twelve bits");

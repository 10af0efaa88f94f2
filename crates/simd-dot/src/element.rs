//! The types that vectors can hold.

use std::fmt::{Debug, Display};
use std::ops::{Add, Div, Mul, Neg, Sub};

use crate::real::Real;
use crate::simd::Backend;
use crate::{bytes, terms};

/// A number that vectors can hold: `f32`, `f64`, `i8` or `u8`. The trait is sealed.
pub trait Element: Copy + Debug + Display + Default + PartialOrd + Send + Sync + 'static {
    /// The type of a sum of products: a float's own, `i64` for `i8`, and `u64` for `u8`.
    type Sum: Copy + Debug + Display + Default + PartialOrd + Send + Sync + 'static;

    #[doc(hidden)]
    fn sum_of_products(a: &[Self], b: &[Self], _: Seal) -> Self::Sum;

    #[doc(hidden)]
    fn sum_of_squared_differences(a: &[Self], b: &[Self], _: Seal) -> Self::Sum;
}

/// `f32` or `f64`. The trait is sealed.
#[expect(private_bounds, reason = "it seals the trait, and keeps the kernels' methods private")]
pub trait Float:
    Element<Sum = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Real
{
}

impl Float for f32 {}
impl Float for f64 {}

/// Cannot be named outside the crate, so methods that take it can be neither called nor written.
#[derive(Debug)]
pub struct Seal;

macro_rules! elements {
    ($($element:ty => $sum:ty, in $kernels:ident;)+) => {$(
        impl Element for $element {
            type Sum = $sum;

            #[inline]
            fn sum_of_products(a: &[Self], b: &[Self], _: Seal) -> $sum {
                $kernels::dot(Backend::best(), a, b) as $sum
            }

            #[inline]
            fn sum_of_squared_differences(a: &[Self], b: &[Self], _: Seal) -> $sum {
                $kernels::squared_euclidean(Backend::best(), a, b) as $sum
            }
        }
    )+};
}

elements! {
    f32 => f32, in terms;
    f64 => f64, in terms;
    i8 => i64, in bytes;
    u8 => u64, in bytes;
}

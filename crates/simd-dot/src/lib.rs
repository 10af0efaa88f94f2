#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod dispatch;
mod element;
mod error;
mod float;
mod kernel;
#[cfg(test)]
mod tests;

pub use element::Element;
pub use error::LengthMismatch;

/// The sum of the products of corresponding elements, in the crate's
/// [fixed order](crate#the-order-of-additions). Empty slices give +0.
///
/// # Panics
///
/// If the lengths differ. [`try_dot`] returns an error instead.
///
/// ```
/// assert_eq!(simd_dot::dot(&[0.5f32, 2.0], &[4.0, 3.0]), 8.0);
/// ```
#[inline]
#[must_use]
#[track_caller]
pub fn dot<T: Element>(a: &[T], b: &[T]) -> T::Sum {
    match try_dot(a, b) {
        Ok(sum) => sum,
        Err(mismatch) => mismatch.panic(),
    }
}

/// [`dot`], for slices whose lengths may differ.
///
/// # Errors
///
/// If they do.
#[inline]
pub fn try_dot<T: Element>(a: &[T], b: &[T]) -> Result<T::Sum, LengthMismatch> {
    LengthMismatch::check(a, b)?;
    Ok(T::dot(a, b, element::Seal))
}

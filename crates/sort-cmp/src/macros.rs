//! What the definitions of the crate's comparators share.

use core::marker::PhantomData;

/// Naming the element type lets `reversed` and `then` infer it. No element is ever stored.
pub(crate) type Element<T> = PhantomData<fn(&T)>;

/// Defines a comparator of `T` with some fields. Deriving its traits would demand them of `T` too.
macro_rules! comparator_type {
    ($(#[$doc:meta])* $name:ident<T $(, $field_type:ident)*> $(, $field:tt)* $(; $last:tt: $last_type:ty)?) => {
        $(#[$doc])*
        #[must_use]
        pub struct $name<T: ?Sized $(, $field_type)*>(pub(crate) $crate::macros::Element<T> $(, pub(crate) $field_type)* $(, pub(crate) $last_type)?);

        #[allow(clippy::non_canonical_clone_impl, reason = "it is `Copy` only if its fields are")]
        impl<T: ?Sized $(, $field_type: Clone)*> Clone for $name<T $(, $field_type)*> {
            fn clone(&self) -> Self {
                Self(self.0 $(, self.$field.clone())* $(, self.$last)?)
            }
        }

        impl<T: ?Sized $(, $field_type: Copy)*> Copy for $name<T $(, $field_type)*> {}

        impl<T: ?Sized $(, $field_type: Default)*> Default for $name<T $(, $field_type)*> {
            fn default() -> Self {
                Self(core::marker::PhantomData $(, $field_type::default())* $(, <$last_type>::default())?)
            }
        }

        impl<T: ?Sized $(, $field_type)*> core::fmt::Debug for $name<T $(, $field_type)*> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

/// Defines `compare` for a comparator that defines `compare_in`.
macro_rules! compare_plainly {
    ($item:ty) => {
        #[inline]
        fn compare(&self, a: &$item, b: &$item) -> core::cmp::Ordering {
            self.compare_in(a, b, $crate::mode::Mode::PLAIN)
        }
    };
}

pub(crate) use {comparator_type, compare_plainly};

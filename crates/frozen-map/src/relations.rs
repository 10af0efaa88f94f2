//! The relations that both kinds of set offer.

/// Defines the set relations from `iter`, `contains` and `is_lenient`, for members that are seen as `&$member`.
macro_rules! relations {
    ($member:ty) => {
        /// Returns `true` if `other` contains every member of this set.
        #[must_use]
        pub fn is_subset(&self, other: &Self) -> bool {
            self.difference(other).next().is_none()
        }

        /// Returns `true` if this set contains every member of `other`.
        #[must_use]
        pub fn is_superset(&self, other: &Self) -> bool {
            other.is_subset(self)
        }

        /// Returns `true` if no key is in both sets.
        #[must_use]
        pub fn is_disjoint(&self, other: &Self) -> bool {
            self.intersection(other).next().is_none()
        }

        /// Returns an iterator over the members that both sets contain. Each may come from either set.
        pub fn intersection<'a>(
            &'a self,
            other: &'a Self,
        ) -> impl core::iter::FusedIterator<Item = &'a $member> + Clone {
            // Only the set that is stricter about equality can be walked without missing a key.
            let is_swapped = (other.is_lenient(), other.len()) < (self.is_lenient(), self.len());
            let (walked, asked) = if is_swapped { (other, self) } else { (self, other) };
            walked.iter().filter(move |&member| asked.contains(member))
        }

        /// Returns an iterator over the members of this set that `other` does not contain.
        pub fn difference<'a>(
            &'a self,
            other: &'a Self,
        ) -> impl core::iter::FusedIterator<Item = &'a $member> + Clone {
            self.iter().filter(|&member| !other.contains(member))
        }

        /// Returns an iterator over the members of either set that the other does not contain.
        pub fn symmetric_difference<'a>(
            &'a self,
            other: &'a Self,
        ) -> impl core::iter::FusedIterator<Item = &'a $member> + Clone {
            self.difference(other).chain(other.difference(self))
        }

        /// Returns an iterator over the members of this set, followed by the members of `other` that this
        /// set does not contain.
        pub fn union<'a>(
            &'a self,
            other: &'a Self,
        ) -> impl core::iter::FusedIterator<Item = &'a $member> + Clone {
            self.iter().chain(other.difference(self))
        }
    };
}

/// Implements `|`, `&`, `^` and `-` on references, from the relations and `alike_with`.
macro_rules! operators {
    ($generics:tt $set:ty) => {
        operators!($generics $set, BitOr::bitor => union);
        operators!($generics $set, BitAnd::bitand => intersection);
        operators!($generics $set, BitXor::bitxor => symmetric_difference);
        operators!($generics $set, Sub::sub => difference);
    };
    ([$($generics:tt)*] $set:ty, $operator:ident::$method:ident => $relation:ident) => {
        impl<$($generics)*> core::ops::$operator for &$set {
            type Output = $set;

            fn $method(self, other: Self) -> $set {
                self.alike_with(self.$relation(other))
            }
        }
    };
}

pub(crate) use {operators, relations};

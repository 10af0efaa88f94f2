//! The relations that both kinds of set offer.

/// Defines the set relations from `iter`, `contains` and `is_lenient`, for members that are seen as `&$member`.
macro_rules! relations {
    ($member:ty) => {
        /// Whether `other` contains every member.
        #[must_use]
        pub fn is_subset(&self, other: &Self) -> bool {
            self.difference(other).next().is_none()
        }

        /// Whether this set contains every member of `other`.
        #[must_use]
        pub fn is_superset(&self, other: &Self) -> bool {
            other.is_subset(self)
        }

        /// Whether no key is in both sets.
        #[must_use]
        pub fn is_disjoint(&self, other: &Self) -> bool {
            self.intersection(other).next().is_none()
        }

        /// The members that both sets contain. Of two equal ones, either set's may be given.
        pub fn intersection<'a>(
            &'a self,
            other: &'a Self,
        ) -> impl core::iter::FusedIterator<Item = &'a $member> + Clone {
            // Only the set that is stricter about equality can be walked without missing a key.
            let is_swapped = (other.is_lenient(), other.len()) < (self.is_lenient(), self.len());
            let (walked, asked) = if is_swapped { (other, self) } else { (self, other) };
            walked.iter().filter(move |&member| asked.contains(member))
        }

        /// The members that `other` does not contain.
        pub fn difference<'a>(
            &'a self,
            other: &'a Self,
        ) -> impl core::iter::FusedIterator<Item = &'a $member> + Clone {
            self.iter().filter(|&member| !other.contains(member))
        }

        /// The members of either set that the other does not contain.
        pub fn symmetric_difference<'a>(
            &'a self,
            other: &'a Self,
        ) -> impl core::iter::FusedIterator<Item = &'a $member> + Clone {
            self.difference(other).chain(other.difference(self))
        }

        /// The members, and then those of `other` that this set does not contain.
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

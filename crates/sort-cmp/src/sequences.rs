//! Several orders, each breaking the ties of those before it.

use core::cmp::Ordering;

use crate::macros::{comparator_type, compare_plainly};
use crate::mode::Mode;
use crate::prefix::Prefix;
use crate::{Comparator, Keyed};

comparator_type! {
    /// The comparator from [`Comparator::then`].
    Then<T, A, B>, 1, 2
}

impl<T: ?Sized, A: Comparator<T>, B: Comparator<T>> Comparator<T> for Then<T, A, B> {
    compare_plainly!(T);

    #[inline(always)]
    fn compare_in(&self, a: &T, b: &T, mode: Mode) -> Ordering {
        self.1.compare_in(a, b, mode).then_with(|| self.2.compare_in(a, b, mode))
    }

    #[inline(always)]
    fn spell(&self, item: &T, prefix: &mut Prefix, mode: Mode) {
        self.1.spell(item, prefix, mode);
        if prefix.wants_more() {
            self.2.spell(item, prefix, mode);
        }
    }
}

impl<T: ?Sized, A: Keyed<T>, B: Comparator<T>> Keyed<T> for Then<T, A, B> {
    type Key = A::Key;

    #[inline(always)]
    fn compare_to_key(&self, item: &T, key: &A::Key, mode: Mode) -> Ordering {
        self.1.compare_to_key(item, key, mode)
    }
}

macro_rules! list {
    ($list:ty $(, $len:ident)?) => {
        /// Each comparator breaks the ties of those before it. An empty list treats all elements as
        /// equal.
        impl<T: ?Sized, C: Comparator<T> $(, const $len: usize)?> Comparator<T> for $list {
            compare_plainly!(T);

            #[inline]
            fn compare_in(&self, a: &T, b: &T, mode: Mode) -> Ordering {
                let mut orderings = self.iter().map(|order| order.compare_in(a, b, mode));
                orderings.find(|ordering| ordering.is_ne()).unwrap_or(Ordering::Equal)
            }

            #[inline]
            fn spell(&self, item: &T, prefix: &mut Prefix, mode: Mode) {
                for order in self {
                    if prefix.wants_more() {
                        order.spell(item, prefix, mode);
                    }
                }
            }
        }
    };
}

list!([C]);
list!([C; N], N);
#[cfg(feature = "alloc")]
list!(alloc::vec::Vec<C>);

//! What the collections' iterators share.

/// The items of the occupied slots among `slots`, of which `left` remain.
#[derive(Clone)]
pub(crate) struct Occupied<I> {
    pub(crate) slots: I,
    pub(crate) left: usize,
}

impl<I: Iterator> Occupied<I> {
    #[inline]
    pub(crate) fn next<T>(&mut self, item: impl FnMut(I::Item) -> Option<T>) -> Option<T> {
        self.left = self.left.checked_sub(1)?;
        self.slots.find_map(item)
    }
}

/// Implements the standard traits for a tuple struct whose first field is an [`Occupied`].
macro_rules! iterator {
    ($name:ident<$($parameter:tt),*> => $item:ty, |$this:ident, $slot:ident| $take:expr) => {
        impl<$($parameter),*> Iterator for $name<$($parameter),*> {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                let $this = self;
                $this.0.next(|$slot| $take)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.0.left, Some(self.0.left))
            }
        }

        impl<$($parameter),*> ExactSizeIterator for $name<$($parameter),*> {}
        impl<$($parameter),*> std::iter::FusedIterator for $name<$($parameter),*> {}

        impl<$($parameter),*> std::fmt::Debug for $name<$($parameter),*> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).field("len", &self.0.left).finish_non_exhaustive()
            }
        }
    };
}

/// Implements `Clone` for a borrowing iterator. Deriving it would ask that of the keys and values.
macro_rules! clone_by_fields {
    ($name:ident<$($parameter:tt),*>: $($field:tt),+) => {
        impl<$($parameter),*> Clone for $name<$($parameter),*> {
            fn clone(&self) -> Self {
                Self($(Clone::clone(&self.$field)),+)
            }
        }
    };
}

pub(crate) use {clone_by_fields, iterator};

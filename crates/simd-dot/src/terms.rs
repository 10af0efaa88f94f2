//! What each float function adds to a lane for one pair of elements.

use std::ops::{Add, Sub};

use crate::order::{sum, sums};
use crate::real::Real;
use crate::simd::{Backend, InstructionSet, Vector};

#[inline]
pub(crate) fn dot<T: Real>(backend: Backend, a: &[T], b: &[T]) -> T {
    sum(backend, Products, a, b).canonical()
}

#[inline]
pub(crate) fn squared_euclidean<T: Real>(backend: Backend, a: &[T], b: &[T]) -> T {
    sum(backend, SquaredDifferences, a, b).canonical()
}

#[inline]
pub(crate) fn dot_accurate<T: Real>(backend: Backend, a: &[T], b: &[T]) -> T {
    let [sum, error] = sums(backend, CompensatedProducts, a, b);
    if error.is_finite() { sum + error } else { at_the_edge(sum, a, b) }
}

/// Finishes [`dot_accurate`] where working out the error overflowed.
#[cold]
fn at_the_edge<T: Real>(sum: T, a: &[T], b: &[T]) -> T {
    if !sum.is_finite() {
        return sum.canonical();
    }
    // TwoSum can overflow on the way when a term is the largest float there is.
    let two = T::ONE + T::ONE;
    let [sum, error] =
        sums(Backend::Portable, Scaled(CompensatedProducts, [T::ONE / two, T::ONE]), a, b);
    ((sum + error) * two).canonical()
}

/// A float, or a register of them.
pub(crate) trait Addend: Copy + Add<Output = Self> + Sub<Output = Self> {}

impl<A: Copy + Add<Output = A> + Sub<Output = A>> Addend for A {}

/// `N` running sums over pairs of elements. A pair of zeros must change none of them.
pub(crate) trait Terms<T: Real, const N: usize>: Copy {
    fn add<S: InstructionSet>(
        self,
        sums: [Vector<T, S>; N],
        a: Vector<T, S>,
        b: Vector<T, S>,
    ) -> [Vector<T, S>; N];

    /// Joins the sums of two lanes or two blocks.
    #[inline(always)]
    fn join<A: Addend>(mut left: [A; N], right: [A; N]) -> [A; N] {
        for at in 0..N {
            left[at] = left[at] + right[at];
        }
        left
    }
}

/// Defines terms that need only say how the sums grow.
macro_rules! terms {
    ($(#[$doc:meta])* $name:ident: [$($sum:ident),+; $count:literal], |$a:tt, $b:tt| $next:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(crate) struct $name;

        impl<T: Real> Terms<T, $count> for $name {
            #[inline(always)]
            fn add<S: InstructionSet>(
                self,
                [$($sum),+]: [Vector<T, S>; $count],
                $a: Vector<T, S>,
                $b: Vector<T, S>,
            ) -> [Vector<T, S>; $count] {
                $next
            }
        }
    };
}

terms!(Products: [ab; 1], |a, b| [ab + a * b]);
terms!(Squares: [aa; 1], |a, _| [aa + a * a]);
terms!(SquaredDifferences: [sum; 1], |a, b| [sum + (a - b) * (a - b)]);
terms!(Angle: [ab, aa, bb; 3], |a, b| [ab + a * b, aa + a * a, bb + b * b]);
terms! {
    /// [`Angle`], for when the squares of `a` are known.
    AngleToKnown: [ab, bb; 2], |a, b| [ab + a * b, bb + b * b]
}

/// Other terms, of elements that are first multiplied by a factor for each vector.
#[derive(Clone, Copy)]
pub(crate) struct Scaled<K, T>(pub(crate) K, pub(crate) [T; 2]);

impl<T: Real, K: Terms<T, N>, const N: usize> Terms<T, N> for Scaled<K, T> {
    #[inline(always)]
    fn add<S: InstructionSet>(
        self,
        sums: [Vector<T, S>; N],
        a: Vector<T, S>,
        b: Vector<T, S>,
    ) -> [Vector<T, S>; N] {
        let Self(terms, [a_factor, b_factor]) = self;
        terms.add(sums, a.scaled(a_factor), b.scaled(b_factor))
    }

    #[inline(always)]
    fn join<A: Addend>(left: [A; N], right: [A; N]) -> [A; N] {
        K::join(left, right)
    }
}

/// The sum of [`Products`], and the sum of all its rounding errors: Dot2 of Ogita, Rump and Oishi.
#[derive(Clone, Copy)]
struct CompensatedProducts;

impl<T: Real> Terms<T, 2> for CompensatedProducts {
    #[inline(always)]
    fn add<S: InstructionSet>(
        self,
        sums: [Vector<T, S>; 2],
        a: Vector<T, S>,
        b: Vector<T, S>,
    ) -> [Vector<T, S>; 2] {
        let product = a * b;
        <Self as Terms<T, 2>>::join(sums, [product, a.mul_sub(b, product)])
    }

    #[inline(always)]
    fn join<A: Addend>([left, left_error]: [A; 2], [right, right_error]: [A; 2]) -> [A; 2] {
        // Knuth's TwoSum, which finds exactly what the addition lost.
        let sum = left + right;
        let right_part = sum - left;
        let lost = (left - (sum - right_part)) + (right - right_part);
        [sum, left_error + (right_error + lost)]
    }
}

//! Highway's vqsort, if `RIVAL_VQSORT` names its library.

use benches_common::NativeRival;

/// `hwy::VQSort(T*, size_t, SortAscending)`. The last argument is an empty struct, and is not passed.
type Sort<T> = unsafe extern "C" fn(*mut T, usize);

/// A type that vqsort has a function for.
pub(crate) trait Lane: Copy + 'static {
    /// Its letter in a mangled C++ name.
    const CODE: char;
}

impl Lane for i32 {
    const CODE: char = 'i';
}

impl Lane for f64 {
    const CODE: char = 'd';
}

pub(crate) fn vqsort<T: Lane>(library: NativeRival) -> impl Fn(&mut [T]) + Copy {
    let name = format!("_ZN3hwy6VQSortEP{}mNS_13SortAscendingE", T::CODE);
    // SAFETY: a mangled name spells out the types of the arguments.
    let sort: Sort<T> = unsafe { library.function(&name) };
    // SAFETY: the pointer and the length are one slice's.
    move |items| unsafe { sort(items.as_mut_ptr(), items.len()) }
}

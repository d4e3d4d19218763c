//! Slices that the host allocates.

use core::{
    ops::{Deref, DerefMut},
    ptr::NonNull,
};

use super::Host;

/// A type that can live in the host's fresh memory.
///
/// # Safety
/// All zero bytes are a valid value, the alignment is at most 64, and there is nothing to drop.
pub unsafe trait Zeroed {}

// SAFETY: an integer.
unsafe impl Zeroed for u64 {}
// SAFETY: an integer.
unsafe impl Zeroed for core::sync::atomic::AtomicU64 {}
// SAFETY: an array has no bytes but those of its elements.
unsafe impl<T: Zeroed, const N: usize> Zeroed for [T; N] {}

/// An owned slice. It is empty when the host has no memory to give.
pub struct Block<T> {
    host: Host,
    items: NonNull<[T]>,
}

// SAFETY: the block owns its items, as a `Box` does.
unsafe impl<T: Send> Send for Block<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Block<T> {}

impl<T: Zeroed> Block<T> {
    /// `wanted` zeroed items, or as many as are to be had by halving that number.
    pub fn at_most(host: Host, wanted: usize) -> Self {
        let mut count = wanted.min(isize::MAX as usize / 2 / size_of::<T>());
        while count > 0 {
            // SAFETY: the service has no precondition.
            let memory = unsafe { (host.allocate)(host.context, count * size_of::<T>()) };
            if let Some(memory) = NonNull::new(memory) {
                return Self { host, items: NonNull::slice_from_raw_parts(memory.cast(), count) };
            }
            count /= 2;
        }
        Self { host, items: NonNull::slice_from_raw_parts(NonNull::dangling(), 0) }
    }
}

impl<T> Deref for Block<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the block owns this memory, which is aligned and was valid when zeroed.
        unsafe { self.items.as_ref() }
    }
}

impl<T> DerefMut for Block<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `&mut self` makes the access unique.
        unsafe { self.items.as_mut() }
    }
}

impl<T> Drop for Block<T> {
    fn drop(&mut self) {
        if !self.is_empty() {
            let bytes = size_of_val::<[T]>(self);
            // SAFETY: the same host allocated these bytes, and nothing borrows them any more.
            unsafe { (self.host.release)(self.host.context, self.items.as_ptr().cast(), bytes) };
        }
    }
}

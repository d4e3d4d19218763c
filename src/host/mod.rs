//! All that the engine needs from outside: memory, a clock, threads and a seed.
#![allow(unsafe_code)]

mod memory;
#[cfg(feature = "std")]
mod system;
mod threads;

use core::{ffi::c_void, time::Duration};

pub(crate) use memory::{Block, Zeroed};
pub(crate) use threads::{Job, MAX_THREADS};

/// The function that a new thread runs.
pub type ThreadEntry = unsafe extern "C" fn(argument: *mut c_void) -> *mut c_void;

/// The services of the surrounding program. Any thread may call them, with `context`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Host {
    /// Entropy that differs from call to call. It leads, as 32-bit systems align it differently.
    pub seed: u64,
    /// How many cores the process may use.
    pub cores: usize,
    pub(crate) context: *mut c_void,
    /// Zeroed memory, aligned to 64 bytes, or null.
    pub(crate) allocate: unsafe extern "C" fn(context: *mut c_void, bytes: usize) -> *mut u8,
    /// Frees what `allocate` gave for the same `bytes`.
    pub(crate) release: unsafe extern "C" fn(context: *mut c_void, memory: *mut u8, bytes: usize),
    /// A monotonic clock.
    pub(crate) nanoseconds: unsafe extern "C" fn(context: *mut c_void) -> u64,
    /// Starts a thread with 512 KB of stack or more. Gives its handle, or 0 if it cannot.
    pub(crate) spawn: unsafe extern "C" fn(
        context: *mut c_void,
        entry: ThreadEntry,
        argument: *mut c_void,
    ) -> usize,
    /// Waits for a thread to end.
    pub(crate) join: unsafe extern "C" fn(context: *mut c_void, thread: usize),
}

// SAFETY: a host's services may be called from any thread.
unsafe impl Send for Host {}
// SAFETY: as for `Send`; the struct itself is never written through a shared reference.
unsafe impl Sync for Host {}

impl Host {
    /// The time since some fixed moment.
    pub(crate) fn now(&self) -> Duration {
        // SAFETY: the service has no precondition.
        Duration::from_nanos(unsafe { (self.nanoseconds)(self.context) })
    }
}

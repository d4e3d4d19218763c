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
    context: *mut c_void,
    /// Zeroed memory, aligned to 64 bytes, or null.
    allocate: unsafe extern "C" fn(context: *mut c_void, bytes: usize) -> *mut u8,
    /// Frees what `allocate` gave for the same `bytes`.
    release: unsafe extern "C" fn(context: *mut c_void, memory: *mut u8, bytes: usize),
    /// A monotonic clock.
    nanoseconds: unsafe extern "C" fn(context: *mut c_void) -> u64,
    /// Starts a thread with 512 KB of stack or more. Gives its handle, or 0 if it cannot.
    spawn: unsafe extern "C" fn(
        context: *mut c_void,
        entry: ThreadEntry,
        argument: *mut c_void,
    ) -> usize,
    /// Waits for a thread to end.
    join: unsafe extern "C" fn(context: *mut c_void, thread: usize),
    /// How many cores the process may use.
    pub cores: usize,
    /// Entropy that differs from call to call.
    pub seed: u64,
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

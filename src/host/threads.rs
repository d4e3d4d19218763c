//! Helper threads that borrow from their caller.

use core::{
    ffi::c_void,
    sync::atomic::{AtomicBool, Ordering},
};

use super::Host;

/// The most threads in one search.
pub const MAX_THREADS: usize = 64;

/// Work that a search can do without.
pub trait Job: Send {
    fn run(&mut self);
}

impl Host {
    /// Runs `main` here and each job on a thread of its own, if the host has one to give. Then
    /// it sets `done`, which the jobs must watch, and joins them, even if `main` panics.
    pub(crate) fn run_beside<'j, J: Job + 'j, R>(
        &self,
        jobs: impl Iterator<Item = &'j mut J>,
        done: &AtomicBool,
        main: impl FnOnce() -> R,
    ) -> R {
        let mut crew = Crew { host: self, done, threads: [0; MAX_THREADS] };
        for (thread, job) in crew.threads.iter_mut().zip(jobs) {
            let job = core::ptr::from_mut(job).cast();
            // SAFETY: `enter::<J>` gets a unique `J`, which outlives the join in `Crew::drop`.
            *thread = unsafe { (self.spawn)(self.context, enter::<J>, job) };
        }
        main()
    }
}

struct Crew<'a> {
    host: &'a Host,
    done: &'a AtomicBool,
    threads: [usize; MAX_THREADS],
}

impl Drop for Crew<'_> {
    fn drop(&mut self) {
        self.done.store(true, Ordering::Relaxed);
        for &thread in self.threads.iter().filter(|&&thread| thread != 0) {
            // SAFETY: `spawn` gave this handle, and it is joined only here.
            unsafe { (self.host.join)(self.host.context, thread) };
        }
    }
}

unsafe extern "C" fn enter<J: Job>(job: *mut c_void) -> *mut c_void {
    // SAFETY: `run_beside` passes a unique reference that lasts until this thread is joined.
    let job = unsafe { &mut *job.cast::<J>() };
    // No thread waits for a helper's result, so one that panics just ends.
    #[cfg(feature = "std")]
    drop(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| job.run())));
    #[cfg(not(feature = "std"))]
    job.run();
    core::ptr::null_mut()
}

//! The host on a POSIX system. It calls the C library directly, because the standard library's
//! threads leave memory behind and its count of cores opens files.

use core::{ffi::c_void, mem::zeroed, ptr::null_mut};

use super::{Host, ThreadEntry};

const STACK_BYTES: usize = 512 << 10;

impl Host {
    /// The operating system's memory, clock and threads, and a fresh seed.
    pub fn system() -> Self {
        let context: *mut c_void = null_mut();
        // Calls that start in the same nanosecond differ in their process or their stack.
        let place = (&raw const context).addr() as u64 ^ u64::from(std::process::id()) << 40;
        let seed = nanoseconds(context) ^ place.rotate_left(20);
        Self { context, allocate, release, nanoseconds, spawn, join, cores: cores(), seed }
    }
}

#[cfg(target_os = "linux")]
fn cores() -> usize {
    // SAFETY: a zeroed set is valid, and the call writes no more than the size that it is told.
    unsafe {
        let mut allowed: libc::cpu_set_t = zeroed();
        libc::sched_getaffinity(0, size_of_val(&allowed), &mut allowed);
        libc::CPU_COUNT(&allowed).max(1) as usize
    }
}

#[cfg(not(target_os = "linux"))]
fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

extern "C" fn allocate(_: *mut c_void, bytes: usize) -> *mut u8 {
    let (access, kind) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANON);
    // SAFETY: a new anonymous mapping touches no existing memory.
    let memory = unsafe { libc::mmap(null_mut(), bytes, access, kind, -1, 0) };
    if memory == libc::MAP_FAILED {
        return null_mut();
    }
    // Tables are probed at random, so large pages save both page faults and TLB misses.
    #[cfg(target_os = "linux")]
    // SAFETY: the advice covers only the new mapping.
    unsafe {
        libc::madvise(memory, bytes, libc::MADV_HUGEPAGE)
    };
    memory.cast()
}

unsafe extern "C" fn release(_: *mut c_void, memory: *mut u8, bytes: usize) {
    // SAFETY: the caller passes a whole mapping from `allocate`.
    unsafe { libc::munmap(memory.cast(), bytes) };
}

extern "C" fn nanoseconds(_: *mut c_void) -> u64 {
    // SAFETY: a zeroed `timespec` is valid, and the call writes only to it.
    let time = unsafe {
        let mut time: libc::timespec = zeroed();
        libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut time);
        time
    };
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}

unsafe extern "C" fn spawn(_: *mut c_void, entry: ThreadEntry, argument: *mut c_void) -> usize {
    // SAFETY: the attributes are initialised before use. The transmute only drops `unsafe` from
    // the entry's type, and the caller vouches for its argument.
    unsafe {
        let entry =
            core::mem::transmute::<ThreadEntry, extern "C" fn(*mut c_void) -> *mut c_void>(entry);
        let (mut thread, mut attributes) = (zeroed(), zeroed());
        libc::pthread_attr_init(&mut attributes);
        libc::pthread_attr_setstacksize(&mut attributes, STACK_BYTES);
        let failure = libc::pthread_create(&mut thread, &attributes, entry, argument);
        libc::pthread_attr_destroy(&mut attributes);
        if failure == 0 { thread as usize } else { 0 }
    }
}

unsafe extern "C" fn join(_: *mut c_void, thread: usize) {
    // SAFETY: the caller passes a handle from `spawn`, once.
    unsafe { libc::pthread_join(thread as libc::pthread_t, null_mut()) };
}

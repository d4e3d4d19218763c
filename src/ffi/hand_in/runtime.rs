//! What compiled Rust expects to find around it: a panic handler and the memory functions. The C
//! library's are out of reach, as the engine's code has no relocations.

use core::{
    ffi::{c_int, c_void},
    sync::atomic::{Ordering, compiler_fence},
};

// The wrapper places a jump to its `teamABAbandon` at this address, just past the engine's code.
// A call with no argument and no return in the Windows convention suits the other one too.
#[cfg(target_arch = "x86_64")]
unsafe extern "win64" {
    safe fn outflank_abandon() -> !;
}
#[cfg(not(target_arch = "x86_64"))]
unsafe extern "C" {
    safe fn outflank_abandon() -> !;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    outflank_abandon()
}

type Chunk = [u8; 32];

/// Calls `visit` for each index. The fence keeps the compiler from turning such a loop back into
/// a call to the function that it implements.
#[inline(always)]
fn each(indices: impl Iterator<Item = usize>, mut visit: impl FnMut(usize)) {
    for index in indices {
        visit(index);
        compiler_fence(Ordering::SeqCst);
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn memcpy(to: *mut c_void, from: *const c_void, bytes: usize) -> *mut c_void {
    let chunks = bytes / size_of::<Chunk>();
    // SAFETY: both ranges hold `bytes` bytes, and a chunk needs no alignment.
    unsafe {
        each(0..chunks, |index| *to.cast::<Chunk>().add(index) = *from.cast::<Chunk>().add(index));
        each(chunks * size_of::<Chunk>()..bytes, |index| {
            *to.cast::<u8>().add(index) = *from.cast::<u8>().add(index)
        });
    }
    to
}

#[unsafe(no_mangle)]
unsafe extern "C" fn memmove(to: *mut c_void, from: *const c_void, bytes: usize) -> *mut c_void {
    // SAFETY: both ranges hold `bytes` bytes.
    let copy = |index| unsafe { *to.cast::<u8>().add(index) = *from.cast::<u8>().add(index) };
    if to.addr() < from.addr() {
        each(0..bytes, copy);
    } else {
        each((0..bytes).rev(), copy);
    }
    to
}

#[unsafe(no_mangle)]
unsafe extern "C" fn memset(to: *mut c_void, value: c_int, bytes: usize) -> *mut c_void {
    let (value, chunks) = (value as u8, bytes / size_of::<Chunk>());
    // SAFETY: the range holds `bytes` bytes, and a chunk needs no alignment.
    unsafe {
        each(0..chunks, |index| *to.cast::<Chunk>().add(index) = [value; _]);
        each(chunks * size_of::<Chunk>()..bytes, |index| *to.cast::<u8>().add(index) = value);
    }
    to
}

#[unsafe(no_mangle)]
unsafe extern "C" fn memcmp(left: *const c_void, right: *const c_void, bytes: usize) -> c_int {
    // SAFETY: both ranges hold `bytes` bytes.
    let byte = |range: *const c_void, index| c_int::from(unsafe { *range.cast::<u8>().add(index) });
    let difference = |index| byte(left, index) - byte(right, index);
    (0..bytes).map(difference).find(|&difference| difference != 0).unwrap_or(0)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bcmp(left: *const c_void, right: *const c_void, bytes: usize) -> c_int {
    // SAFETY: the two functions ask the same of their caller.
    unsafe { memcmp(left, right, bytes) }
}

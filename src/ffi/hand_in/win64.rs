//! 64-bit Windows runs the same code as Linux and macOS, but its C has another calling convention.
//! This entry translates every call across the boundary, in both directions.

use core::{ffi::c_void, mem::transmute};

use super::{Turn, outflank_enter};
use crate::{Host, ThreadEntry};

/// Defines a function that forwards a service of the wrapper's host, which is its context.
macro_rules! forward {
    ($service:ident($($name:ident: $type:ty),*) -> $result:ty) => {
        unsafe extern "C" fn $service(wrapper: *mut c_void, $($name: $type),*) -> $result {
            type Service = unsafe extern "win64" fn(*mut c_void, $($type),*) -> $result;
            // SAFETY: the context is the wrapper's host, whose services have this convention.
            unsafe {
                let wrapper = &*wrapper.cast::<Host>();
                transmute::<*const (), Service>(wrapper.$service as _)(wrapper.context, $($name),*)
            }
        }
    };
}

forward!(allocate(bytes: usize) -> *mut u8);
forward!(release(memory: *mut u8, bytes: usize) -> ());
forward!(nanoseconds() -> u64);
forward!(spawn(entry: ThreadEntry, argument: *mut c_void) -> usize);
forward!(join(thread: usize) -> ());

#[unsafe(no_mangle)]
unsafe extern "win64" fn outflank_enter_win64(entry: Option<ThreadEntry>, argument: *mut c_void) {
    let translated;
    // SAFETY: the arguments are those of `outflank_enter`, and `translated` outlives that call.
    unsafe {
        if entry.is_none() {
            let host = &mut (*argument.cast::<Turn>()).host;
            let context = host.cast_mut().cast();
            translated = Host { context, allocate, release, nanoseconds, spawn, join, ..**host };
            *host = &translated;
        }
        outflank_enter(entry, argument);
    }
}

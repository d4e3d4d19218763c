//! What Ctrl-C and Ctrl-Z mean to work in progress.

use std::{
    process::ExitCode,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
};

use anyhow::Result;

use crate::system;

/// What a shell reports for a program that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;

static STOPPING: AtomicBool = AtomicBool::new(false);
static WAS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
static SUSPENSIONS: AtomicUsize = AtomicUsize::new(0);

/// Has SIGINT, SIGTERM and SIGHUP call `handler`, which may only use atomics or exit at once.
pub fn on_interrupt(handler: extern "C" fn(i32)) {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        system::on_signal(signal, handler);
    }
}

/// Runs `work`, which an interruption only asks to stop, so that it can clear up after itself.
pub fn watch(work: impl FnOnce() -> Result<ExitCode>) -> Result<ExitCode> {
    extern "C" fn count_suspension(_: i32) {
        SUSPENSIONS.fetch_add(1, SeqCst);
    }
    extern "C" fn interrupt(_: i32) {
        WAS_INTERRUPTED.store(true, SeqCst);
        stop();
    }
    system::on_signal(libc::SIGCONT, count_suspension);
    on_interrupt(interrupt);
    let outcome = work();
    if was_interrupted() { Ok(INTERRUPTED.into()) } else { outcome }
}

/// Abandons the work in progress.
pub fn stop() {
    STOPPING.store(true, SeqCst);
}

/// Whether work is being abandoned.
pub fn is_stopping() -> bool {
    STOPPING.load(SeqCst)
}

/// Whether a signal asked the program to end.
pub fn was_interrupted() -> bool {
    WAS_INTERRUPTED.load(SeqCst)
}

/// How often the program has been suspended and continued.
pub fn suspensions() -> usize {
    SUSPENSIONS.load(SeqCst)
}

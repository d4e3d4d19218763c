//! What Ctrl-C and Ctrl-Z mean to games in progress.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use super::process::system;

static STOPPING: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static SUSPENSIONS: AtomicUsize = AtomicUsize::new(0);

/// From now on SIGINT, SIGTERM and SIGHUP stop the games, and suspensions are counted.
pub fn watch() {
    extern "C" fn count_suspension(_: i32) {
        SUSPENSIONS.fetch_add(1, SeqCst);
    }
    extern "C" fn interrupt(_: i32) {
        INTERRUPTED.store(true, SeqCst);
        stop();
    }
    system::on_signal(libc::SIGCONT, count_suspension);
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        system::on_signal(signal, interrupt);
    }
}

/// Abandons the games in progress.
pub fn stop() {
    STOPPING.store(true, SeqCst);
}

/// Whether games are being abandoned.
pub fn is_stopping() -> bool {
    STOPPING.load(SeqCst)
}

/// Whether a signal asked the arena to end.
pub fn was_interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// How often the arena has been suspended and continued.
pub fn suspensions() -> usize {
    SUSPENSIONS.load(SeqCst)
}

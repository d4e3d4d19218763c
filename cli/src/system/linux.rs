//! What only Linux offers: adopting strays, reading their CPU time, and keeping to some cores.

use std::{fs, mem::zeroed, path::PathBuf};

/// A path that runs this executable even after its file has been replaced.
pub fn own_executable() -> Option<PathBuf> {
    Some(PathBuf::from("/proc/self/exe")).filter(|path| path.exists())
}

/// Makes this process the parent of any descendant whose own parent ends.
pub fn adopt_orphans() {
    // SAFETY: the call passes no pointers.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
}

pub(super) fn die_with_parent() {
    // SAFETY: the call passes no pointers.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) };
}

/// The children of the process's first thread.
pub fn children(id: i32) -> Vec<i32> {
    let list = fs::read_to_string(format!("/proc/{id}/task/{id}/children"));
    list.unwrap_or_default().split_whitespace().filter_map(|id| id.parse().ok()).collect()
}

/// The CPU time so far of a running process and its descendants.
pub fn family_cpu_seconds(id: i32) -> f64 {
    // SAFETY: zeroed values are valid here, and each call writes only through its pointer.
    let (own, ticks_a_second) = unsafe {
        let (mut clock, mut time) = (0, zeroed::<libc::timespec>());
        if libc::clock_getcpuclockid(id, &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
        (time.tv_sec as f64 + time.tv_nsec as f64 / 1e9, libc::sysconf(libc::_SC_CLK_TCK))
    };
    // The 14th and 15th fields after the name are the ticks of children that have ended.
    let stat = fs::read_to_string(format!("/proc/{id}/stat")).unwrap_or_default();
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    let ended: f64 = fields.skip(13).take(2).filter_map(|n| n.parse::<f64>().ok()).sum();
    let running: f64 = children(id).into_iter().map(family_cpu_seconds).sum();
    own + ended / ticks_a_second as f64 + running
}

/// The cores that the calling thread may run on.
pub fn allowed_cores() -> Vec<usize> {
    // SAFETY: a zeroed set is valid, and neither call goes beyond its size.
    unsafe {
        let mut set: libc::cpu_set_t = zeroed();
        libc::sched_getaffinity(0, size_of_val(&set), &mut set);
        (0..8 * size_of_val(&set)).filter(|&core| libc::CPU_ISSET(core, &set)).collect()
    }
}

/// Keeps the calling thread, and the processes that it starts, to `cores`.
pub fn keep_to(cores: &[usize]) {
    // SAFETY: a zeroed set is valid, and `CPU_SET` checks its index.
    unsafe {
        let mut set: libc::cpu_set_t = zeroed();
        cores.iter().for_each(|&core| libc::CPU_SET(core, &mut set));
        libc::sched_setaffinity(0, size_of_val(&set), &set);
    }
}

//! The system calls that the standard library lacks.

#![allow(unsafe_code)]

use std::{
    io,
    mem::zeroed,
    os::{
        fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd},
        unix::net::UnixStream,
    },
    time::Duration,
};

#[cfg(not(target_os = "linux"))]
pub use elsewhere::*;
#[cfg(target_os = "linux")]
pub use linux::*;

type Pair = [RawFd; 2];

fn checked<T: Default + PartialOrd>(result: T) -> io::Result<T> {
    if result < T::default() { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// Calls `transfer` with a message of one byte that has room for a pair of descriptors.
fn with_message<T>(transfer: impl FnOnce(&mut libc::msghdr) -> T) -> T {
    let (mut byte, mut room) = (0u8, [0u64; 8]);
    let mut data = libc::iovec { iov_base: (&raw mut byte).cast(), iov_len: 1 };
    // SAFETY: a zeroed `msghdr` is valid, and `CMSG_SPACE` only computes a size.
    let (mut message, length) =
        unsafe { (zeroed::<libc::msghdr>(), libc::CMSG_SPACE(size_of::<Pair>() as u32)) };
    (message.msg_iov, message.msg_iovlen) = (&raw mut data, 1);
    (message.msg_control, message.msg_controllen) = (room.as_mut_ptr().cast(), length as _);
    transfer(&mut message)
}

/// Gives the process at the other end of `socket` copies of two descriptors.
pub fn send_descriptors(socket: &UnixStream, pair: [BorrowedFd; 2]) -> io::Result<()> {
    // SAFETY: the message has aligned room for one header and the pair.
    with_message(|message| unsafe {
        let header = libc::CMSG_FIRSTHDR(message);
        (*header).cmsg_level = libc::SOL_SOCKET;
        (*header).cmsg_type = libc::SCM_RIGHTS;
        (*header).cmsg_len = libc::CMSG_LEN(size_of::<Pair>() as u32) as _;
        libc::CMSG_DATA(header).cast::<Pair>().write_unaligned(pair.map(|fd| fd.as_raw_fd()));
        checked(libc::sendmsg(socket.as_raw_fd(), message, 0)).map(drop)
    })
}

/// Waits for [`send_descriptors`]. `None` means that the other end has gone.
pub fn receive_descriptors(socket: &UnixStream) -> Option<[OwnedFd; 2]> {
    // SAFETY: the data is read only if its header says that it is a pair of descriptors, and those
    // are new to this process.
    with_message(|message| unsafe {
        let received = libc::recvmsg(socket.as_raw_fd(), message, 0);
        let header = libc::CMSG_FIRSTHDR(message).as_ref().filter(|_| received == 1)?;
        let is_pair = header.cmsg_type == libc::SCM_RIGHTS
            && header.cmsg_len as u64 == u64::from(libc::CMSG_LEN(size_of::<Pair>() as u32));
        let data = libc::CMSG_DATA(libc::CMSG_FIRSTHDR(message)).cast::<Pair>();
        Some(is_pair.then(|| data.read_unaligned())?.map(|fd| {
            libc::fcntl(fd, libc::F_SETFD, libc::FD_CLOEXEC);
            OwnedFd::from_raw_fd(fd)
        }))
    })
}

/// Whether a read of `fd` would return at once, after waiting up to `limit` for that.
pub fn wait_to_read(fd: BorrowedFd, limit: Duration) -> bool {
    let mut request = libc::pollfd { fd: fd.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    // SAFETY: the pointer is to the one request that the count names.
    unsafe { libc::poll(&mut request, 1, limit.as_millis() as i32 + 1) > 0 }
}

/// Makes the standard stream `stream` a copy of `fd`.
pub fn redirect(fd: BorrowedFd, stream: RawFd) -> io::Result<()> {
    // SAFETY: no `OwnedFd` holds a standard stream.
    checked(unsafe { libc::dup2(fd.as_raw_fd(), stream) }).map(drop)
}

/// Returns the child's id to the parent and `None` to the child.
pub(super) fn fork() -> io::Result<Option<i32>> {
    // SAFETY: only a warden forks, and it has one thread, so the child inherits no held lock.
    checked(unsafe { libc::fork() }).map(|id| (id != 0).then_some(id))
}

/// Ends this process without running anything that a player has registered.
pub fn exit_at_once(status: i32) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(status) }
}

/// Makes a forked child a player: away from the terminal, with a C program's signals, no core
/// file, and at most `memory` bytes of data and of stack.
pub fn confine(memory: Option<u64>) {
    let lower = |resource, most: u64| {
        // SAFETY: a zeroed `rlimit` is valid, and the calls touch only it.
        unsafe {
            let mut limit: libc::rlimit = zeroed();
            libc::getrlimit(resource, &mut limit);
            let most = libc::rlim_t::try_from(most).unwrap_or(libc::RLIM_INFINITY);
            (limit.rlim_cur, limit.rlim_max) = (limit.rlim_cur.min(most), limit.rlim_max.min(most));
            libc::setrlimit(resource, &limit);
        }
    };
    lower(libc::RLIMIT_CORE, 0);
    // Unlike a limit on address space, this one spares runtimes that reserve more than they use.
    for resource in [libc::RLIMIT_DATA, libc::RLIMIT_STACK] {
        memory.inspect(|&bytes| lower(resource, bytes));
    }
    // SAFETY: these calls pass no pointers, and the default action is valid for any signal.
    unsafe {
        libc::setsid();
        for signal in [libc::SIGSEGV, libc::SIGBUS, libc::SIGPIPE] {
            libc::signal(signal, libc::SIG_DFL);
        }
    }
    die_with_parent();
}

/// Kills a process, or for a negative `id` a process group.
pub fn kill(id: i32) {
    // SAFETY: the call passes no pointers.
    unsafe { libc::kill(id, libc::SIGKILL) };
}

/// What is known of a child that has ended.
#[derive(Clone, Copy, Default)]
pub struct Reaped {
    pub status: i32,
    pub cpu_seconds: f64,
    pub peak_bytes: u64,
}

/// Collects the child `id`, or any for -1. The outer `None` means that there is no such child, the
/// inner one that it is still running.
pub fn reap(id: i32, wait: bool) -> Option<Option<Reaped>> {
    let mut status = 0;
    // SAFETY: a zeroed `rusage` is valid, and the call writes only to it and to `status`.
    let (found, usage) = unsafe {
        let mut usage: libc::rusage = zeroed();
        (libc::wait4(id, &mut status, if wait { 0 } else { libc::WNOHANG }, &mut usage), usage)
    };
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let cpu_seconds = seconds(usage.ru_utime) + seconds(usage.ru_stime);
    let peak_bytes = usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 };
    (found >= 0).then_some((found > 0).then_some(Reaped { status, cpu_seconds, peak_bytes }))
}

/// Calls `handler` whenever this process goes on after being suspended.
pub fn on_continue(handler: extern "C" fn(i32)) {
    // SAFETY: the handler has a signal handler's type. The only one passed adds to an atomic.
    unsafe { libc::signal(libc::SIGCONT, handler as libc::sighandler_t) };
}

#[cfg(target_os = "linux")]
mod linux {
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
}

/// Other systems have process groups, but none of these refinements.
#[cfg(not(target_os = "linux"))]
mod elsewhere {
    pub fn own_executable() -> Option<std::path::PathBuf> {
        None
    }

    pub fn adopt_orphans() {}

    pub(super) fn die_with_parent() {}

    pub fn children(_: i32) -> Vec<i32> {
        Vec::new()
    }

    pub fn family_cpu_seconds(_: i32) -> f64 {
        0.0
    }

    pub fn allowed_cores() -> Vec<usize> {
        Vec::new()
    }

    pub fn keep_to(_: &[usize]) {}
}

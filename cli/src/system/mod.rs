//! The system calls that the standard library lacks.

#![allow(unsafe_code)]

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod platform;

use std::{
    io,
    mem::zeroed,
    os::{
        fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd},
        unix::net::UnixStream,
    },
    time::Duration,
};

pub use platform::*;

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
pub fn fork() -> io::Result<Option<i32>> {
    // SAFETY: only a warden forks, and it has one thread, so the child inherits no held lock.
    checked(unsafe { libc::fork() }).map(|id| (id != 0).then_some(id))
}

/// Ends this process without running anything that a player has registered.
pub fn exit_at_once(status: i32) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(status) }
}

/// Makes a forked child a player: in a group of its own, with a C program's signals, no core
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
        libc::setpgid(0, 0);
        for signal in [libc::SIGSEGV, libc::SIGBUS, libc::SIGPIPE] {
            libc::signal(signal, libc::SIG_DFL);
        }
    }
    die_with_parent();
}

/// Signals a process, or for a negative `id` a process group.
pub fn signal(id: i32, signal: i32) {
    // SAFETY: the call passes no pointers.
    unsafe { libc::kill(id, signal) };
}

/// Kills a process or a process group.
pub fn kill(id: i32) {
    signal(id, libc::SIGKILL);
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

/// Has `signal` call `handler`. A hang-up that `nohup` has set aside stays so.
pub fn on_signal(signal: i32, handler: extern "C" fn(i32)) {
    // SAFETY: the handler has a signal handler's type. Ours only use atomics, or call `_exit`.
    unsafe {
        let earlier = libc::signal(signal, handler as libc::sighandler_t);
        if signal == libc::SIGHUP && earlier == libc::SIG_IGN {
            libc::signal(signal, earlier);
        }
    }
}

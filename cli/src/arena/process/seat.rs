//! The arena's end of a warden and of the player under it.

use std::{
    env,
    io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write},
    os::{
        fd::{AsFd, OwnedFd},
        unix::{net::UnixStream, process::CommandExt},
    },
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;

use super::{Ending, Launch};
use crate::{signals, system};

/// How soon a wait for a player notices that the arena is stopping.
const STOP_CHECK: Duration = Duration::from_millis(50);
/// The rest of a longer line is dropped.
const MAX_LINE_BYTES: usize = 1 << 16;
/// How long a signal that was sent to a whole job may take to reach the arena too.
const SIGNAL_DELAY: Duration = Duration::from_millis(300);

/// A place for one player at a time. Its players run on the cores of the thread that made it.
pub struct Seat {
    warden: Child,
    control: BufReader<UnixStream>,
}

impl Seat {
    /// Starts a warden, which is this same executable.
    pub fn new() -> Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        let warden = Command::new(system::own_executable().map_or_else(env::current_exe, Ok)?)
            .arg0("outflank")
            .arg("arena-warden")
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            // Ctrl-C is for the arena alone: a player that it killed would seem to have crashed.
            .process_group(0)
            .spawn()
            .context("cannot start a process for the players")?;
        Ok(Self { warden, control: BufReader::new(ours) })
    }

    /// Starts a fresh process of a player.
    pub fn start(&mut self, launch: &Launch) -> Result<Process<'_>> {
        let (their_input, input) = io::pipe()?;
        let (output, their_output) = io::pipe()?;
        let line = serde_json::to_string(launch)? + "\n";
        let mut control = self.control.get_ref();
        system::send_descriptors(control, [their_input.as_fd(), their_output.as_fd()])
            .and_then(|()| control.write_all(line.as_bytes()))
            .map_err(lost_warden)?;
        let id = self.reply()?;
        let output = BufReader::new(output);
        Ok(Process { seat: self, id, input, output, startup_cpu: 0.0, has_ended: false })
    }

    fn reply<T: DeserializeOwned>(&mut self) -> Result<T> {
        let mut line = String::new();
        self.control.read_line(&mut line).map_err(lost_warden)?;
        ensure!(line.ends_with('\n'), lost_warden(io::ErrorKind::UnexpectedEof.into()));
        Ok(serde_json::from_str(&line)?)
    }
}

/// The cause is only quoted, since a broken pipe that reaches `main` counts as success.
fn lost_warden(cause: io::Error) -> anyhow::Error {
    anyhow!("the process that runs the players has ended ({cause})")
}

impl Drop for Seat {
    fn drop(&mut self) {
        // Either call fails only if the warden has gone already.
        let _ = self.control.get_ref().shutdown(std::net::Shutdown::Both);
        let _ = self.warden.wait();
    }
}

/// Why a player gave no line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Silence {
    /// The deadline passed, or the arena is stopping.
    Late,
    /// The player has gone.
    Closed,
}

/// A running player. Dropping it kills it, with every process that it started.
pub struct Process<'s> {
    seat: &'s mut Seat,
    id: i32,
    input: PipeWriter,
    output: BufReader<PipeReader>,
    startup_cpu: f64,
    has_ended: bool,
}

impl Process<'_> {
    /// Sends one line.
    pub fn send(&mut self, line: &str) -> Result<(), Silence> {
        self.input.write_all(format!("{line}\n").as_bytes()).map_err(|_| Silence::Closed)
    }

    /// The next line, trimmed.
    pub fn receive(&mut self, deadline: Instant) -> Result<String, Silence> {
        let mut line = Vec::new();
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            if left.is_zero() || signals::is_stopping() {
                return Err(Silence::Late);
            }
            let pipe = self.output.get_ref().as_fd();
            if self.output.buffer().is_empty() && !system::wait_to_read(pipe, left.min(STOP_CHECK))
            {
                continue;
            }
            let bytes = self.output.fill_buf().ok().filter(|bytes| !bytes.is_empty());
            let bytes = bytes.ok_or(Silence::Closed)?;
            let newline = bytes.iter().position(|&byte| byte == b'\n');
            let length = newline.map_or(bytes.len(), |at| at + 1);
            if line.len() < MAX_LINE_BYTES {
                line.extend_from_slice(&bytes[..length]);
            }
            self.output.consume(length);
            if newline.is_some() {
                return Ok(String::from_utf8_lossy(&line).trim().to_owned());
            }
        }
    }

    /// Leaves the CPU time used so far out of the player's account.
    pub fn end_startup(&mut self) {
        self.startup_cpu = system::family_cpu_seconds(self.id);
    }

    /// Stops the player's threads and children, so that they take nothing from its opponent.
    pub fn freeze(&self) {
        system::signal(-self.id, libc::SIGSTOP);
    }

    /// Undoes [`Self::freeze`].
    pub fn thaw(&self) {
        system::signal(-self.id, libc::SIGCONT);
    }

    /// Kills the player, unless it has ended by itself.
    pub fn end(mut self) -> Result<Ending> {
        self.kill()
    }

    fn kill(&mut self) -> Result<Ending> {
        self.has_ended = true;
        self.seat.control.get_ref().write_all(b"\n").map_err(lost_warden)?;
        let ending: Ending = self.seat.reply()?;
        // A batch system ends a job by signalling all of its processes. That is no player's fault.
        if matches!(ending.signal(), Some(libc::SIGTERM | libc::SIGINT | libc::SIGHUP)) {
            thread::sleep(SIGNAL_DELAY);
        }
        Ok(Ending { cpu_seconds: (ending.cpu_seconds - self.startup_cpu).max(0.0), ..ending })
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        if !self.has_ended {
            // A warden that does not answer has taken its player with it.
            let _ = self.kill();
        }
    }
}

//! The warden's process: it forks one player at a time, and leaves nothing of it running.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    os::{
        fd::{AsFd, OwnedFd},
        unix::net::UnixStream,
    },
    panic, thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};

use super::{Ending, Launch};
use crate::{
    arena::players::{Program, host},
    streams::note,
    system::{self, Reaped},
};

/// How soon the death of a player is noticed while a child of its own holds its pipes open.
const DEATH_CHECK: Duration = Duration::from_millis(50);
/// How long to go on killing strays, should one be beyond reach.
const SWEEP_LIMIT: Duration = Duration::from_secs(5);

/// Serves the arena on standard input, until it closes.
pub fn run() -> Result<()> {
    let mut control = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    system::adopt_orphans();
    while let Some([input, output]) = system::receive_descriptors(&control) {
        let mut line = String::new();
        BufReader::new(&control).read_line(&mut line)?;
        let Ok(launch) = serde_json::from_str::<Launch>(&line) else { break };
        let Some(id) = system::fork().context("cannot start a player")? else {
            drop(control);
            become_player(&launch, input, output);
        };
        drop((input, output));
        let told = control.write_all(format!("{id}\n").as_bytes());
        let mut reaped = None;
        while reaped.is_none() && !system::wait_to_read(control.as_fd(), DEATH_CHECK) {
            reaped = system::reap(id, false).flatten();
        }
        let ending = serde_json::to_string(&sweep(id, reaped, launch.megabytes))? + "\n";
        let asked = told.and_then(|()| control.read_exact(&mut [0]));
        if asked.and_then(|()| control.write_all(ending.as_bytes())).is_err() {
            break;
        }
    }
    Ok(())
}

fn become_player(launch: &Launch, input: OwnedFd, output: OwnedFd) -> ! {
    let outcome = panic::catch_unwind(|| {
        // The built-in engine's memory is set by its own option.
        let is_capped = !matches!(launch.program, Program::Engine { .. });
        system::confine(is_capped.then_some(launch.megabytes << 20));
        let errors = File::create(launch.errors.as_deref().unwrap_or("/dev/null".as_ref()))?;
        system::redirect(errors.as_fd(), libc::STDERR_FILENO)?;
        host::run(launch, input.into(), output.into())
    });
    if let Ok(Err(error)) = &outcome {
        note(&format!("{error:#}"));
    }
    system::exit_at_once(i32::from(!matches!(outcome, Ok(Ok(())))))
}

/// Kills the player's process group, then whatever had left that group and now has no parent.
fn sweep(id: i32, reaped: Option<Reaped>, megabytes: u64) -> Ending {
    system::kill(-id);
    let player = reaped.unwrap_or_else(|| {
        system::kill(id);
        system::reap(id, true).flatten().unwrap_or_default()
    });
    let mut cpu_seconds = player.cpu_seconds;
    let deadline = Instant::now() + SWEEP_LIMIT;
    while let Some(stray) = system::reap(-1, false).filter(|_| Instant::now() < deadline) {
        if let Some(stray) = stray {
            cpu_seconds += stray.cpu_seconds;
        } else {
            system::children(std::process::id() as i32).into_iter().for_each(system::kill);
            thread::sleep(Duration::from_millis(1));
        }
    }
    let filled_memory = player.peak_bytes > (megabytes << 20) / 10 * 9;
    Ending { status: player.status, cpu_seconds, filled_memory }
}

//! What runs in a player's own process.

use std::{
    env,
    fs::File,
    io::{self, BufRead, BufReader, Write},
    os::{fd::AsFd, unix::process::CommandExt},
    path::Path,
    process::{self, Command},
    time::Instant,
};

use anyhow::{Context, Result};
use outflank::Position;

use super::{
    Program, TimeControl,
    c_call::LoadedTeam,
    engine::EnginePlayer,
    hosted::{Answer, Reply, Request},
};
use crate::{
    arena::{
        lots::draw,
        process::{Launch, NOT_RUN},
    },
    system,
};

/// Plays one game, reading the arena on `input` and answering on `output`.
pub fn run(launch: &Launch, input: File, output: File) -> Result<()> {
    let seed = launch.seed;
    match &launch.program {
        Program::Engine { options } => {
            let mut choose = EnginePlayer::parse(options, seed)?.start()?;
            serve(input, output, |position, clock| choose(position.board, clock))
        }
        Program::Random => serve(input, output, |Position { board, .. }, _| {
            let mut moves = board.moves();
            let place = draw(seed, board.empties().into()) % moves.len().max(1) as u64;
            (moves.nth(place as usize).map_or(Answer::Square(-1, -1), Answer::from), None)
        }),
        Program::Library { path, entry, framework } => {
            enter_folder_of(path)?;
            press_enter()?;
            let team = LoadedTeam::load(path, entry, framework.as_deref(), seed)?;
            serve(input, output, |position, clock| (team.call(position, clock.left()), None))
        }
        Program::Python { host, path } => {
            let mut python = env::var_os("PYTHON").unwrap_or("python3".into());
            if Path::new(&python).components().count() > 1 {
                python = std::path::absolute(python)?.into();
            }
            let mut command = Command::new(python);
            command.arg(host).arg(path).arg(seed.to_string());
            execute(command.env("PYTHONHASHSEED", (seed as u32).to_string()), input, output)
        }
        Program::Gtp { command } | Program::Nboard { command, .. } => {
            let (program, arguments) = command.split_first().context("the command is empty")?;
            execute(Command::new(program).args(arguments), input, output)
        }
        Program::Broken => Ok(()),
    }
}

fn execute(command: &mut Command, input: File, output: File) -> Result<()> {
    let error = command.stdin(input).stdout(output).exec();
    writeln!(io::stderr(), "cannot run {}: {error}", command.get_program().display())?;
    system::exit_at_once(NOT_RUN)
}

fn enter_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), env::set_current_dir)
}

/// Fills standard input with empty lines: a team that waits for Enter would spin on an empty file.
fn press_enter() -> io::Result<()> {
    let (reader, mut writer) = io::pipe()?;
    writer.write_all(&[b'\n'; 4096])?;
    system::redirect(reader.as_fd(), libc::STDIN_FILENO)
}

fn serve(
    input: File,
    mut output: File,
    mut choose: impl FnMut(Position, TimeControl) -> (Answer, Option<f64>),
) -> Result<()> {
    let id = process::id();
    output.write_all(b"ready\n")?;
    for line in BufReader::new(input).lines() {
        let request: Request = serde_json::from_str(&line?)?;
        let position = request.position().context("a square holds two discs")?;
        let start = Instant::now();
        let (answer, evaluation) = choose(position, request.clock);
        let reply = Reply { seconds: start.elapsed().as_secs_f64(), answer, evaluation };
        // If the team forked, only the original answers.
        if process::id() != id {
            break;
        }
        output.write_all((serde_json::to_string(&reply)? + "\n").as_bytes())?;
    }
    Ok(())
}

//! The `outflank` command line.

use std::{io, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use outflank_cli::{arena, check, commands, streams::note, train};

const STATUSES: &str = "The status is 0 for success, 1 for a failure, 2 for a mistake in the \
command line, and 130 after Ctrl-C. Each command has its own --help.";

/// Outflank plays, solves and analyses Othello, and runs matches and tournaments.
#[derive(Parser)]
#[command(name = "outflank", version, after_help = STATUSES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(commands::solve::Solve),
    #[command(flatten)]
    Games(commands::games::Command),
    #[command(flatten)]
    Arena(arena::Command),
    Check(check::Check),
    Train(train::Train),
    Perft(commands::perft::Perft),
    Bench(commands::bench::Bench),
    Versus(commands::versus::Versus),
    Completions(commands::completions::Completions),
    Manual(commands::manual::Manual),
}

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        // A reader such as `head` has all that it wants.
        if is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        note(&format!("outflank: {error:#}"));
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode> {
    let command = match Arguments::try_parse() {
        Ok(arguments) => arguments.command,
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        // Unlike `exit`, this reports help that could not be written.
        Err(help) => return Ok(help.print().map(|()| ExitCode::SUCCESS)?),
    };
    match command {
        Command::Solve(command) => command.run(),
        Command::Games(command) => command.run(),
        Command::Arena(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Train(command) => command.run(),
        Command::Perft(command) => command.run(),
        Command::Bench(command) => command.run(),
        Command::Versus(command) => command.run(),
        Command::Completions(command) => command.run(&Arguments::command()),
        Command::Manual(command) => command.run(Arguments::command()),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.root_cause().downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

//! The `outflank` command line.

use std::{io, process::ExitCode};

use clap::{Parser, Subcommand};
use outflank_cli::{arena, check, commands, train};

/// Outflank plays, solves and analyses Othello, and runs matches and tournaments.
#[derive(Parser)]
#[command(name = "outflank", version)]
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
    #[command(flatten)]
    Check(check::Command),
    Train(train::Train),
    Perft(commands::perft::Perft),
    Bench(commands::bench::Bench),
    Versus(commands::versus::Versus),
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Solve(command) => command.run(),
        Command::Train(command) => command.run(),
        Command::Perft(command) => command.run(),
        Command::Versus(command) => command.run(),
        Command::Bench(command) => command.run(),
        Command::Games(command) => command.run(),
        Command::Arena(command) => command.run(),
        Command::Check(command) => command.run(),
    };
    outcome.unwrap_or_else(|error| {
        let cause = error.root_cause().downcast_ref::<io::Error>();
        // A reader such as `head` has all that it wants.
        if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        eprintln!("outflank: {error:#}");
        ExitCode::FAILURE
    })
}

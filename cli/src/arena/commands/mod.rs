//! The arena's subcommands and their options.

pub mod duel;
pub mod merge;
pub mod openings;
mod options;
pub mod tournament;

/// The part of `--help` that `match` and `tournament` share.
macro_rules! players_help {
    () => {
        "A player is [NAME=]SPEC, where SPEC is one of:
  FILE.c, FILE.so     a team for the course's C framework, found by its teamNNMove
  FILE.py             a module with the Python homework's next_move(b, who)
  team20, team21      the course's two reference teams
  random              any legal move
  outflank[:OPTIONS]  this engine; OPTIONS are like depth=8,threads=2, from depth, nodes,
                      threads, hash, weights, backend and seed
  gtp:COMMAND         an engine that speaks GTP
  nboard:COMMAND      one that speaks the NBoard protocol; nboard:depth=12:COMMAND sets its depth

A player that crashes, hangs or moves illegally loses that game, and the rest go on. That
contains bugs. It is no sandbox: run only code that you would run yourself.

Each game is added to DIR/games.jsonl as it ends, and the same command resumes after an
interruption. DIR also gets standings.csv and report.html.
"
    };
}
use players_help;

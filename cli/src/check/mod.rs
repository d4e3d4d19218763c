//! The handout's rules, tried on a student's team.
//!
//! The team is built with the handout's line and its symbols are read. Then it plays games in the
//! arena, linked with a ledger of its allocations.

mod desk;
mod games;
mod ledger;
mod symbols;
mod verdict;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Result, ensure};

use self::{
    desk::Desk,
    symbols::Names,
    verdict::{Rule, Verdict},
};
use crate::{
    arena::{
        event::counted,
        players::{Spec, Submission, c::Rejected},
    },
    signals,
    streams::Commentary,
};

/// Try a student's C team against the course's rules
///
/// It builds teamNN.c and teamNN.h with the handout's flagless line, reads the names that they
/// define and call, and plays games in both colours and from both starts. It prints a line for each
/// rule, with what to change. The status is 0 if the team keeps every rule, and 1 if not.
///
/// A quick team takes a few seconds, and one that uses its whole clock takes that long. The team's
/// code runs with your own rights.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank check team07.c
  outflank check --clock 10 team07.c    sooner, for a team that plans by secondsleft")]
pub struct Check {
    /// The team's source, with its header beside it
    #[arg(value_name = "FILE.c")]
    file: PathBuf,
    /// The team's whole seconds for a game
    #[arg(long, value_name = "S", default_value_t = 180, value_parser = clap::value_parser!(u16).range(1..))]
    clock: u16,
}

impl Check {
    /// Prints a line for each rule.
    pub fn run(self) -> Result<ExitCode> {
        signals::watch(|| self.try_rules())
    }

    fn try_rules(self) -> Result<ExitCode> {
        let is_c = self.file.extension().is_some_and(|it| it.eq_ignore_ascii_case("c"));
        ensure!(is_c, "{} is not a C source: give the team's teamNN.c", self.file.display());
        let submission = Submission::read(Spec::File(self.file.clone()))?;
        let desk = Desk::new(&self.file)?;

        let mut sheet = Sheet::default();
        match desk.compile()? {
            Ok(object) => {
                let names = Names::read(&object, &self.file)?;
                sheet.enter(Rule::Build, desk.link(&names)?)?;
                sheet.enter(Rule::Entry, desk.entry(&names)?)?;
                sheet.enter(Rule::Header, desk.header(&names)?)?;
                sheet.enter(Rule::NoMain, names.no_main())?;
                sheet.enter(Rule::Prefix, names.prefix())?;
                sheet.enter(Rule::OtherTeams, names.other_teams())?;
                sheet.enter(Rule::FilesAndNetwork, names.files_and_network())?;
                let verdicts = match games::try_out(&submission, &names, self.clock) {
                    Err(error) => unplayed(error.downcast()?, sheet.broken > 0),
                    Ok(verdicts) => verdicts,
                };
                for (rule, verdict) in games::RULES.into_iter().zip(verdicts) {
                    sheet.enter(rule, verdict)?;
                }
            }
            Err(verdict) => {
                sheet.enter(Rule::Build, verdict)?;
                for rule in &Rule::ALL[1..] {
                    sheet.enter(*rule, Verdict::Untried("it has to compile first"))?;
                }
            }
        }
        sheet.close()
    }
}

/// The verdicts of [`games::RULES`] on a team that cannot start a game.
fn unplayed(Rejected(cause): Rejected, is_explained: bool) -> [Verdict; 3] {
    let untried = || Verdict::Untried("it has to build and start by itself first");
    [untried(), if is_explained { untried() } else { Verdict::Broken(cause) }, untried()]
}

/// Prints each verdict as it comes.
#[derive(Default)]
struct Sheet {
    broken: usize,
}

impl Sheet {
    fn enter(&mut self, rule: Rule, verdict: Verdict) -> Result<()> {
        // Ctrl-C reaches the compiler and the games too, and their failure is not the team's.
        ensure!(!signals::was_interrupted(), "interrupted");
        self.broken += usize::from(matches!(verdict, Verdict::Broken(_)));
        print(&verdict.line(rule))
    }

    fn close(self) -> Result<ExitCode> {
        if self.broken == 0 {
            print("The team keeps the handout's rules.")?;
            return Ok(ExitCode::SUCCESS);
        }
        print(&format!("The team breaks {}.", counted(self.broken, "rule")))?;
        Ok(ExitCode::FAILURE)
    }
}

fn print(line: &str) -> Result<()> {
    Ok(writeln!(Commentary(io::stdout()), "{line}")?)
}

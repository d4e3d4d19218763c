//! Which version of each player plays, and building it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{
    event::{Entrant, Event, Resubmission, Results},
    players::{Entry, Program, Spec, Submission, Workshop, c::Rejected},
    referee::Contestant,
};
use crate::{signals, streams::note};

/// A player as this run's command line gives it.
pub struct Candidate {
    /// SPEC as it was typed.
    pub text: String,
    pub submission: Submission,
}

impl Candidate {
    pub fn read(entry: &Entry) -> Result<Self> {
        Ok(Self { text: entry.text.clone(), submission: Submission::read(entry.spec.clone())? })
    }

    /// A copy of the files of the version `fingerprint`, as [`Self::keep`] left it in `folder`.
    fn kept(folder: &Path, text: &str, fingerprint: &str) -> Result<Self> {
        let spec: Spec = text.parse()?;
        let Spec::File(original) = &spec else {
            return Ok(Self { text: text.into(), submission: Submission::read(spec)? });
        };
        let copy = shelf(folder, fingerprint).join(original.file_name().unwrap_or_default());
        let mut submission = Submission::read(Spec::File(copy))?;
        if let Some(sources) = &mut submission.sources {
            sources.home = std::path::absolute(original)?.with_file_name("");
        }
        Ok(Self { text: text.into(), submission })
    }

    /// Copies its files into the event's folder.
    pub fn keep(&self, folder: &Path) -> Result<()> {
        let Submission { sources: Some(sources), fingerprint, .. } = &self.submission else {
            return Ok(());
        };
        sources.copy_to(&shelf(folder, fingerprint)).map(drop)
    }
}

fn shelf(folder: &Path, fingerprint: &str) -> PathBuf {
    folder.join("players").join(fingerprint)
}

/// Refuses a player that is not the one whose games are in `results`. Between a course
/// tournament's pools and its knockout any player may change.
pub fn check_versions(results: &Results, candidates: &[Candidate]) -> Result<()> {
    if takes_resubmissions(results) {
        return Ok(());
    }
    for (entrant, candidate) in results.event.players.iter().zip(candidates) {
        let is_given = |fingerprint: &String| *fingerprint == candidate.submission.fingerprint;
        let is_resubmitted =
            entrant.resubmission.as_ref().is_some_and(|it| is_given(&it.fingerprint));
        ensure!(
            is_given(&entrant.fingerprint) || is_resubmitted,
            "{} has changed since its games were played",
            entrant.name
        );
    }
    Ok(())
}

pub fn takes_resubmissions(results: &Results) -> bool {
    results.knockout().is_some() && !results.has_knockout_games()
}

/// Builds every player. The error has the messages of all that fail.
pub fn build(
    workshop: &mut Workshop,
    event: &Event,
    candidates: &[Candidate],
) -> Result<Vec<Contestant>> {
    let (mut contestants, mut failures) = (Vec::new(), Vec::new());
    for (entrant, candidate) in event.players.iter().zip(candidates) {
        let program = try_build(workshop, event, candidate)?.unwrap_or_else(|failure| {
            failures.push(failure);
            Program::Broken
        });
        contestants.push(contestant(event, entrant, program));
    }
    if !failures.is_empty() {
        let messages = failures.join("\n\n");
        ensure!(event.is_homework(), "{messages}\n\nNo game was played.");
        note(&format!("{messages}\n\nUnder the homework's rules that disqualifies a player."));
    }
    Ok(contestants)
}

/// Builds the players of a knockout, and notes resubmissions in the event if it has not begun.
pub fn build_for_knockout(
    workshop: &mut Workshop,
    results: &mut Results,
    candidates: &[Candidate],
    folder: &Path,
) -> Result<Vec<Contestant>> {
    let (is_open, mut contestants) = (takes_resubmissions(results), Vec::new());
    let event = results.event.clone();
    for (entrant, candidate) in results.event.players.iter_mut().zip(candidates) {
        let (name, given) = (&entrant.name, &candidate.submission.fingerprint);
        let mut program = None;
        if is_open && *given != entrant.fingerprint {
            match try_build(workshop, &event, candidate)? {
                Ok(built) => {
                    candidate.keep(folder)?;
                    note(&format!("{name} plays the knockout with its resubmission."));
                    program = Some(built);
                }
                Err(failure) => {
                    note(&format!("{failure}\n\n{name} falls back to its pool version."))
                }
            }
            let (spec, fingerprint) = (candidate.text.clone(), given.clone());
            entrant.resubmission =
                Some(Resubmission { spec, fingerprint, builds: program.is_some() });
        }
        let program = match program {
            Some(program) => program,
            None => build_recorded(workshop, &event, entrant, candidate, folder)?,
        };
        contestants.push(contestant(&event, entrant, program));
    }
    Ok(contestants)
}

/// Builds the latest version of `entrant` that is known to build.
fn build_recorded(
    workshop: &mut Workshop,
    event: &Event,
    entrant: &Entrant,
    given: &Candidate,
    folder: &Path,
) -> Result<Program> {
    let (text, fingerprint) = match &entrant.resubmission {
        Some(Resubmission { spec, fingerprint, builds: true }) => (spec, fingerprint),
        _ => (&entrant.spec, &entrant.fingerprint),
    };
    let built = if *fingerprint == given.submission.fingerprint {
        try_build(workshop, event, given)?
    } else {
        try_build(workshop, event, &Candidate::kept(folder, text, fingerprint)?)?
    };
    built.map_err(anyhow::Error::msg)
}

/// The inner error is the player's own failure, as a message.
fn try_build(
    workshop: &mut Workshop,
    event: &Event,
    candidate: &Candidate,
) -> Result<Result<Program, String>> {
    let built = workshop.build(&candidate.submission, event.megabytes);
    // Ctrl-C reaches the compiler too, and its failure then says nothing about the player.
    if signals::was_interrupted() {
        bail!("interrupted");
    }
    match built {
        Err(error) if error.is::<Rejected>() => Ok(Err(format!("{}: {error}", candidate.text))),
        built => built.map(Ok).with_context(|| candidate.text.clone()),
    }
}

fn contestant(event: &Event, entrant: &Entrant, program: Program) -> Contestant {
    Contestant {
        name: entrant.name.clone(),
        program,
        clock: entrant.clock,
        megabytes: event.megabytes,
    }
}

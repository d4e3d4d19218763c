//! Holds an event, or what is left of it: builds the players, plays the games, writes the reports.

use std::{
    io,
    path::PathBuf,
    process::ExitCode,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{
    event::{Event, Results, counted, folder::Folder},
    lineup::{self, Candidate},
    openings::Openings,
    players::Workshop,
    progress::Progress,
    referee::Contestant,
    report,
    runner::{self, Runner},
};
use crate::{signals, streams::note};

/// How often a tournament's page is brought up to date, while it is small enough to cost nothing.
const REPORT_INTERVAL: Duration = Duration::from_secs(5);
const MOST_GAMES_FOR_LIVE_REPORTS: usize = 1000;

/// An event as the command line asks for it.
pub struct Director {
    pub event: Event,
    /// In the order of the event's players.
    pub candidates: Vec<Candidate>,
    pub openings: Openings,
    pub out: PathBuf,
    pub concurrency: Option<usize>,
    pub stops_after_pools: bool,
    /// Whether some candidates are said to be second versions.
    pub resubmits: bool,
}

impl Director {
    pub fn run(self) -> Result<ExitCode> {
        let outcome = signals::watch(|| self.hold().map(|()| ExitCode::SUCCESS));
        if signals::was_interrupted() {
            note("Interrupted. The same command goes on from here.");
        }
        outcome
    }

    fn hold(&self) -> Result<()> {
        let stored = Folder::resume(&self.out)?;
        let (folder, mut results) = match stored {
            Some((folder, results)) => {
                self.check_same_event(&results).map_err(|difference| {
                    anyhow!(
                        "{} holds a different event: {difference}. Choose another --out",
                        self.out.display()
                    )
                })?;
                let played = counted(results.games.len(), "game");
                note(&format!("Found {played} in {}.", self.out.display()));
                (Some(folder), results)
            }
            None => (None, Results::new(self.event.clone(), Vec::new())?),
        };
        ensure!(
            !self.resubmits || results.knockout().is_some(),
            "--resubmit is for after the pools, and {} has no finished pools",
            self.out.display()
        );

        let mut workshop = Workshop::new()?;
        let contestants = if self.is_done(&results) {
            Vec::new()
        } else if results.knockout().is_some() {
            lineup::build_for_knockout(&mut workshop, &mut results, &self.candidates, &self.out)?
        } else {
            lineup::build(&mut workshop, &results.event, &self.candidates)?
        };
        let mut folder = folder.map_or_else(|| Folder::create(&self.out, &results.event), Ok)?;
        if results.knockout().is_some() {
            folder.save(&results.event)?;
        } else if results.event.is_course() {
            self.candidates.iter().try_for_each(|candidate| candidate.keep(&self.out))?;
        }

        let played = self.play(&contestants, &mut results, &mut folder);
        let written = folder.sync().and_then(|()| report::write_files(&folder, &results));
        played.and(written)?;
        let available = self.openings.summary.count;
        if available > 1 && results.openings_used() > available {
            note(&format!("The {available} openings were used more than once."));
        }
        if self.stops_after_pools && lineup::takes_resubmissions(&results) {
            note(
                "The pools are over. For the knockout, run this again without --stop-after-pools.",
            );
        }
        report::print_summary(&mut io::stdout().lock(), &results, &self.out)
            .context("cannot write the summary")
    }

    fn check_same_event(&self, stored: &Results) -> Result<()> {
        if let Some(difference) = stored.event.difference(&self.event) {
            bail!(difference);
        }
        let part = |event: &Event| event.shard.map_or("the whole".into(), |it| it.to_string());
        let (found, asked) = (part(&stored.event), part(&self.event));
        ensure!(found == asked, "it is {found}, not {asked}");
        lineup::check_versions(stored, &self.candidates)
    }

    fn is_done(&self, results: &Results) -> bool {
        let is_paused = self.stops_after_pools && results.knockout().is_some();
        is_paused || signals::is_stopping() || results.due().is_empty()
    }

    /// A game needs as many cores as its hungrier player: the two never think at once.
    fn concurrency(&self) -> usize {
        let threads = self.candidates.iter().map(|it| it.submission.spec.threads()).max();
        let (threads, cores) = (threads.unwrap_or(1), runner::cores());
        let concurrency = self.concurrency.unwrap_or((cores / threads).max(1));
        if concurrency * threads > cores {
            let wanted = concurrency * threads;
            note(&format!(
                "Warning: {wanted} threads share {}, so clocks are not fair.",
                counted(cores, "core")
            ));
        }
        concurrency
    }

    fn play(
        &self,
        contestants: &[Contestant],
        results: &mut Results,
        folder: &mut Folder,
    ) -> Result<()> {
        let (openings, seed) = (&self.openings, results.event.seed);
        let runner = Runner { contestants, openings, seed, concurrency: self.concurrency() };
        let mut progress = Progress::new(results)?;
        let mut reported = Instant::now();
        while !self.is_done(results) {
            let due = results.due();
            progress.expect(due.len());
            runner.play(&due, |record| {
                folder.append(&record)?;
                let game = record.game;
                results.add(record);
                progress.show(results, &results.games[&game]);
                if results.sprt.decision.is_some() {
                    signals::stop();
                }
                let is_live =
                    !results.event.is_match() && results.games.len() <= MOST_GAMES_FOR_LIVE_REPORTS;
                if is_live && reported.elapsed() >= REPORT_INTERVAL {
                    reported = Instant::now();
                    report::write_files(folder, results)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

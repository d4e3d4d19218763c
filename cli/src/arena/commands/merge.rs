//! `outflank merge`.

use std::{
    io,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Result, bail, ensure};

use crate::{
    arena::{
        event::{
            Event, Results, counted,
            folder::{self, Folder},
        },
        report,
    },
    streams::note,
};

/// Join the shards of a match or a round robin, and write its reports
///
/// It may be run again as more shards finish. If games are missing, the event's own command, with
/// this --out and without --shard, plays them.
#[derive(clap::Args)]
#[command(after_help = "Example:
  parallel outflank match team07.c team21 --games 1000 -j 1 --shard {}/4 --out part{} ::: 1 2 3 4
  outflank merge part1 part2 part3 part4 --out whole")]
pub struct Merge {
    /// The shards' folders. They are not changed
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the whole event
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Merge {
    pub fn run(self) -> Result<ExitCode> {
        let (mut event, mut records) = (None::<Event>, Vec::new());
        for path in &self.shards {
            let shard = folder::read(path)?;
            let first = event.get_or_insert_with(|| Event { shard: None, ..shard.event.clone() });
            check_same_event(path, &shard.event, first)?;
            // A knockout follows from the pools before it, which two runs need not share.
            let is_alone = self.shards.len() == 1;
            ensure!(!first.is_course() || is_alone, "a course tournament has no shards to merge");
            records.extend(shard.games.into_values());
        }
        let event = event.expect("there is a shard");
        let (mut folder, stored) = match Folder::resume(&self.out)? {
            Some((folder, stored)) => {
                check_same_event(&self.out, &stored.event, &event)?;
                let out = self.out.display();
                ensure!(stored.event.shard.is_none(), "{out} is a shard: choose another --out");
                let is_copy = |(ours, theirs)| ours == theirs;
                ensure!(
                    !event.is_course() || stored.games.values().zip(&records).all(is_copy),
                    "{out} holds another run of this tournament: choose another --out"
                );
                (folder, stored.games)
            }
            None => (Folder::create(&self.out, &event)?, Default::default()),
        };
        let results = Results::new(event, stored.values().cloned().chain(records).collect())?;
        let mut added = results.games.values().filter(|record| !stored.contains_key(&record.game));
        added.try_for_each(|record| folder.append(record))?;
        folder.sync()?;
        report::write_files(&folder, &results)?;
        if !results.is_complete() {
            note(&format!("Warning: the shards lack {}.", counted(results.due().len(), "game")));
        }
        report::print_summary(&mut io::stdout().lock(), &results, &self.out)?;
        Ok(ExitCode::SUCCESS)
    }
}

fn check_same_event(path: &Path, found: &Event, wanted: &Event) -> Result<()> {
    let mut players = found.players.iter().zip(&wanted.players);
    let changed = players.find(|(found, wanted)| found.fingerprint != wanted.fingerprint);
    let changed = changed.map(|(player, _)| format!("it has another version of {}", player.name));
    match found.difference(wanted).or(changed) {
        Some(difference) => bail!("{} holds a different event: {difference}", path.display()),
        None => Ok(()),
    }
}

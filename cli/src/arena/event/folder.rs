//! An event's folder. `event.json` says what is played, and `games.jsonl` what has been.

use std::{
    fs::{self, File, TryLockError},
    io::{Read, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Event, Format, MAX_GAMES, MAX_PLAYERS, Results, VERSION};
use crate::{
    arena::record::{GameRecord, parse_records, without_torn_line},
    files::{self, cannot_write},
};

const EVENT: &str = "event.json";
/// The log's file name.
pub const GAMES: &str = "games.jsonl";
/// A killed arena loses no finished game. A power cut may take those of this much time.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// A folder that this process alone may write to.
pub struct Folder {
    path: PathBuf,
    _lock: File,
    log: File,
    synced: Instant,
}

impl Folder {
    /// Takes over the folder at `path`, if it has an event, and mends a torn last line.
    pub fn resume(path: &Path) -> Result<Option<(Self, Results)>> {
        if !path.join(EVENT).exists() {
            return ensure_no_games(path).map(|()| None);
        }
        let lock = lock(path)?;
        let (results, text) = read_with_text(path)?;
        let mut whole = without_torn_line(&text).to_owned();
        whole.extend((!whole.is_empty()).then_some('\n'));
        if fs::read(path.join(GAMES)).is_ok_and(|stored| stored != whole.as_bytes()) {
            files::write(&path.join(GAMES), whole)?;
        }
        Ok(Some((Self::open(path, lock)?, results)))
    }

    /// Starts `event` in a folder that has none.
    pub fn create(path: &Path, event: &Event) -> Result<Self> {
        fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))?;
        let lock = lock(path)?;
        ensure!(!path.join(EVENT).exists(), "another event has just begun in {}", path.display());
        ensure_no_games(path)?;
        let folder = Self::open(path, lock)?;
        folder.save(event)?;
        Ok(folder)
    }

    fn open(path: &Path, lock: File) -> Result<Self> {
        let log = File::options().create(true).append(true).open(path.join(GAMES));
        let log = log.with_context(|| cannot_write(&path.join(GAMES)))?;
        Ok(Self { path: path.to_owned(), _lock: lock, log, synced: Instant::now() })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Rewrites `event.json`.
    pub fn save(&self, event: &Event) -> Result<()> {
        self.write(EVENT, (serde_json::to_string_pretty(event)? + "\n").as_bytes())
    }

    /// Replaces a file, whole or not at all.
    pub fn write(&self, name: &str, content: &[u8]) -> Result<()> {
        files::write(&self.path.join(name), content)
    }

    /// Adds a line to `games.jsonl`.
    pub fn append(&mut self, record: &GameRecord) -> Result<()> {
        let line = serde_json::to_string(record)? + "\n";
        let length = self.log.metadata()?.len();
        if let Err(error) = self.log.write_all(line.as_bytes()) {
            // Should this fail too, the next run drops the torn line.
            let _ = self.log.set_len(length);
            return Err(error).with_context(|| cannot_write(&self.path.join(GAMES)));
        }
        if self.synced.elapsed() >= SYNC_INTERVAL { self.sync() } else { Ok(()) }
    }

    /// Waits until the games are on the disk.
    pub fn sync(&mut self) -> Result<()> {
        self.synced = Instant::now();
        self.log.sync_data().with_context(|| cannot_write(&self.path.join(GAMES)))
    }
}

/// Reads the event in `path` and changes nothing. It may be running.
pub fn read(path: &Path) -> Result<Results> {
    Ok(read_with_text(path)?.0)
}

fn read_with_text(path: &Path) -> Result<(Results, String)> {
    let (event, games) = (path.join(EVENT), path.join(GAMES));
    let event = parse_event(&read_text(&event)?).with_context(|| event.display().to_string())?;
    let text = if games.exists() { read_text(&games)? } else { String::new() };
    let results = parse_records(&text).and_then(|records| Results::new(event, records));
    Ok((results.with_context(|| games.display().to_string())?, text))
}

fn parse_event(text: &str) -> Result<Event> {
    let json: serde_json::Value = serde_json::from_str(text)?;
    let version = json["version"].as_u64().context("this does not describe an event")?;
    ensure!(version <= VERSION.into(), "version {version} needs a later release of outflank");
    let event: Event = serde_json::from_value(json)?;
    let players = event.players.len();
    let is_playable = (2..=MAX_PLAYERS).contains(&players)
        && event.scheduled_games() <= MAX_GAMES
        && event.shard.is_none_or(|shard| shard.count > 0)
        && match event.format {
            Format::Match { .. } => players == 2,
            Format::RoundRobin { .. } => true,
            Format::Course { pools, .. } => (1..=players / 2).contains(&pools),
        };
    ensure!(is_playable, "no event has these numbers of players, pools, games and shards");
    Ok(event)
}

fn read_text(path: &Path) -> Result<String> {
    let mut text = String::new();
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).strip_bom(true);
    let read = File::open(path).and_then(|file| decoder.build(file).read_to_string(&mut text));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn ensure_no_games(path: &Path) -> Result<()> {
    let has_games = fs::metadata(path.join(GAMES)).is_ok_and(|games| games.len() > 0);
    ensure!(!has_games, "{} has {GAMES} but no {EVENT}: choose another --out", path.display());
    Ok(())
}

fn lock(folder: &Path) -> Result<File> {
    let path = folder.join(".lock");
    let file = File::create(&path).with_context(|| cannot_write(&path))?;
    // Some cluster file systems have no locks, which is no reason not to play.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!("another outflank is running in {}: each run needs its own --out", folder.display());
    }
    Ok(file)
}

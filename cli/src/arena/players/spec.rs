//! Players as the command line names them: `[NAME=]SPEC`.

use std::{
    fs,
    path::{Path, PathBuf},
    str::FromStr,
};

use anyhow::{Context, Error, Result, bail, ensure};

use super::{
    Sources,
    engine::{self, EnginePlayer},
};
use crate::commands::engine_options::is_no_book;

const MAX_NAME_CHARACTERS: usize = 200;

/// A kind of player, with its options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spec {
    /// `outflank`, with the text after its colon.
    Engine(String),
    /// `random`.
    Random,
    /// `team20` or `team21`.
    Reference(String),
    /// A `.c`, `.so` or `.py` file.
    File(PathBuf),
    /// `gtp:COMMAND`.
    Gtp(Vec<String>),
    /// `nboard:[depth=N:]COMMAND`.
    Nboard(Vec<String>, Option<u32>),
}

impl Spec {
    /// `None` if `text` starts with no word that names a kind of player.
    fn built_in(text: &str) -> Option<Result<Self>> {
        let (word, rest) = text.split_once(':').unwrap_or((text, ""));
        Some(match word.to_lowercase().as_str() {
            "outflank" => EnginePlayer::parse(rest, 0).map(|_| Self::Engine(rest.into())),
            "random" if word == text => Ok(Self::Random),
            team @ ("team20" | "team21") if word == text => Ok(Self::Reference(team.into())),
            "gtp" => words(rest).map(Self::Gtp),
            "nboard" => Self::nboard(rest),
            _ => return None,
        })
    }

    fn nboard(text: &str) -> Result<Self> {
        let Some(text) = text.strip_prefix("depth=") else {
            return Ok(Self::Nboard(words(text)?, None));
        };
        let (depth, command) = text.split_once(':').unwrap_or((text, ""));
        let depth = depth.parse().ok().filter(|&depth| depth > 0);
        let depth = depth.context("the form is nboard:depth=12:COMMAND")?;
        Ok(Self::Nboard(words(command)?, Some(depth)))
    }

    /// How many cores the player is known to need.
    pub fn threads(&self) -> usize {
        let Self::Engine(options) = self else { return 1 };
        engine::option(options, "threads").and_then(|count| count.parse().ok()).unwrap_or(1).max(1)
    }
}

fn words(command: &str) -> Result<Vec<String>> {
    let words = shlex::split(command).context("a quotation mark is not closed")?;
    ensure!(!words.is_empty(), "a command has to follow the colon");
    Ok(words)
}

impl FromStr for Spec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::built_in(text).unwrap_or_else(|| {
            if super::sources::Language::of(text.as_ref()).is_none() {
                bail!(
                    "`{text}` is not a player: give outflank, team20, team21, random, a .c, .so or \
                     .py file, gtp:COMMAND or nboard:COMMAND"
                );
            }
            Ok(Self::File(text.into()))
        })
    }
}

/// One `[NAME=]SPEC`.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The name, if one was given.
    pub name: Option<String>,
    /// SPEC as it was typed.
    pub text: String,
    /// What SPEC means.
    pub spec: Spec,
}

impl FromStr for Entry {
    type Err = Error;

    /// Names, paths and options may all hold `=`, so NAME ends at the first one that a player follows.
    fn from_str(text: &str) -> Result<Self> {
        let is_player = |text: &str| Spec::built_in(text).is_some() || Path::new(text).is_file();
        let mut splits = text.match_indices('=').map(|(at, _)| (&text[..at], &text[at + 1..]));
        let split = splits.find(|(_, spec)| is_player(spec)).or_else(|| text.split_once('='));
        let (name, text) = match split.filter(|_| !is_player(text)) {
            Some((name, spec)) => (Some(name.trim().to_owned()), spec),
            None => (None, text),
        };
        let entry = Self { name, text: text.into(), spec: text.parse()? };
        let name = entry.name();
        ensure!(!name.is_empty(), "the name is empty");
        ensure!(!name.contains(char::is_control), "a name cannot hold a control character");
        let is_short = entry.name.is_none() || name.chars().count() <= MAX_NAME_CHARACTERS;
        ensure!(is_short, "a name has at most {MAX_NAME_CHARACTERS} characters");
        Ok(entry)
    }
}

impl Entry {
    /// The given name, or else the default one.
    pub fn name(&self) -> String {
        let stem = |path: &Path| path.file_stem().unwrap_or_default().display().to_string();
        self.name.clone().unwrap_or_else(|| match &self.spec {
            Spec::File(path) => stem(path),
            Spec::Gtp(command) | Spec::Nboard(command, _) => stem(command[0].as_ref()),
            _ => self.text.clone(),
        })
    }

    /// Distinct names for `entries`. Default names that clash get their folder, or else a number.
    pub fn distinct_names(entries: &[Self]) -> Result<Vec<String>> {
        let plain: Vec<String> = entries.iter().map(Self::name).collect();
        let given: Vec<&String> = entries.iter().filter_map(|entry| entry.name.as_ref()).collect();
        let mut names: Vec<String> = Vec::new();
        for (entry, name) in entries.iter().zip(&plain) {
            if entry.name.is_some() {
                ensure!(!names.contains(name), "two players are called `{name}`");
                names.push(name.clone());
                continue;
            }
            let mut namesakes = entries.iter().zip(&plain).filter(|&(_, other)| other == name);
            let base = match entry.folder() {
                Some(folder) if namesakes.any(|(other, _)| other.folder() != entry.folder()) => {
                    format!("{folder}/{name}")
                }
                _ => name.clone(),
            };
            let numbered = (2..).map(|number| format!("{base}-{number}"));
            let mut candidates = std::iter::once(base.clone()).chain(numbered);
            names.extend(candidates.find(|name| !names.contains(name) && !given.contains(&name)));
        }
        Ok(names)
    }

    fn folder(&self) -> Option<String> {
        let Spec::File(path) = &self.spec else { return None };
        Some(path.parent()?.file_name()?.to_string_lossy().replace(char::is_control, " "))
    }
}

/// A player as it was when the event began. Later edits to its files do not reach the games.
pub struct Submission {
    /// What kind it is.
    pub spec: Spec,
    /// Its files, if it is a file.
    pub sources: Option<Sources>,
    /// Differs when the player does.
    pub fingerprint: String,
}

impl Submission {
    /// Reads the player's files.
    pub fn read(spec: Spec) -> Result<Self> {
        let mut hasher = crc32fast::Hasher::new();
        let mut sources = None;
        match &spec {
            Spec::File(path) => sources.insert(Sources::read(path)?).hash(&mut hasher),
            Spec::Random => hasher.update(b"random"),
            Spec::Reference(team) => hasher.update(team.as_bytes()),
            Spec::Gtp(command) => hasher.update(format!("gtp {}", command.join("\0")).as_bytes()),
            Spec::Nboard(command, depth) => {
                let depth = depth.unwrap_or(0);
                hasher.update(format!("nboard {depth} {}", command.join("\0")).as_bytes());
            }
            Spec::Engine(options) => {
                hasher.update(format!("outflank {options}").as_bytes());
                let book = engine::option(options, "book").filter(|it| !is_no_book(it.as_ref()));
                for path in engine::option(options, "weights").into_iter().chain(book) {
                    ensure!(Path::new(path).is_file(), "cannot read {path}: there is no such file");
                    hasher.update(&fs::read(path).with_context(|| format!("cannot read {path}"))?);
                }
            }
        }
        Ok(Self { spec, sources, fingerprint: format!("{:08x}", hasher.finalize()) })
    }
}

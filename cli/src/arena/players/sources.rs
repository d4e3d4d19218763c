//! A player's file, with the headers or modules beside it that it uses.

use std::{
    collections::BTreeMap,
    fs, io,
    os::unix::fs::symlink,
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use outflank::ffi::framework;

const MAX_MEGABYTES: u64 = 512;

/// What a player's file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// C source.
    C,
    /// A shared library.
    Compiled,
    /// Python source.
    Python,
}

impl Language {
    /// Goes by the file's extension.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "c" => Some(Self::C),
            "so" | "dylib" => Some(Self::Compiled),
            "py" => Some(Self::Python),
            _ => None,
        }
    }
}

/// A player's files, read into memory.
pub struct Sources {
    /// What the main file holds.
    pub language: Language,
    /// The main file's name.
    pub main: PathBuf,
    /// The folder that they came from, as an absolute path.
    pub home: PathBuf,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Sources {
    /// Reads `path` and, in turn, what it includes or imports from its own folder.
    pub fn read(path: &Path) -> Result<Self> {
        let language = Language::of(path).context("a player's file ends in .c, .so or .py")?;
        let main = PathBuf::from(path.file_name().unwrap_or_default());
        let home = std::path::absolute(path)?.parent().unwrap_or(Path::new("/")).to_owned();
        let mut sources = Self { language, main: main.clone(), home, files: BTreeMap::new() };
        let (mut wanted, mut bytes) = (vec![(main, path.to_owned())], 0);
        while let Some((name, path)) = wanted.pop() {
            if sources.files.contains_key(&name) {
                continue;
            }
            let cannot_read = || format!("cannot read {}", path.display());
            let metadata = fs::metadata(&path).with_context(cannot_read)?;
            ensure!(metadata.is_file(), "{} is not a file", path.display());
            bytes += metadata.len();
            let is_small = bytes <= MAX_MEGABYTES << 20;
            ensure!(is_small, "{}: a player has at most {MAX_MEGABYTES} MB", path.display());
            let content = fs::read(&path).with_context(cannot_read)?;
            let text = || String::from_utf8_lossy(&content);
            match language {
                Language::C => wanted.extend(sources.included(&name, &text())),
                Language::Python if Language::of(&name) == Some(language) => {
                    wanted.extend(sources.imported(&text()));
                }
                _ => {}
            }
            sources.files.insert(name, content);
        }
        Ok(sources)
    }

    /// The names in `#include "…"` lines, each with its file. As on Windows, case is ignored.
    fn included(&self, includer: &Path, text: &str) -> Vec<(PathBuf, PathBuf)> {
        let header = |line: &str| {
            let directive = line.trim_start_matches(['\u{feff}', ' ', '\t']).strip_prefix('#')?;
            let quoted = directive.trim_start().strip_prefix("include")?.split('"').nth(1)?;
            let name = includer.with_file_name(quoted);
            let name: PathBuf = name.components().filter(|&c| c != Component::CurDir).collect();
            let is_inside = name.components().all(|part| matches!(part, Component::Normal(_)));
            let exact = self.home.join(&name);
            let file = Some(exact.clone()).filter(|path| path.is_file()).or_else(|| {
                let same = |path: &PathBuf| path.as_os_str().eq_ignore_ascii_case(&exact);
                entries(exact.parent()?).find(same)
            })?;
            (is_inside && name != Path::new(framework::HEADER.0)).then_some((name, file))
        };
        text.lines().filter_map(header).collect()
    }

    /// The files of the modules and packages beside the player that `text` imports.
    fn imported(&self, text: &str) -> Vec<(PathBuf, PathBuf)> {
        let mut modules = Vec::new();
        for statement in text.split(['\n', ';', ':', '\u{feff}']) {
            match statement.trim().split_once(' ') {
                Some(("import", list)) => modules.extend(list.split(',')),
                Some(("from", rest)) => modules.push(rest),
                _ => {}
            }
        }
        let first_word = |text: &str| text.trim().split(['.', ' ', '#']).next().map(str::to_owned);
        let modules: Vec<_> = modules.into_iter().map(first_word).collect();
        let mut pending: Vec<PathBuf> = entries(&self.home).collect();
        pending.retain(|path| {
            modules.contains(&path.file_name().and_then(|name| first_word(name.to_str()?)))
        });
        let mut found = Vec::new();
        while let Some(path) = pending.pop() {
            if path.join("__init__.py").is_file() && !path.is_symlink() {
                pending.extend(entries(&path));
            } else if Language::of(&path).is_some_and(|it| it != Language::C) && path.is_file() {
                found.push((path.strip_prefix(&self.home).unwrap_or(&path).to_owned(), path));
            }
        }
        found
    }

    /// The main file's name is left out: it may be called anything.
    pub(super) fn hash(&self, hasher: &mut crc32fast::Hasher) {
        hasher.update(&self.files[&self.main]);
        for (_, content) in self.files.iter().filter(|&(name, _)| name != &self.main) {
            hasher.update(content);
        }
    }

    /// Writes copies of the files under `folder`, and returns the main one's path.
    pub fn copy_to(&self, folder: &Path) -> Result<PathBuf> {
        for (name, content) in &self.files {
            let path = folder.join(name);
            let made = fs::create_dir_all(path.parent().unwrap_or(folder));
            let written = made.and_then(|()| fs::write(&path, content));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(folder.join(&self.main))
    }
}

/// Links into `copy` whatever else `home` holds, so that a player finds its data files.
pub(super) fn link_the_rest(home: &Path, copy: &Path) -> io::Result<()> {
    for original in entries(home).filter(|path| !path.ends_with("__pycache__")) {
        let link = copy.join(original.file_name().unwrap_or_default());
        if link.is_dir() {
            link_the_rest(&original, &link)?;
        } else if !link.exists() {
            symlink(&original, link)?;
        }
    }
    Ok(())
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

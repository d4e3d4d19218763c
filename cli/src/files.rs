//! Writing a file whole or not at all.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// The start of a message about a failure to write.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// A scratch file in the same folder, so that it can take the place of `path` in one step.
fn scratch_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    // `tempfile` would make it private, unlike any other new file.
    tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))
}

/// Whether `path` is a device or a pipe, which is written to and never replaced.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Fails now, before any long work, if [`write()`] would.
pub fn check_writable(path: &Path) -> Result<()> {
    ensure!(!path.is_dir(), "{}: it is a folder", cannot_write(path));
    if !is_stream(path) {
        scratch_beside(path).with_context(|| cannot_write(path))?;
    }
    Ok(())
}

/// Writes `contents` to `path`. After a failure, what was there is still there.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let replace = |path: &Path| {
        let mut scratch = scratch_beside(path)?;
        scratch.as_file_mut().write_all(contents.as_ref())?;
        scratch.as_file().sync_data()?;
        scratch.persist(path).map(drop).map_err(|failure| failure.error)
    };
    let written = match fs::canonicalize(path) {
        _ if is_stream(path) => fs::write(path, &contents),
        Ok(linked) => replace(&linked),
        Err(_) => replace(path),
    };
    written.with_context(|| cannot_write(path))
}

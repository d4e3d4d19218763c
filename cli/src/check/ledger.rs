//! Links a team with `ledger.c`, and reads what that found.

use std::{collections::BTreeSet, ffi::OsString, fs, io, path::Path};

use anyhow::{Context, Result, anyhow};
use object::{Object, ObjectSymbol};
use outflank::ffi::framework;
use tempfile::TempDir;

use super::verdict::{Verdict, listed};
use crate::arena::players::c;

/// What the arena calls in place of the team's entry.
pub const CHECKED_ENTRY: &str = "outflankCheckedMove";

const FAULTS: &str = "ledger.txt";
const WRAPPED: &str = "malloc calloc realloc reallocarray aligned_alloc memalign posix_memalign \
                       strdup strndup free mmap munmap getPosInDir getStreakEnd getPossibleMoves";

/// The compiled ledger for one team.
pub struct Ledger {
    folder: TempDir,
    entry: String,
}

impl Ledger {
    /// It is optimised, unlike the team, so that it takes little of the team's clock.
    pub fn compile(entry: &str) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("outflank-").tempdir()?;
        for (name, text) in [framework::HEADER, ("ledger.c", include_str!("ledger.c"))] {
            fs::write(folder.path().join(name), text).context("cannot write a temporary file")?;
        }
        let defines = [format!("-DTEAM_ENTRY={entry}"), format!("-DLEDGER_FILE=\"{FAULTS}\"")];
        let mut compiler = c::compiler()?;
        compiler.current_dir(&folder).args(defines).args(["-O2", "-fPIC", "-c", "ledger.c"]);
        // Whatever goes wrong here is not the team's doing, so it is no `Rejected`.
        c::compile(&mut compiler).map_err(|error| anyhow!("cannot build the ledger: {error:#}"))?;
        Ok(Self { folder, entry: entry.into() })
    }

    pub fn link_arguments(&self) -> Vec<OsString> {
        let wraps = WRAPPED.split(' ').map(|name| format!("-Wl,--wrap={name}").into());
        wraps.chain([self.folder.path().join("ledger.o").into()]).collect()
    }

    /// The verdict on the games that the team in `library` has played. It ran in that folder.
    pub fn verdict(&self, library: &Path) -> Result<Verdict> {
        let faults = match fs::read_to_string(library.with_file_name(FAULTS)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Verdict::Kept("each call freed all that it allocated".into()));
            }
            faults => faults?,
        };
        let bytes = fs::read(library)?;
        let library = object::File::parse(&*bytes)?;
        let entry = library.symbol_by_name(&self.entry).context("the entry is gone")?.address();
        let functions = library.symbol_map();
        let leak = |line: &str| {
            let (allocator, offset) = line.strip_prefix("leak ")?.split_once(' ')?;
            // The byte before the return address is still in the call.
            let caller =
                functions.before(entry.wrapping_add_signed(offset.parse::<i64>().ok()? - 1));
            Some(format!("{allocator} in {}", caller.map_or("a function", |it| it.name())))
        };
        let lines: BTreeSet<_> = faults.lines().collect();
        let leaks = Vec::from_iter(BTreeSet::from_iter(lines.iter().copied().filter_map(leak)));

        let mut changes = Vec::new();
        if !leaks.is_empty() {
            changes.push(format!("before returning, free the memory from {}", listed(&leaks)));
        }
        if lines.contains("result") {
            changes.push("return a position of its own from malloc, as the caller frees it".into());
        }
        Ok(Verdict::Broken(changes.join("; ")))
    }
}

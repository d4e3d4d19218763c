//! The rules that the compiler decides, in a folder like the instructor's: the framework, an
//! opponent, and the team's two files and nothing else.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use outflank::ffi::framework;
use tempfile::TempDir;

use super::{symbols::Names, verdict::Verdict};
use crate::arena::players::c::{self, Rejected};

const PARAMETERS: &str = "(const enum piece board[][SIZE], enum piece mine, int secondsleft)";

pub struct Desk {
    folder: TempDir,
    source: PathBuf,
    header: PathBuf,
    has_header: bool,
}

impl Desk {
    pub fn new(file: &Path) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("outflank-").tempdir();
        let source = PathBuf::from(file.file_name().unwrap_or_default());
        let desk = Self {
            folder: folder.context("cannot make a temporary folder")?,
            header: source.with_extension("h"),
            has_header: file.with_extension("h").is_file(),
            source,
        };
        for (name, text) in framework::FILES {
            desk.write(name, text)?;
        }
        let header = desk.has_header.then_some(&desk.header);
        for name in [&desk.source].into_iter().chain(header) {
            let original = file.with_file_name(name);
            let cannot_read = || format!("cannot read {}", original.display());
            desk.write(name, fs::read(&original).with_context(cannot_read)?)?;
        }
        Ok(desk)
    }

    fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Result<()> {
        fs::write(self.folder.path().join(name), content).context("cannot write a temporary file")
    }

    /// Runs the compiler here. Gives its message if it fails.
    fn complaint(&self, arguments: &[&str]) -> Result<Option<String>> {
        let mut compiler = c::compiler()?;
        let Err(error) = c::compile(compiler.current_dir(&self.folder).args(arguments)) else {
            return Ok(None);
        };
        let Rejected(message) = error.downcast()?;
        Ok(Some(message.split_once('\n').unwrap_or_default().1.to_owned()))
    }

    /// The team's object file, or why there is none.
    pub fn compile(&self) -> Result<Result<Vec<u8>, Verdict>> {
        let source = format!("./{}", self.source.display());
        Ok(match self.complaint(&["-c", "-o", "team.o", "-x", "c", &source])? {
            None => Ok(fs::read(self.folder.path().join("team.o"))?),
            Some(message) => Err(Verdict::Broken(format!(
                "it has to compile with no flags, beside only its header and the framework:\n{message}"
            ))),
        })
    }

    /// Links the team with the framework, as Black against a reference team.
    pub fn link(&self, names: &Names) -> Result<Verdict> {
        if !names.has_entry {
            return Ok(Verdict::Untried("it compiles, but needs its entry to link"));
        }
        let (team, source) = (&names.team, self.source.display());
        let (seat, opponent) =
            if team == "team21" { ("team21", "team20.c") } else { ("team20", "team21.c") };
        let header = format!("{team}.h");
        if !self.folder.path().join(&header).exists() {
            // The header's absence is another rule's to report.
            self.write(&header, format!("position* {team}Move{PARAMETERS};\n"))?;
        }
        let (name, text) = framework::MAIN;
        self.write(name, text.replace(seat, team))?;
        let files = "reversi.c reversi_functions.c";
        let line = format!("-o reversi.exe {files} team.o {opponent}");
        Ok(match self.complaint(&line.split(' ').collect::<Vec<_>>())? {
            None => Verdict::Kept(format!("gcc -o reversi.exe {files} {source} {opponent}")),
            Some(message) => Verdict::Broken(format!(
                "it has to link with no flags, not even -lm; define or drop what is named here:\n{message}"
            )),
        })
    }

    pub fn entry(&self, names: &Names) -> Result<Verdict> {
        let team = &names.team;
        let entry = format!("position* {team}Move{PARAMETERS}");
        Ok(if self.source != Path::new(&format!("{team}.c")) {
            let source = self.source.display();
            Verdict::Broken(format!("rename {source} to {team}.c, by the team's two-digit number"))
        } else if !names.has_entry {
            Verdict::Broken(format!("define {entry}, and not as static"))
        } else if !self.declares_entry(&self.source, team)? {
            Verdict::Broken(format!("{team}Move has other types: make it {entry}"))
        } else {
            Verdict::Kept(format!("{team}Move has the handout's types"))
        })
    }

    pub fn header(&self, names: &Names) -> Result<Verdict> {
        let (team, header) = (&names.team, self.header.display());
        let prototype = format!("position* {team}Move{PARAMETERS};");
        Ok(if !self.has_header {
            Verdict::Broken(format!("write {team}.h beside the source, with {prototype}"))
        } else if !self.declares_entry(&self.header, team)? {
            Verdict::Broken(format!("{header} has to compile by itself and declare {prototype}"))
        } else {
            Verdict::Kept(format!("{header} declares {team}Move"))
        })
    }

    /// Whether `file` gives the entry exactly the handout's type.
    fn declares_entry(&self, file: &Path, team: &str) -> Result<bool> {
        let same_type =
            format!("__builtin_types_compatible_p(__typeof__({team}Move), position*{PARAMETERS})");
        self.write("probe.c", format!("_Static_assert({same_type}, \"\");\n"))?;
        let file = format!("./{}", file.display());
        // reversi.c includes the framework's header before any team's.
        let includes = ["-include", "reversi_functions.h", "-include", &file];
        Ok(self.complaint(&[&includes[..], &["-fsyntax-only", "probe.c"]].concat())?.is_none())
    }
}

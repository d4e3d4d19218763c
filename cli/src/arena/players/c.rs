//! The system's C compiler, and finding a team's entry.

use std::{
    env, fs,
    path::Path,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, bail, ensure};
use object::{Object, read::NameOrOrdinal};

/// A compiler that has lost its way can print thousands of lines, and the first ones tell why.
const MAX_MESSAGE_LINES: usize = 40;

/// The system's C compiler: `$CC`, or else `cc`.
pub fn compiler() -> Result<Command> {
    let words = words_of("CC")?;
    let (program, arguments) = words.split_first().map_or(("cc", &[][..]), |(a, b)| (a, b));
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::null());
    Ok(command)
}

/// The words of an environment variable, as a shell would split them.
pub fn words_of(variable: &str) -> Result<Vec<String>> {
    let text = env::var(variable).unwrap_or_default();
    shlex::split(&text).with_context(|| format!("a quotation mark in ${variable} is not closed"))
}

/// A failure of the player's own code, as against one of the machine that builds it.
#[derive(Debug)]
pub struct Rejected(pub String);

impl std::fmt::Display for Rejected {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut lines = self.0.trim_end().lines();
        let shown: Vec<&str> = lines.by_ref().take(MAX_MESSAGE_LINES).collect();
        let is_harmful = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
        f.write_str(&shown.join("\n").replace(is_harmful, " "))?;
        match lines.count() {
            0 => Ok(()),
            more => write!(f, "\n(and {more} more lines)"),
        }
    }
}

impl std::error::Error for Rejected {}

/// Runs a [`compiler`] command. If that fails, the error is a [`Rejected`] with its message.
pub fn compile(command: &mut Command) -> Result<()> {
    let output = command.output().with_context(|| {
        format!(
            "cannot run the C compiler `{}`; $CC names another",
            command.get_program().display()
        )
    })?;
    let message = String::from_utf8_lossy(&output.stderr);
    if output.status.success() {
        return Ok(());
    }
    // A team must not be blamed, or disqualified, for the machine's disk.
    let is_out_of_room =
        ["No space left on device", "Disk quota exceeded"].iter().any(|it| message.contains(it));
    ensure!(
        !is_out_of_room,
        "the C compiler has no room for its files:\n{}",
        Rejected(message.into())
    );
    bail!(Rejected(format!("it does not compile:\n{message}")))
}

/// Whether `name` is `teamNNMove`, for a number or the handout's own `AB`.
pub fn is_entry(name: &str) -> bool {
    let team = name.strip_circumfix("team", "Move");
    team.is_some_and(|team| {
        let is_number = !team.is_empty() && team.bytes().all(|byte| byte.is_ascii_digit());
        is_number || team.len() == 2 && team.bytes().all(|byte| byte.is_ascii_uppercase())
    })
}

/// The names that a shared library offers and needs.
pub struct Symbols {
    /// What it defines.
    pub exports: Vec<String>,
    /// What it takes from other libraries.
    pub imports: Vec<String>,
}

impl Symbols {
    /// Reads the library at `path`.
    pub fn of(path: &Path) -> Result<Self> {
        let bytes = fs::read(path)?;
        let damaged = |error| Rejected(format!("it is not a shared library: {error}"));
        let file = object::File::parse(&*bytes).map_err(damaged)?;
        let prefix = if file.format() == object::BinaryFormat::MachO { "_" } else { "" };
        let name = |symbol: NameOrOrdinal<&[u8]>| {
            let name = symbol.into_name().unwrap_or_default();
            String::from_utf8_lossy(name.trim_prefix(prefix.as_bytes())).into()
        };
        let exports = file.exports().and_then(|all| all.map(|it| Ok(name(it?.name()))).collect());
        let imports = file.imports().and_then(|all| all.map(|it| Ok(name(it?.name()))).collect());
        Ok(Self { exports: exports.map_err(damaged)?, imports: imports.map_err(damaged)? })
    }

    /// The team's `teamNNMove`. If there are several, the name of its `file` has to say which.
    pub fn entry(&self, file: &Path) -> Result<String> {
        let mut entries: Vec<&str> = self.exports.iter().map(String::as_str).collect();
        entries.retain(|name| is_entry(name));
        entries.sort_unstable();
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let named = format!("{}Move", stem.trim_start_matches("lib"));
        match (&entries[..], entries.iter().find(|entry| entry.eq_ignore_ascii_case(&named))) {
            ([entry], _) | (_, Some(entry)) => Ok((*entry).into()),
            ([], _) => bail!(Rejected(
                "it has no entry: a function named like team07Move that is not static".into()
            )),
            _ => bail!(Rejected(format!(
                "it has several entries ({}): name the file after its team",
                entries.join(", ")
            ))),
        }
    }
}

//! The rules, and what was found about each.

use crate::arena::players::c::Rejected;

#[derive(Clone, Copy)]
pub enum Rule {
    Build,
    Entry,
    Header,
    NoMain,
    Prefix,
    OtherTeams,
    FilesAndNetwork,
    Memory,
    LegalMoves,
    Clock,
}

impl Rule {
    pub const ALL: [Self; 10] = [
        Self::Build,
        Self::Entry,
        Self::Header,
        Self::NoMain,
        Self::Prefix,
        Self::OtherTeams,
        Self::FilesAndNetwork,
        Self::Memory,
        Self::LegalMoves,
        Self::Clock,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Build => "build",
            Self::Entry => "entry",
            Self::Header => "header",
            Self::NoMain => "no main",
            Self::Prefix => "name prefix",
            Self::OtherTeams => "other teams",
            Self::FilesAndNetwork => "files, network",
            Self::Memory => "memory leaks",
            Self::LegalMoves => "legal moves",
            Self::Clock => "clock",
        }
    }
}

pub enum Verdict {
    /// What was seen.
    Kept(String),
    /// What is wrong and what to change. Further lines quote the compiler.
    Broken(String),
    /// Which other fault is in the way.
    Untried(&'static str),
}

impl Verdict {
    pub fn line(self, rule: Rule) -> String {
        let (mark, text) = match self {
            Self::Kept(text) => ("ok", text),
            Self::Broken(text) => ("FAIL", text),
            Self::Untried(why) => ("skip", why.into()),
        };
        // `Rejected` shortens a compiler's message and drops control characters.
        let text = Rejected(text).to_string().replace('\n', "\n        ");
        format!("{mark:4}  {:14}  {text}", rule.name())
    }
}

/// The first few of some names, separated by commas.
pub fn listed(names: &[impl AsRef<str>]) -> String {
    const MOST: usize = 8;
    let shown: Vec<_> = names.iter().take(MOST).map(AsRef::as_ref).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

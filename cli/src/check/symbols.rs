//! The rules that the team's compiled symbols decide. Comments, strings and macros cannot fool them.

use std::path::Path;

use anyhow::Result;
use object::{Object, ObjectSymbol, SymbolKind};

use super::verdict::{Verdict, listed};
use crate::arena::players::c::is_entry;

/// Each group of forbidden functions, with what they do.
const FORBIDDEN: [(&str, &str); 3] = [
    (
        "uses files",
        "fopen freopen fdopen tmpfile open openat creat mkstemp mkostemp opendir remove rename \
         unlink mkdir truncate shm_open dlopen",
    ),
    (
        "uses the network",
        "socket socketpair connect bind listen accept accept4 send sendto sendmsg recv recvfrom \
         recvmsg getaddrinfo gethostbyname",
    ),
    (
        "can reach both files and the network",
        "system popen execl execle execlp execv execve execvp posix_spawn posix_spawnp syscall",
    ),
];

/// What the team's object file defines and needs.
pub struct Names {
    /// Such as `team07`: from the file's name, or failing that from its entry.
    pub team: String,
    /// Whether the entry is there for `reversi.c` to call.
    pub has_entry: bool,
    /// Static ones too.
    pub functions: Vec<String>,
    global_variables: Vec<String>,
    needed: Vec<String>,
}

impl Names {
    pub fn read(object: &[u8], source: &Path) -> Result<Self> {
        let (mut functions, mut global_functions) = (Vec::new(), Vec::new());
        let (mut global_variables, mut needed) = (Vec::new(), Vec::new());
        for symbol in object::File::parse(object)?.symbols() {
            let name = String::from_utf8_lossy(symbol.name_bytes()?).into_owned();
            if symbol.is_undefined() {
                needed.push(name);
            } else if symbol.kind() == SymbolKind::Text {
                global_functions.extend(symbol.is_global().then(|| name.clone()));
                functions.push(name);
            } else if symbol.is_global() {
                global_variables.push(name);
            }
        }
        let by_file = format!("{}Move", source.file_stem().unwrap_or_default().display());
        let entry =
            [&by_file].into_iter().chain(&global_functions).find(|name| is_team_entry(name));
        let entry = entry.map_or("teamNNMove", String::as_str);
        let has_entry = global_functions.iter().any(|name| name == entry);
        let team = entry.trim_end_matches("Move").to_owned();
        Ok(Self { team, has_entry, functions, global_variables, needed })
    }

    pub fn no_main(&self) -> Verdict {
        if self.functions.iter().any(|name| name == "main") {
            Verdict::Broken("it defines main, which reversi.c has already: remove yours".into())
        } else {
            Verdict::Kept("it defines no main".into())
        }
    }

    pub fn prefix(&self) -> Verdict {
        let team = &self.team;
        // The compiler and the system's headers own the names with two underscores.
        let is_stray =
            |name: &&String| !name.starts_with(team) && !name.starts_with("__") && *name != "main";
        let functions: Vec<_> = self.functions.iter().filter(is_stray).collect();
        let variables: Vec<_> = self.global_variables.iter().filter(is_stray).collect();
        let kept = format!("every function starts with {team}");
        match (&functions[..], &variables[..]) {
            ([], []) => Verdict::Kept(kept),
            ([], _) => Verdict::Kept(format!(
                "{kept}; make these variables static, or another team's may clash: {}",
                listed(&variables)
            )),
            _ => Verdict::Broken(format!("rename {} to start with {team}", listed(&functions))),
        }
    }

    pub fn other_teams(&self) -> Verdict {
        let is_anothers = |name: &&String| {
            let prefix = name.get(.."teamNN".len()).unwrap_or_default();
            prefix != self.team && is_team_entry(&format!("{prefix}Move"))
        };
        match &self.needed.iter().filter(is_anothers).collect::<Vec<_>>()[..] {
            [] => Verdict::Kept("it calls no other team's function".into()),
            calls => Verdict::Broken(format!("it uses {}: write your own instead", listed(calls))),
        }
    }

    pub fn files_and_network(&self) -> Verdict {
        let needs = |function: &&str| self.needed.iter().any(|name| plain_name(name) == *function);
        let fault = |(effect, functions): (&str, &str)| {
            let calls: Vec<_> = functions.split(' ').filter(needs).collect();
            (!calls.is_empty()).then(|| format!("it {effect} through {}", listed(&calls)))
        };
        match &FORBIDDEN.into_iter().filter_map(fault).collect::<Vec<_>>()[..] {
            [] => Verdict::Kept("it calls no file or network function".into()),
            faults => Verdict::Broken(format!("{}: remove those calls", faults.join("; "))),
        }
    }
}

/// The handout's numbers have exactly two digits.
fn is_team_entry(name: &str) -> bool {
    is_entry(name) && name.len() == "teamNNMove".len()
}

/// The function that the source called, where the C library's headers put in a variant.
fn plain_name(symbol: &str) -> &str {
    symbol.trim_start_matches("__").trim_end_matches("_2").trim_end_matches("64")
}

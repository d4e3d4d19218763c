//! What one call may and may not do. The library and the hand-in are held to the same tests.

use std::fs;

use super::{Folder, installed};

/// Fails on any error, and on anything that is left allocated.
pub const VALGRIND: &str = "valgrind --quiet --fair-sched=yes --error-exitcode=9 \
                            --leak-check=full --show-leak-kinds=all --errors-for-leak-kinds=all";
const ALL_LEGAL: &str = "calling\n3 legal moves\n";

/// `tests/c/probe.c`, linked with team 07.
pub struct Probe(Folder);

impl Probe {
    /// `team` is the team's archive or source, which the folder holds beside its header.
    pub fn build(folder: Folder, team: &str) -> Self {
        folder.add("tests/c/probe.c");
        folder.build(&format!(
            "gcc -o probe -Wl,--wrap=pthread_create probe.c reversi_functions.c {team}"
        ));
        Self(folder)
    }

    pub fn assert_self_contained(&self) {
        self.assert_clean_under_valgrind();
        self.assert_no_file_network_or_output();
        self.assert_copes_with_little();
    }

    fn assert_clean_under_valgrind(&self) {
        if installed(&["valgrind"]) {
            assert_eq!(self.0.run(&format!("{VALGRIND} ./probe plain")), ALL_LEGAL);
        }
    }

    fn assert_no_file_network_or_output(&self) {
        if installed(&["strace"]) {
            self.0.run("strace -f -qq -o trace -e trace=%file,%network,write ./probe plain");
            let trace = fs::read_to_string(self.0.path("trace")).unwrap();
            let calls: Vec<_> = trace.lines().skip_while(|it| !it.contains("calling")).collect();
            assert!(matches!(calls[..], [_, last] if last.contains("legal moves")), "{calls:#?}");
        }
    }

    fn assert_copes_with_little(&self) {
        for hardship in ["3-megabytes", "no-memory", "no-threads"] {
            assert_eq!(self.0.run(&format!("./probe {hardship}")), ALL_LEGAL, "{hardship}");
        }
    }
}

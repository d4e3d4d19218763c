//! Other systems have process groups, but none of the refinements in `linux.rs`.

pub fn own_executable() -> Option<std::path::PathBuf> {
    None
}

pub fn adopt_orphans() {}

pub(super) fn die_with_parent() {}

pub fn children(_: i32) -> Vec<i32> {
    Vec::new()
}

pub fn family_cpu_seconds(_: i32) -> f64 {
    0.0
}

pub fn allowed_cores() -> Vec<usize> {
    Vec::new()
}

pub fn keep_to(_: &[usize]) {}

//! The processors that the hand-in covers. The engine calls no operating system, so code that is
//! built for a Linux target serves every system on that processor.

/// One build of the engine.
pub struct Processor {
    pub name: &'static str,
    pub systems: &'static str,
    /// The Rust target.
    pub target: &'static str,
    pub rust_flags: &'static [&'static str],
    /// The macro that the wrapper defines on this processor.
    pub c_macro: &'static str,
    /// The assembler's name for a jump.
    pub jump: &'static str,
    /// The power of two that the image's address must be a multiple of.
    pub alignment_bits: u32,
}

pub const PROCESSORS: [Processor; 3] = [
    Processor {
        name: "x86-64",
        systems: "Linux, macOS and Windows",
        target: "x86_64-unknown-linux-gnu",
        // Windows may write below the stack pointer.
        rust_flags: &["-Cno-redzone=yes"],
        c_macro: "TEAM_AB_X86_64",
        jump: "jmp",
        alignment_bits: 7,
    },
    Processor {
        name: "aarch64",
        systems: "Linux and macOS",
        target: "aarch64-unknown-linux-gnu",
        rust_flags: &[
            // macOS reserves x18.
            "-Zfixed-x18",
            // Some Linux distributions trap an indirect jump that has no landing pad.
            "-Zbranch-protection=bti",
            "-Cunsafe-allow-abi-mismatch=fixed-x18",
            // Outlined atomics read a writable flag. Rust warns that the option is unstable.
            "-Ctarget-feature=-outline-atomics",
            "-Awarnings",
        ],
        c_macro: "TEAM_AB_AARCH64",
        jump: "b",
        // Addresses are formed from the 4 KB page of the instruction.
        alignment_bits: 12,
    },
    Processor {
        name: "32-bit x86",
        systems: "Linux and Windows",
        target: "i686-unknown-linux-gnu",
        rust_flags: &[],
        c_macro: "TEAM_AB_X86",
        jump: "jmp",
        alignment_bits: 7,
    },
];

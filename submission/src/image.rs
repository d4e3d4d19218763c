//! The engine's bytes, taken from the linked ELF file and checked to need no loader.

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection, ObjectSymbol};

/// Code and constants that run at any suitably aligned address.
pub struct Image {
    pub bytes: Vec<u8>,
    /// The entry's offset.
    pub entry: u64,
    /// The offset of the entry for 64-bit Windows, where the processor has one.
    pub windows_entry: Option<u64>,
}

impl Image {
    pub fn extract(elf: &[u8]) -> Result<Self> {
        let file = object::File::parse(elf)?;
        let relocations = file.dynamic_relocations().map_or(0, Iterator::count);
        ensure!(
            relocations == 0,
            "it needs {relocations} relocations; look for `dyn`, formatting or a table of pointers"
        );
        let writable = file.section_by_name(".writable").map_or(0, |section| section.size());
        ensure!(writable == 0, "it has {writable} bytes of writable statics");

        let image = file.section_by_name(".image").context("it has no code")?;
        let offset = |name| Some(file.symbol_by_name(name)?.address() - image.address());
        Ok(Self {
            bytes: image.data()?.to_vec(),
            entry: offset("outflank_enter").context("it has no entry")?,
            windows_entry: offset("outflank_enter_win64"),
        })
    }
}

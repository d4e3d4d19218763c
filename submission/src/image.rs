//! The engine's bytes, taken from the linked ELF file and checked to need no loader.

use std::ffi::CStr;

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection, ObjectSymbol, Relocation, Section};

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
        let image = file.section_by_name(".image").context("it has no code")?;
        let relocations = file.dynamic_relocations().into_iter().flatten();
        let relocations = relocations.filter(|it| !is_panic_location(&image, it)).count();
        ensure!(
            relocations == 0,
            "it needs {relocations} relocations; look for `dyn`, formatting or a table of pointers"
        );
        let writable = file.section_by_name(".writable").map_or(0, |section| section.size());
        ensure!(writable == 0, "it has {writable} bytes of writable statics");

        let offset = |name| Some(file.symbol_by_name(name)?.address() - image.address());
        Ok(Self {
            bytes: image.data()?.to_vec(),
            entry: offset("outflank_enter").context("it has no entry")?,
            windows_entry: offset("outflank_enter_win64"),
        })
    }
}

/// Whether a relocation points at the name of a source file. The panic handler reads none, but
/// the optimiser cannot always see that through a prebuilt `core`.
fn is_panic_location(image: &Section, (place, relocation): &(u64, Relocation)) -> bool {
    let from =
        |address: u64| image.data().ok()?.get(address.checked_sub(image.address())? as usize..);
    let name = || {
        let target = if relocation.has_implicit_addend() {
            u32::from_le_bytes(*from(*place)?.first_chunk()?).into()
        } else {
            relocation.addend() as u64
        };
        CStr::from_bytes_until_nul(from(target)?).ok()?.to_str().ok()
    };
    name().is_some_and(|name| name == "<redacted>" || name.ends_with(".rs"))
}

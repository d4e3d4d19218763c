//! Reading and writing weights files.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, Result, ensure};
use outflank::{Weights, eval::Model};

use crate::files;

/// The checksum that `model` should carry.
pub fn checksum(model: &Model) -> u32 {
    crc32fast::hash(&model.as_bytes()[Model::HEADER_BYTES..])
}

/// Reads and checks a weights file.
pub fn read(path: &Path) -> Result<Box<Model>> {
    let read = || {
        let mut bytes = Vec::with_capacity(size_of::<Model>() + 1);
        File::open(path)?.take(size_of::<Model>() as u64 + 1).read_to_end(&mut bytes)?;
        let model = Weights::from_bytes(&bytes)?.0;
        ensure!(model.checksum == checksum(model), "it is damaged: its checksum does not match");
        Ok(copy(model))
    };
    read().with_context(|| format!("cannot use the weights in {}", path.display()))
}

/// The weights in `path`, kept for the rest of the process, or else the embedded ones.
pub fn load(path: Option<&Path>) -> Result<Weights<'static>> {
    path.map_or(Ok(Weights::embedded()), |path| Ok(Weights(Box::leak(read(path)?))))
}

/// A copy on the heap. A model is too large to pass through the stack.
pub fn copy(model: &Model) -> Box<Model> {
    let mut copy = Model::zeroed();
    copy.as_bytes_mut().copy_from_slice(model.as_bytes());
    copy
}

/// Fills in the header, and replaces the file in one step.
pub fn write(model: &mut Model, path: &Path) -> Result<()> {
    (model.magic, model.version, model.checksum) = (Model::MAGIC, Model::VERSION, checksum(model));
    files::write(path, model.as_bytes())
}

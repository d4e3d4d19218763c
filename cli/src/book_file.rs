//! Reading and writing book files.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, Result, ensure};
use outflank::{Book, Page};

use crate::files;

/// The most positions in a book.
pub const MOST_PAGES: usize = 4_000_000;

/// The file that holds these pages, which are in order of their boards.
pub fn bytes(pages: impl Iterator<Item = Page>) -> Vec<u8> {
    let pages: Vec<u8> = pages.flat_map(Page::to_bytes).collect();
    let checksum = crc32fast::hash(&pages);
    [&Book::MAGIC[..], &Book::VERSION.to_le_bytes(), &checksum.to_le_bytes(), &pages].concat()
}

/// Reads and checks a book, which is kept for the rest of the process.
pub fn load(path: &Path) -> Result<Book<'static>> {
    let read = || {
        let (mut file, most) = (Vec::new(), Book::HEADER_BYTES + MOST_PAGES * Page::BYTES);
        File::open(path)?.take(most as u64 + 1).read_to_end(&mut file)?;
        ensure!(file.len() <= most, "a book has at most {MOST_PAGES} positions");
        let file = &*file.leak();
        let book = Book::from_bytes(file)?;
        ensure!(bytes(book.pages()) == file, "it is damaged: its checksum does not match");
        Ok(book)
    };
    read().with_context(|| format!("cannot use the book in {}", path.display()))
}

/// Replaces the file in one step.
pub fn write(pages: impl Iterator<Item = Page>, path: &Path) -> Result<()> {
    files::write(path, bytes(pages))
}

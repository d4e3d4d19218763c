//! The reader of WTHOR, the binary database of the French federation.

use std::{
    fs::{self, File},
    io::{BufRead, ErrorKind, Read},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use outflank::Square;

use super::{Cause, Game, Verdict, tidy_name};

/// The length of the header of all three kinds of file.
pub const HEADER: usize = 16;
const RECORD: usize = 68;
/// Records refer to names by 16-bit indexes.
const MAX_NAMES: usize = 1 << 16;

/// Whether a file starts with a WTHOR header, whose date is a real one or blank. No text does.
pub fn recognise(start: &[u8]) -> bool {
    matches!(start, [19..=21, _, 0..=12, ..] | [0, 0, 0, ..])
}

/// The games of a `.wtb` file.
pub struct Reader<R> {
    input: R,
    announced: u32,
    read: u32,
    year: u16,
    theoretical_empties: u32,
    players: Vec<Option<String>>,
    tournaments: Vec<Option<String>>,
}

impl<R: BufRead> Reader<R> {
    /// Reads the header, and the name files in `folder` if it has any.
    pub fn new(mut input: R, folder: Option<&Path>) -> Result<Self> {
        let mut header = [0; HEADER];
        input.read_exact(&mut header).ok().context("the WTHOR header is cut short")?;
        let [_, _, _, _, n0, n1, n2, n3, names @ .., y0, y1, size, puzzle, depth, _] = header;
        let announced = u32::from_le_bytes([n0, n1, n2, n3]);
        ensure!(size == 0 || size == 8, "WTHOR games on a {size}x{size} board are not supported");
        ensure!(puzzle != 1, "this WTHOR file holds puzzles, not games");
        ensure!(
            announced > 0 || names == [0, 0],
            "this WTHOR file holds names, not games: give the .wtb file beside it"
        );
        let names =
            |extension, width| folder.map_or(Ok(vec![]), |f| read_names(f, extension, width));
        Ok(Self {
            input,
            announced,
            read: 0,
            year: u16::from_le_bytes([y0, y1]),
            theoretical_empties: if depth == 0 { 22 } else { depth.into() },
            players: names("jou", 20)?,
            tournaments: names("trn", 26)?,
        })
    }

    /// Reads the next game.
    pub fn read(&mut self) -> Result<Option<Game>> {
        let announced = self.announced;
        if self.read == announced {
            let at_end = self.input.fill_buf()?.is_empty();
            ensure!(at_end, "the file goes on after the {announced} games that its header counts");
            return Ok(None);
        }
        let mut record = [0; RECORD];
        match self.input.read_exact(&mut record) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                bail!("the file is cut short: its header counts {announced} games")
            }
            other => other?,
        }
        self.read += 1;
        let [t0, t1, b0, b1, w0, w1, discs, theoretical_discs, moves @ ..] = record;
        let length = moves.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let mut game = Game::default();
        for (index, &byte) in moves[..length].iter().enumerate() {
            let [row, column] = [byte / 10, byte % 10].map(|n| usize::from(n).wrapping_sub(1));
            let square = Square::at(row, column)
                .with_context(|| format!("move {}: the byte {byte} is not a square", index + 1))?;
            game.replay(None, Some(square))?;
        }
        let name = |names: &[Option<String>], index| {
            names.get(usize::from(u16::from_le_bytes(index))).cloned().flatten()
        };
        let margin = |discs: u8| (discs <= 64).then(|| 2 * i32::from(discs) - 64);
        game.info.event = name(&self.tournaments, [t0, t1]);
        game.info.black = name(&self.players, [b0, b1]);
        game.info.white = name(&self.players, [w0, w1]);
        game.info.date = (self.year > 0).then(|| self.year.to_string());
        game.info.theoretical = margin(theoretical_discs).map(|m| (self.theoretical_empties, m));
        game.conclude(margin(discs).map(|margin| Verdict { margin, cause: Cause::Agreement }));
        Ok(Some(game))
    }
}

/// Reads `WTHOR.extension` or else `WTH.extension`, in any case. Without either there are no names.
fn read_names(folder: &Path, extension: &str, width: usize) -> Result<Vec<Option<String>>> {
    let wanted = [format!("wthor.{extension}"), format!("wth.{extension}")];
    let files = fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| {
        let rank = wanted.iter().position(|name| entry.file_name().eq_ignore_ascii_case(name))?;
        Some((rank, entry.path()))
    });
    let Some((_, path)) = files.min() else { return Ok(Vec::new()) };
    let mut bytes = Vec::new();
    File::open(&path)
        .and_then(|file| file.take((HEADER + MAX_NAMES * width) as u64).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    let names = bytes.get(HEADER..).unwrap_or_default().chunks_exact(width).map(|record| {
        let latin1 = record.split(|&byte| byte == 0).next()?;
        tidy_name(&encoding_rs::mem::decode_latin1(latin1))
    });
    Ok(names.collect())
}

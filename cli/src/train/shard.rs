//! Shards: append-only files of self-play games.
//!
//! A header of 32 bytes is followed by games. A game is its number of moves, then three bytes a
//! move: the square with two flags, and the value before the move.

use std::{
    fs::{File, OpenOptions},
    io::{BufReader, ErrorKind, Read, Seek, SeekFrom, Write},
    ops::Range,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use outflank::{Board, Score, Square};

const MAGIC: &[u8; 8] = b"OFSHARD\n";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 32;
const BLOCK_BYTES: u64 = 32 << 10;

/// What decides a shard's games.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// With a game's number, the seed of its random choices.
    pub seed: u64,
    /// The plies of each midgame search.
    pub depth: u32,
    /// The empties from which games are solved.
    pub exact: u32,
    /// The checksum of the weights that play.
    pub weights: u32,
}

impl Recipe {
    fn header(self) -> Vec<u8> {
        let numbers = [self.depth, self.exact, self.weights].map(u32::to_le_bytes);
        [&MAGIC[..], &VERSION.to_le_bytes(), &self.seed.to_le_bytes(), numbers.as_flattened()]
            .concat()
    }
}

/// One move of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The move.
    pub square: Square,
    /// What a search made of the position before it, for the side that moves.
    pub value: Score,
    /// Whether that value is proven.
    pub exact: bool,
    /// Whether the move is not the search's, so that the rest of the game says nothing of the value.
    pub strayed: bool,
}

impl Step {
    fn encode(self) -> [u8; 3] {
        let [low, high] = (self.value.0 as i16).to_le_bytes();
        [
            self.square.index() as u8 | u8::from(self.exact) << 6 | u8::from(self.strayed) << 7,
            low,
            high,
        ]
    }

    fn decode([first, low, high]: [u8; 3]) -> Self {
        Self {
            square: Square::new(usize::from(first) % 64).expect("six bits are a square"),
            value: Score(i16::from_le_bytes([low, high]).into()),
            exact: first & 64 != 0,
            strayed: first & 128 != 0,
        }
    }
}

/// A move with the board that it is played on.
#[derive(Clone, Copy)]
pub struct Turn {
    /// The board, after any pass.
    pub board: Board,
    /// Whether the other side has just passed.
    pub after_pass: bool,
    /// The move.
    pub step: Step,
}

/// Appends games to a shard.
pub struct Writer {
    file: File,
    /// The games in the shard.
    pub games: u64,
}

impl Writer {
    /// Starts a shard, or goes on with one of the same recipe. A torn last game is cut off.
    pub fn open(path: &Path, recipe: Recipe) -> Result<Self> {
        let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
        file.try_lock().context("another run is writing to it")?;
        let mut header = Vec::new();
        (&file).take(HEADER_BYTES as u64).read_to_end(&mut header)?;
        ensure!(
            recipe.header().starts_with(&header),
            "it was made with other weights or options; choose another seed"
        );
        file.write_all(&recipe.header()[header.len()..])?;
        let mut games = 0;
        file.set_len(scan(&file, |_| games += 1)?)?;
        Ok(Self { file, games })
    }

    /// Writes one game at once, so that a kill loses no earlier one.
    pub fn append(&mut self, steps: &[Step]) -> Result<()> {
        let mut bytes = vec![steps.len() as u8];
        bytes.extend(steps.iter().flat_map(|step| step.encode()));
        self.file.write_all(&bytes)?;
        self.games += 1;
        Ok(())
    }
}

/// Calls `game_ends` with the end of each whole game, and returns the last such place.
fn scan(mut file: &File, mut game_ends: impl FnMut(u64)) -> Result<u64> {
    let length = file.metadata()?.len();
    file.rewind()?;
    let mut reader = BufReader::with_capacity(1 << 16, file);
    let mut header = [0; HEADER_BYTES];
    match reader.read_exact(&mut header) {
        Err(error) if error.kind() != ErrorKind::UnexpectedEof => return Err(error.into()),
        read => ensure!(read.is_ok() && header.starts_with(MAGIC), "it is not a self-play shard"),
    }
    ensure!(
        header[8..12] == VERSION.to_le_bytes(),
        "it has a newer format than this release reads"
    );
    let mut end = HEADER_BYTES as u64;
    while end < length {
        let mut moves = [0];
        reader.read_exact(&mut moves)?;
        ensure!((1..=60).contains(&moves[0]), "it is damaged at byte {end}");
        let bytes = 3 * u64::from(moves[0]);
        if end + 1 + bytes > length {
            break;
        }
        reader.seek_relative(bytes as i64)?;
        end += 1 + bytes;
        game_ends(end);
    }
    Ok(end)
}

/// A run of whole games, small enough to shuffle by.
#[derive(Clone)]
pub struct Block<'p> {
    path: &'p Path,
    bytes: Range<u64>,
}

/// The blocks of all the shards.
pub fn blocks(paths: &[PathBuf]) -> Result<Vec<Block<'_>>> {
    let mut blocks = Vec::new();
    for path in paths {
        let mut start = HEADER_BYTES as u64;
        let scanned = File::open(path).map_err(Into::into).and_then(|file| {
            scan(&file, |end| {
                if end - start >= BLOCK_BYTES {
                    blocks.push(Block { path, bytes: start..end });
                    start = end;
                }
            })
        });
        let end = scanned.with_context(|| format!("cannot read {}", path.display()))?;
        blocks.extend((start < end).then_some(Block { path, bytes: start..end }));
    }
    ensure!(!blocks.is_empty(), "the shards hold no game");
    Ok(blocks)
}

impl Block<'_> {
    /// Replays each game.
    pub fn for_each_game(&self, mut visit: impl FnMut(&[Turn])) -> Result<()> {
        let mut read = || {
            let mut file = File::open(self.path)?;
            file.seek(SeekFrom::Start(self.bytes.start))?;
            let mut bytes = vec![0; (self.bytes.end - self.bytes.start) as usize];
            file.read_exact(&mut bytes)?;
            let (mut rest, mut turns) = (&bytes[..], Vec::with_capacity(60));
            while let Some((&moves, tail)) = rest.split_first() {
                let place = self.bytes.end - rest.len() as u64;
                match tail.split_at_checked(3 * usize::from(moves)) {
                    Some((game, tail)) if replay(game, &mut turns).is_some() => rest = tail,
                    _ => bail!("the game at byte {place} is damaged"),
                }
                visit(&turns);
            }
            Ok(())
        };
        read().with_context(|| format!("cannot read {}", self.path.display()))
    }
}

fn replay(game: &[u8], turns: &mut Vec<Turn>) -> Option<()> {
    turns.clear();
    let mut board = Board::START;
    for step in game.as_chunks().0.iter().copied().map(Step::decode) {
        let mut next = board.play(step.square);
        let after_pass = next.is_none() && board.moves().is_empty();
        if after_pass {
            board = board.pass();
            next = board.play(step.square);
        }
        turns.push(Turn { board, after_pass, step });
        board = next.filter(|_| step.value.0.abs() <= Score::MAX.0)?;
    }
    board.is_over().then_some(())
}

//! The opening book, which is used in place.
//!
//! It has a page for each position, unique up to symmetry. A move either leads to another page or
//! leaves the book, and of those that leave, the page keeps the best. So the file alone is enough
//! to grow it further.

use core::fmt;

use rand::RngExt;

use crate::{Board, Line, Score, Square, Squares, variety};

/// What the book knows of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Page {
    /// The position, as [`Board::canonical`] gives it.
    pub board: Board,
    /// The value of its best move.
    pub value: Score,
    /// How many plies ahead that value was judged.
    pub sight: u8,
    /// The best move that leads to no page, if there is any.
    pub exit: Option<Line>,
    /// The depth of the search that chose `exit`.
    pub depth: u8,
}

impl Page {
    /// A page's size in the file.
    pub const BYTES: usize = 23;

    /// The page as the file has it.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let exit = self.exit.map_or((0, 64), |exit| (exit.score.0, exit.square.index() as u8));
        let mut bytes = [0; Self::BYTES];
        bytes[..8].copy_from_slice(&self.board.own.to_le_bytes());
        bytes[8..16].copy_from_slice(&self.board.opponent.to_le_bytes());
        bytes[16..18].copy_from_slice(&(self.value.0 as i16).to_le_bytes());
        bytes[18..20].copy_from_slice(&(exit.0 as i16).to_le_bytes());
        bytes[20..].copy_from_slice(&[exit.1, self.depth, self.sight]);
        bytes
    }

    fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let discs = |at: usize| u64::from_le_bytes(core::array::from_fn(|byte| bytes[at + byte]));
        let score = |at: usize| Score(i16::from_le_bytes([bytes[at], bytes[at + 1]]).into());
        let &[.., exit, depth, sight] = bytes;
        Self {
            board: Board { own: discs(0), opponent: discs(8) },
            value: score(16),
            sight,
            exit: Square::new(exit.into()).map(|square| Line { square, score: score(18) }),
            depth,
        }
    }

    /// The position after `exit`, as [`Board::canonical`] gives it.
    pub fn beyond(self) -> Option<Board> {
        Some(self.board.play(self.exit?.square)?.canonical())
    }
}

/// A borrowed book file.
#[derive(Clone, Copy)]
pub struct Book<'b>(&'b [[u8; Page::BYTES]]);

impl<'b> Book<'b> {
    /// The first bytes of a book file.
    pub const MAGIC: [u8; 8] = *b"OFBOOKS\n";
    /// The version of the layout.
    pub const VERSION: u32 = 1;
    /// The magic, the version and the CRC-32 of the pages, which follow in order of their boards.
    pub const HEADER_BYTES: usize = 16;
    /// No book at all.
    pub const NONE: Self = Self(&[]);

    /// The book that ships with the engine.
    pub fn embedded() -> Self {
        Self::from_bytes(include_bytes!("../weights/book.bin")).unwrap_or(Self::NONE)
    }

    /// Uses a book file in place. As with the weights, the checksum is left to the caller.
    pub fn from_bytes(bytes: &'b [u8]) -> Result<Self, BookError> {
        let Some((&[ref magic @ .., a, b, c, d, _, _, _, _], pages)) =
            bytes.split_first_chunk::<{ Book::HEADER_BYTES }>()
        else {
            return Err(BookError::NotBook);
        };
        match (u32::from_le_bytes([a, b, c, d]), pages.as_chunks()) {
            _ if *magic != Self::MAGIC => Err(BookError::NotBook),
            (Self::VERSION, (pages, [])) => Ok(Self(pages)),
            (Self::VERSION, _) => Err(BookError::WrongLength),
            (version, _) => Err(BookError::Version(version)),
        }
    }

    /// Every page, in order of their boards.
    pub fn pages(self) -> impl ExactSizeIterator<Item = Page> {
        self.0.iter().map(Page::from_bytes)
    }

    /// The page of a board, or of any of its images.
    pub fn page(self, board: Board) -> Option<Page> {
        let board = board.canonical();
        let index =
            self.0.binary_search_by_key(&board, |page| Page::from_bytes(page).board).ok()?;
        Some(Page::from_bytes(&self.0[index]))
    }

    /// The value of a move, if the book has one.
    pub fn value(self, board: Board, square: Square) -> Option<Score> {
        let (page, child) = (self.page(board)?, board.play(square)?.canonical());
        let exit = page.exit.filter(|_| page.beyond() == Some(child));
        self.page(child).map(|child| -child.value).or(exit.map(|exit| exit.score))
    }

    /// The sound moves. There are none where a search that sees `sight` plies would choose better.
    pub(crate) fn moves(self, board: Board, sight: u32, random: &mut impl RngExt) -> Squares {
        let Some(page) = self.page(board) else { return Squares(0) };
        let is_early = variety::is_early(board);
        let floor = if is_early { variety::book_floor(page.value, random) } else { page.value };
        // The page knows nothing of the moves behind its exit, so a search may vary more.
        let knows_all = page.exit.is_none_or(|exit| exit.score < floor);
        let sees_enough = u32::from(page.sight) >= sight;
        let is_useful = is_early && knows_all || !variety::is_opening(board) && sees_enough;
        let is_sound = |&square: &Square| self.value(board, square) >= Some(floor);
        board.moves().filter(|_| is_useful).filter(is_sound).collect()
    }
}

/// Why bytes are not usable as a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BookError {
    /// They do not start with [`Book::MAGIC`].
    NotBook,
    /// They have a layout that this release does not know.
    Version(u32),
    /// They end within a page.
    WrongLength,
}

impl fmt::Display for BookError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotBook => f.write_str("it is not an Outflank book"),
            Self::Version(found) => {
                write!(f, "it has format version {found}; this release reads {}", Book::VERSION)
            }
            Self::WrongLength => f.write_str("it is damaged: it ends within a position"),
        }
    }
}

impl core::error::Error for BookError {}

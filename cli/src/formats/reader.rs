//! Opening a file, telling its format from its content, and saying where a fault lies.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Cursor, Read},
    path::Path,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Game, Lines, diagram, excerpt, jsonl, obf, pgn, tagged, transcript, wthor};
use crate::{arena::record::is_torn, streams::note};

/// How many lines of other text may come before the first game.
const MAX_TITLE_LINES: usize = 1000;
const BUFFER: usize = 1 << 16;
const EXPECTED: &str =
    "moves, a board, GGF, PGN, SGF, WTHOR, games.jsonl or the framework's output";

type Input = BufReader<Box<dyn Read + Send>>;

/// Opens `path`, or standard input for `-`.
pub fn open(path: impl AsRef<Path>) -> Result<Games> {
    let path = path.as_ref();
    if path == Path::new("-") {
        return Games::new("standard input", io::stdin());
    }
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    let folder = path.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
    Games::with_names(path.display().to_string(), file, Some(folder))
}

/// The first game in `text`, in any text format.
pub fn parse_game(text: &str) -> Result<Game> {
    Text::new(text.as_bytes()).read("the text")?.context("there is no game")
}

/// The games of a file, read as they are needed. It ends after an error, which says where the
/// fault is. A text with no game is an error. A game that is not 8x8 Othello is skipped, with a
/// note on standard error.
pub struct Games {
    name: String,
    source: Option<Source>,
    count: u64,
}

enum Source {
    Text(Text<Input>),
    Wthor(wthor::Reader<Input>),
}

impl Games {
    /// Reads any stream. Messages call it `name`.
    pub fn new(name: &str, input: impl Read + Send + 'static) -> Result<Self> {
        Self::with_names(name.to_owned(), input, None)
    }

    fn with_names(
        name: String,
        mut input: impl Read + Send + 'static,
        folder: Option<&Path>,
    ) -> Result<Self> {
        let mut start = Vec::new();
        let peeked = input.by_ref().take(3).read_to_end(&mut start);
        peeked.with_context(|| format!("cannot read {name}"))?;
        let is_wthor = wthor::recognise(&start);
        let input = Cursor::new(start).chain(input);
        let source = if is_wthor {
            let input = Input::with_capacity(BUFFER, Box::new(input));
            Source::Wthor(wthor::Reader::new(input, folder).with_context(|| name.clone())?)
        } else {
            let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input);
            Source::Text(Text::new(Input::with_capacity(BUFFER, Box::new(text))))
        };
        Ok(Self { name, source: Some(source), count: 0 })
    }

    /// The file's name, as messages give it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The game with this number, counted from 1.
    pub fn numbered(mut self, number: u32) -> Result<Game> {
        let mut count = 0;
        for game in self.by_ref() {
            let game = game?;
            count += 1;
            if count == number {
                return Ok(game);
            }
        }
        bail!("{} has no game {number}: its last is game {count}", self.name)
    }
}

impl Iterator for Games {
    type Item = Result<Game>;

    fn next(&mut self) -> Option<Self::Item> {
        self.count += 1;
        let Self { name, count, .. } = self;
        let game = match self.source.as_mut()? {
            Source::Wthor(reader) => reader.read().with_context(|| format!("{name}: game {count}")),
            Source::Text(text) => match text.read(name) {
                Ok(None) if *count == 1 => Err(match &text.first_title {
                    Some((number, title)) => anyhow!("{name}: line {number}: {}", unknown(title)),
                    None => anyhow!("{name}: there is no game or position to read"),
                }),
                game => game.with_context(|| match text.lines.number() {
                    line if line == *count || *count == 1 => format!("{name}: line {line}"),
                    line => format!("{name}: line {line}, game {count}"),
                }),
            },
        };
        if !matches!(game, Ok(Some(_))) {
            self.source = None;
        }
        game.transpose()
    }
}

fn unknown(quoted: &str) -> String {
    format!("{quoted} is not a game or a position: expected {EXPECTED}")
}

/// What text between games means.
#[derive(Clone, Copy, PartialEq)]
enum OtherText {
    /// A title, since no game has come yet.
    Title,
    /// Nothing: GGF archives and the framework put text between games.
    Ignored,
    /// A fault, where each line should be a game.
    Refused,
}

struct Text<R> {
    lines: Lines<R>,
    diagrams: diagram::Reader,
    other_text: OtherText,
    /// Whether a line of `games.jsonl` has been read.
    is_log: bool,
    titles: usize,
    first_title: Option<(u64, String)>,
}

impl<R: BufRead> Text<R> {
    fn new(input: R) -> Self {
        let (lines, diagrams) = (Lines::new(input), diagram::Reader::default());
        Self {
            lines,
            diagrams,
            other_text: OtherText::Title,
            is_log: false,
            titles: 0,
            first_title: None,
        }
    }

    fn read(&mut self, name: &str) -> Result<Option<Game>> {
        if self.diagrams.has_pending() {
            return self.diagrams.read(&mut self.lines);
        }
        while let Some(line) = self.lines.peek()? {
            let (game, other_text) = if line.starts_with(['#', '%']) || line.starts_with("//") {
                self.lines.skip();
                continue;
            } else if jsonl::recognise(line) || self.is_log && line.starts_with('\0') {
                let Some(game) = self.read_record(name)? else { break };
                (game, OtherText::Refused)
            } else if pgn::recognise(line) {
                (pgn::read(&mut self.lines)?, OtherText::Refused)
            } else if let Some(start) = tagged::find(line) {
                self.lines.consume(start);
                self.other_text = OtherText::Ignored;
                match tagged::read(&mut self.lines)? {
                    Ok(game) => (game, OtherText::Ignored),
                    Err(foreign) => {
                        self.note_skipped(name, &foreign.to_string());
                        continue;
                    }
                }
            } else if !diagram::starts_board(line) && obf::recognise(line) {
                let game = obf::parse_line(line)?;
                self.lines.skip();
                (game, OtherText::Refused)
            } else if transcript::recognise(line) {
                (transcript::read(&mut self.lines)?, OtherText::Refused)
            } else if diagram::starts_board(line) || diagram::announces_move(line) {
                let Some(game) = self.diagrams.read(&mut self.lines)? else { continue };
                (game, OtherText::Ignored)
            } else {
                self.skip_other_text()?;
                continue;
            };
            self.other_text = other_text;
            return Ok(Some(game));
        }
        Ok(None)
    }

    /// A line of `games.jsonl`, or `None` for a last one that an arena did not finish.
    fn read_record(&mut self, name: &str) -> Result<Option<Game>> {
        let (line, is_ended) = (self.lines.rest(), self.lines.is_ended());
        let game = jsonl::parse_line(line);
        if game.is_err() && self.is_log && is_torn(line, is_ended) && self.lines.was_last()? {
            self.note_skipped(name, "an unfinished last line");
            return Ok(None);
        }
        self.is_log = true;
        self.lines.skip();
        game.map(Some)
    }

    fn note_skipped(&self, name: &str, what: &str) {
        note(&format!("outflank: {name}: line {}: skipped {what}", self.lines.number()));
    }

    fn skip_other_text(&mut self) -> Result<()> {
        let line = self.lines.rest();
        ensure!(!line.contains('\0'), "this is binary data, or UTF-16 without a byte-order mark");
        // Spreadsheets save an empty row as its separators.
        let is_empty_row = line.chars().all(|c| c.is_whitespace() || ",;\"".contains(c));
        // What is left of a GGF or SGF record whose opening is damaged must not pass for a title.
        ensure!(!line.contains("]B[") && !line.contains(";B["), "a game's opening (; is missing");
        match self.other_text {
            OtherText::Refused if !is_empty_row => bail!(unknown(&excerpt(line))),
            OtherText::Title => {
                self.first_title.get_or_insert_with(|| (self.lines.number(), excerpt(line)));
                self.titles += 1;
                ensure!(
                    self.titles <= MAX_TITLE_LINES,
                    "no game starts within the limit of {MAX_TITLE_LINES} lines: expected {EXPECTED}"
                );
            }
            _ => {}
        }
        self.lines.skip();
        Ok(())
    }
}

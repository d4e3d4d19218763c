//! Boards drawn over eight lines, and the text that the C framework prints for a game.

use std::io::BufRead;

use anyhow::{Context, Result, bail, ensure};
use outflank::{Color, Position, Square, Squares};

use super::{
    Cause, Game, Lines, Verdict, excerpt, mirrored_start,
    moves::split_color,
    obf::{Discs, symbol},
};

/// The board in plain letters, with `+` on the `marked` squares. It ends with a line break.
pub fn draw(position: Position, marked: Squares) -> String {
    let mut text = String::from("  a b c d e f g h\n");
    for row in 0..8 {
        text += &(row + 1).to_string();
        text.extend(Squares(0xff << (8 * row)).map(|square| match position.at(square) {
            Some(Color::Black) => " X",
            Some(Color::White) => " O",
            None if marked.contains(square) => " +",
            None => " .",
        }));
        text.push('\n');
    }
    text
}

/// The squares of `line`, if it is a board's row, with or without its number at either end.
fn row(line: &str) -> Option<impl Iterator<Item = Option<Color>>> {
    let is_spacing = |c: char| c.is_whitespace() || c == '|' || c == ',';
    let squares = line.trim_matches(|c: char| c.is_ascii_digit() || is_spacing(c));
    let squares = squares
        .chars()
        .filter(move |&c| !is_spacing(c))
        .map(|c| if c == '+' { Some(None) } else { symbol(c) });
    let is_row = squares.clone().take(9).count() == 8 && squares.clone().all(|c| c.is_some());
    is_row.then(|| squares.flatten())
}

/// What follows `selected row` in a line that announces a move, and what comes before it.
fn announcement(line: &str) -> Option<(String, String)> {
    let line = line.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    line.split_once("selected row").map(|(who, place)| (who.to_owned(), place.to_owned()))
}

/// Whether `line` is a board's first row.
pub fn starts_board(line: &str) -> bool {
    row(line).is_some()
}

/// Whether `line` announces a move as the framework does.
pub fn announces_move(line: &str) -> bool {
    announcement(line).is_some()
}

/// Whether this line is the last. Output that Ctrl-C stops may end anywhere.
fn is_cut_off(lines: &mut Lines<impl BufRead>) -> Result<bool> {
    lines.skip();
    Ok(lines.peek()?.is_none())
}

/// Reads a board, as if Black were to move. `None` is a lone row, which is only a rule, or a
/// board that is cut off `in_game`.
fn read_board(lines: &mut Lines<impl BufRead>, in_game: bool) -> Result<Option<Position>> {
    let mut discs = Discs::default();
    for done in 0..8 {
        let next = lines.peek()?;
        let Some(squares) = next.and_then(row) else {
            let is_harmless = done == 1 || (in_game && is_cut_off(lines)?);
            ensure!(is_harmless, "the board has {done} rows of 8 squares where 8 are needed");
            return Ok(None);
        };
        squares.for_each(|disc| discs.push(disc));
        lines.skip();
    }
    discs.position(Color::Black).map(Some)
}

fn with_side(position: Position, side: Color) -> Position {
    Position { board: position.seen_by(side), side }
}

fn is_start(position: Position) -> bool {
    position == Position::START || position == mirrored_start()
}

/// The side that a line such as `X` or `White to move` names.
fn side_to_move(line: &str) -> Option<Color> {
    let line = line.trim_end_matches([';', '.']).to_ascii_lowercase();
    let last_clause = line.strip_suffix("to move").and_then(|start| start.rsplit(',').next());
    let name = last_clause.unwrap_or(&line).trim();
    match split_color(name) {
        Some((side, rest)) => rest.is_empty().then_some(side),
        None => symbol(name.parse().ok()?)?,
    }
}

/// Reads games that are told as boards and announcements, among any other output of the teams.
#[derive(Default)]
pub struct Reader {
    /// The start that ended the last game by beginning the next.
    pending: Option<Position>,
}

impl Reader {
    /// Whether the next game has begun.
    pub fn has_pending(&self) -> bool {
        self.pending.is_some()
    }

    /// Reads a game, or a board with its side to move. `None` means that this was no board.
    pub fn read(&mut self, lines: &mut Lines<impl BufRead>) -> Result<Option<Game>> {
        let first = match self.pending.take() {
            None if announces_move(lines.rest()) => None,
            None => match read_board(lines, false)? {
                None => return Ok(None),
                board => board,
            },
            pending => pending,
        };
        if let (Some(first), Some(side)) = (first, lines.peek()?.and_then(side_to_move)) {
            lines.skip();
            return Ok(Some(Game::new(with_side(first, side))));
        }
        let mut game = first.filter(|&first| is_start(first)).map(Game::new);
        while let Some(line) = lines.peek()? {
            let (color, square, drawn) = if starts_board(line) {
                let Some(board) = read_board(lines, true)? else { continue };
                let last = game.as_ref().map(Game::position).or(first).unwrap_or(board);
                if with_side(last, Color::Black) == board {
                    continue;
                }
                if is_start(board) {
                    self.pending = Some(board);
                    break;
                }
                let mut added = Squares(last.board.empty().0 & !board.board.empty().0);
                let square = added.next().filter(|_| added.is_empty()).context(MISMATCH)?;
                (board.at(square), square, Some(board))
            } else if let Some((who, place)) = announcement(line) {
                lines.skip();
                let square = parse_place(&place);
                let has_column =
                    place.split_once("column").is_some_and(|(_, rest)| !rest.is_empty());
                if square.is_err() && !has_column && is_cut_off(lines)? {
                    break;
                }
                (who.rsplit(' ').find_map(side_to_move), square?, None)
            } else {
                if let (Some(game), Some(verdict)) = (&mut game, time_forfeit(line)) {
                    game.conclude(Some(verdict));
                }
                lines.skip();
                continue;
            };
            let game = game.get_or_insert_with(|| match first {
                Some(first) => Game::new(with_side(first, color.unwrap_or(Color::White))),
                None => Game::opening_with(Some(square)),
            });
            game.replay(color, Some(square))?;
            let now = with_side(game.position(), Color::Black);
            ensure!(drawn.is_none_or(|drawn| drawn == now), MISMATCH);
        }
        game.map(Some).context("the side to move is missing: write X or O under the board")
    }
}

const MISMATCH: &str = "this board does not follow from the one before it by a legal move";

/// Reads ` 2, column 3`.
fn parse_place(place: &str) -> Result<Square> {
    let numbers = place.split(|c: char| !c.is_ascii_digit() && c != '-');
    let mut numbers = numbers.filter(|word| !word.is_empty()).map(|word| word.parse().ok());
    match (numbers.next().flatten(), numbers.next().flatten()) {
        (Some(row), Some(column)) if let Some(square) = Square::at(row, column) => Ok(square),
        _ => bail!("the move to row {} is not on the board", excerpt(place.trim())),
    }
}

/// Reads `White wins because the Black Player ran out of time.`
fn time_forfeit(line: &str) -> Option<Verdict> {
    let (winner, rest) = split_color(line)?;
    let rest = rest.to_ascii_lowercase();
    (rest.contains("wins") && rest.contains("time")).then(|| Verdict::win(winner, Cause::Time))
}

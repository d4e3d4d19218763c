//! `outflank train book`.

use std::{
    collections::{BTreeMap, HashMap},
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use clap::value_parser;
use outflank::{Board, Engine, Limits, Page, Score, Square, Squares};
use rayon::prelude::*;

use super::{Workers, map_with_engines, progress_bar};
use crate::{book_file, files};

/// A line is as far from the centre of the book for each ply as for giving up this much.
const PLY_COST: i32 = Score::DISC * 3 / 8;
/// With fewer empties than this, a game's own search does better than any book.
const FEWEST_EMPTIES: u32 = 30;
/// The positions of a round, after which the file is written. A small book adds fewer, because
/// each changes its values, and a large one more, because a round reads all of it.
const ROUND_PAGES: usize = 100;

/// Grow an opening book, on all cores
///
/// It adds the positions that sound play is most likely to reach. The same command resumes a book,
/// and a higher --positions grows it further.
#[derive(clap::Args)]
pub struct Grow {
    /// The book to create or to add to
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Stop when the book has this many positions
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..=book_file::MOST_PAGES as i64))]
    positions: u32,
    /// The plies of each search
    #[arg(long, value_name = "D", default_value_t = 18, value_parser = value_parser!(u8).range(1..=60))]
    depth: u8,
    #[command(flatten)]
    workers: Workers,
}

/// A book in the making.
struct Pages(BTreeMap<Board, Page>);

impl Grow {
    pub(super) fn run(self) -> Result<()> {
        let mut pages = Pages(BTreeMap::new());
        if self.out.exists() {
            pages.0.extend(book_file::load(&self.out)?.pages().map(|page| (page.board, page)));
        }
        files::check_writable(&self.out)?;
        let (model, threads) = (self.workers.model()?, self.workers.threads()?);
        let bar = progress_bar("positions", self.positions.into());
        loop {
            let count = pages.0.len();
            bar.set_position(count as u64);
            let round = ROUND_PAGES.clamp(count / 256, count / 16 + 1);
            let stale = pages.extend(round.min((self.positions as usize).saturating_sub(count)));
            if stale.is_empty() {
                break;
            }
            let search = |engine: &mut Engine, _, &board: &Board| {
                pages.with_new_exit(engine, board, self.depth)
            };
            let searched: Vec<Page> =
                threads.install(|| map_with_engines(&model, &stale, search).collect());
            pages.0.extend(searched.into_iter().map(|page| (page.board, page)));
            pages.back_up_values();
            book_file::write(pages.0.values().copied(), &self.out)?;
        }
        bar.finish_and_clear();
        let plies = pages.0.keys().map(|board| Board::START.empties() - board.empties()).max();
        let (count, plies) = (pages.0.len(), plies.unwrap_or(0));
        Ok(writeln!(io::stdout(), "The book has {count} positions, up to {plies} plies deep.")?)
    }
}

impl Pages {
    /// The moves that lead to another page, and those pages.
    fn links(&self, board: Board) -> impl Iterator<Item = (Square, &Page)> {
        let link = move |square| Some((square, self.0.get(&board.play(square)?.canonical())?));
        board.moves().filter_map(link)
    }

    /// Every board after all that can lead to it.
    fn by_ply(&self) -> Vec<Board> {
        let mut boards: Vec<Board> = self.0.keys().copied().collect();
        boards.sort_by_key(|board| 64 - board.empties());
        boards
    }

    /// The positions just outside the book, those on the soundest and shortest lines first.
    fn frontier(&self) -> Vec<Board> {
        let start = Board::START.canonical();
        let mut costs = HashMap::from([(start, 0)]);
        for board in self.by_ply() {
            let (page, Some(&cost)) = (self.0[&board], costs.get(&board)) else { continue };
            let links = self.links(board).map(|(_, child)| (child.board, -child.value));
            for (child, value) in links.chain(page.beyond().zip(page.exit.map(|exit| exit.score))) {
                let cost = cost + PLY_COST + page.value.0 - value.0;
                costs.entry(child).and_modify(|least| *least = cost.min(*least)).or_insert(cost);
            }
        }
        let is_wanted = |board: &Board| {
            !self.0.contains_key(board)
                && board.empties() >= FEWEST_EMPTIES
                && !board.moves().is_empty()
        };
        let mut frontier: Vec<Board> = costs.keys().copied().filter(is_wanted).collect();
        frontier.sort_by_key(|board| (costs[board], *board));
        frontier
    }

    /// Adds up to `count` blank pages. Returns them, and those whose exit now leads to a page.
    fn extend(&mut self, count: usize) -> Vec<Board> {
        let mut stale = self.frontier();
        stale.truncate(count);
        let blank = |board| Page { board, value: Score(0), sight: 0, exit: None, depth: 0 };
        self.0.extend(stale.iter().map(|&board| (board, blank(board))));
        let is_linked = |page: &&Page| page.beyond().is_some_and(|it| self.0.contains_key(&it));
        stale.extend(self.0.values().filter(is_linked).map(|page| page.board));
        stale
    }

    fn with_new_exit(&self, engine: &mut Engine, board: Board, depth: u8) -> Page {
        let excluded: Squares = self.links(board).map(|(square, _)| square).collect();
        let limits = Limits { depth: Some(depth.into()), excluded, ..Limits::default() };
        engine.clear();
        let exit = (excluded != board.moves()).then(|| engine.search(board, &limits).lines()[0]);
        Page { exit, depth, ..self.0[&board] }
    }

    /// Minimax, from the deepest pages up.
    fn back_up_values(&mut self) {
        for board in self.by_ply().into_iter().rev() {
            let page = self.0[&board];
            let links =
                self.links(board).map(|(_, child)| (-child.value, child.sight.saturating_add(1)));
            let exit = page.exit.map(|exit| (exit.score, page.depth));
            let (value, sight) = links.chain(exit).max().unwrap_or_default();
            self.0.insert(board, Page { value, sight, ..page });
        }
    }
}

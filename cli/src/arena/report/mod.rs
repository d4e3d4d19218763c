//! What people read: the page, the spreadsheet and the summary in the terminal.

mod html;
mod replay;
mod spreadsheet;
mod terminal;
mod view;
mod wording;

use anyhow::Result;
pub use html::replay_page;
pub use replay::Replay;
pub use terminal::{one_line, print_summary};
pub use wording::label;

use super::event::{Results, folder::Folder, standings::standings};

const PAGE: &str = "report.html";
const SPREADSHEET: &str = "standings.csv";

/// Writes `standings.csv` and `report.html`.
pub fn write_files(folder: &Folder, results: &Results) -> Result<()> {
    let rows = standings(results);
    folder.write(SPREADSHEET, &spreadsheet::standings(results, &rows)?)?;
    folder.write(PAGE, view::page(results, &rows)?.as_bytes())
}

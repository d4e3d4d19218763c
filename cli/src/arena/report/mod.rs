//! What people read: the page, the spreadsheet and the summary in the terminal.

mod html;
mod replay;

pub use html::replay_page;
pub use replay::Replay;

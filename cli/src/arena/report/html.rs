//! Fills the page templates.

use anyhow::Result;
use minijinja::{Environment, Value, context};

use super::Replay;

/// Those named `.html` escape every value.
const TEMPLATES: [(&str, &str); 7] = [
    ("event.html", include_str!("page/event.html")),
    ("event.css", include_str!("page/event.css")),
    ("games.html", include_str!("page/games.html")),
    ("page.css", include_str!("page/page.css")),
    ("replay.css", include_str!("page/replay.css")),
    ("replay.js", include_str!("page/replay.js")),
    ("list.js", include_str!("page/list.js")),
];

/// A self-contained page that replays `games`.
pub fn replay_page(title: &str, games: &[Replay]) -> Result<String> {
    render("games.html", games, context! { title })
}

pub(super) fn render(template: &str, games: &[Replay], values: Value) -> Result<String> {
    let mut environment = Environment::new();
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    for (name, source) in TEMPLATES {
        environment.add_template(name, source)?;
    }
    let games = games.iter().map(Replay::embedded).collect::<Result<Vec<_>>>()?;
    let values = context! { games => Value::from_serialize(&games), ..values };
    Ok(environment.get_template(template)?.render(values)?)
}

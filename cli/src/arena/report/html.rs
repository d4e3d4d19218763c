//! Fills the page templates.

use std::borrow::Borrow;

use anyhow::Result;
use minijinja::{Environment, Value, context, syntax::SyntaxConfig};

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
    render("games.html", games.iter(), context! { title })
}

pub(super) fn render(
    template: &str,
    games: impl ExactSizeIterator<Item: Borrow<Replay>>,
    values: Value,
) -> Result<String> {
    let mut environment = Environment::new();
    environment.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    for (name, source) in TEMPLATES {
        environment.add_template(name, source)?;
    }
    let values = context! { games => games.len(), data => script_data(games)?, ..values };
    Ok(environment.get_template(template)?.render(values)?)
}

/// The games as JSON for a `script` element, in which only `<` could start markup. They are written
/// one at a time, because as template values they take ten times the memory of their text.
fn script_data(games: impl Iterator<Item: Borrow<Replay>>) -> Result<Value> {
    let mut json = String::from("[");
    for (index, game) in games.enumerate() {
        json.extend((index > 0).then_some(','));
        json += &serde_json::to_string(&game.borrow().embedded()?)?.replace('<', "\\u003c");
    }
    Ok(Value::from_safe_string(json + "]"))
}

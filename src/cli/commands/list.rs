//! `sim list`: the games and strategies, a line on each.

use crate::cli::Result;
use crate::cli::terminal::console;
use crate::load::{self, Family, Game};
use crate::report::text::BOLD;

pub fn run() -> Result<()> {
    let games = Game::built_in().iter().map(|game| (game.name().to_owned(), game.about().to_owned())).collect();
    let strategies = load::strategies();
    let of = |family| -> Vec<(String, String)> {
        strategies.iter().filter(|it| it.family == family).map(|it| (it.name.clone(), it.about.clone())).collect()
    };
    let section = |family: Family| (format!("Strategies for {}", family.games()), of(Some(family)));
    let sections = [
        ("Games".to_owned(), games),
        section(Family::Tiles),
        section(Family::Jeopardy),
        ("Other files in strategies/".to_owned(), of(None)),
    ];

    let width = sections.iter().flat_map(|(_, lines)| lines).map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let mut text = String::new();
    for (heading, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
        text += &format!("{BOLD}{heading}{BOLD:#}\n");
        text.extend(lines.iter().map(|(name, about)| format!("  {name:width$}  {about}\n")));
        text.push('\n');
    }
    console::print(
        &(text + "Your own .rhai script or .csv policy goes by its path, or by its name if it is in ./strategies."),
    )
}

//! `sim list`: the games and strategies, a line on each.

use std::path::Path;

use crate::cli::Result;
use crate::cli::terminal::console;
use crate::family::FAMILIES;
use crate::load::{Game, names};
use crate::words::printable;

pub fn run() -> Result<()> {
    let games = Game::all_built_in().iter().map(|game| (game.name().to_owned(), game.about().to_owned())).collect();
    let strategies = names::strategies();
    let of = |family| -> Vec<(String, String)> {
        strategies.iter().filter(|it| it.family == family).map(|it| (it.name.clone(), it.about.clone())).collect()
    };
    let mut sections = vec![
        ("Games".to_owned(), games),
        ("Games in games/".to_owned(), Game::files().iter().map(|path| game_file(path)).collect()),
    ];
    sections.extend(FAMILIES.iter().map(|&family| (format!("Strategies for {}", family.games), of(Some(family)))));
    sections.push(("Other files in strategies/".to_owned(), of(None)));

    let width = sections.iter().flat_map(|(_, lines)| lines).map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let bold = console::colours().bold;
    let mut text = String::new();
    for (heading, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
        text += &format!("{bold}{heading}{bold:#}\n");
        text.extend(lines.iter().map(|(name, about)| format!("  {name:width$}  {about}\n")));
        text.push('\n');
    }
    text += "Your own .toml or .rhai game goes by its path, or by its name if it is in ./games; ";
    text += "`sim show GAME` prints one to edit.\n";
    text += "Your own .py or .rhai script or .csv policy goes by its path, or by its name if it is in ./strategies.";
    console::print(&text)
}

fn game_file(path: &Path) -> (String, String) {
    let about = match Game::read(path) {
        Ok(game) => if game.about().is_empty() { game.title() } else { game.about() }.to_owned(),
        Err(error) => format!("Cannot be read: {}", printable(&error.root().to_string())),
    };
    (printable(&path.file_stem().unwrap_or_default().to_string_lossy()), about)
}

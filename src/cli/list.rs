//! `sim list`: the games and strategies, a line on each.

use clap::ValueEnum;

use super::names::{BuiltIn, JeopardyName, TileName};
use super::rules::{Family, Game};
use super::source::Source;
use super::{Result, console};
use crate::report::text::BOLD;

type Line = (String, String);

pub fn run() -> Result<()> {
    let games = Game::value_variants().iter().filter_map(Game::to_possible_value);
    let games =
        games.map(|game| (game.get_name().into(), game.get_help().map(ToString::to_string).unwrap_or_default()));
    let files = Source::known();
    let sections = [
        ("Games".to_owned(), games.collect()),
        strategies::<TileName>(&files),
        strategies::<JeopardyName>(&files),
        ("Other files in strategies/".to_owned(), lines(&files, None).collect()),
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

fn strategies<B: BuiltIn>(files: &[Source]) -> (String, Vec<Line>) {
    let built_in = B::CATALOGUE.iter().map(|&(name, about)| (name.into(), about.into()));
    (format!("Strategies for {}", B::FAMILY.games()), built_in.chain(lines(files, Some(B::FAMILY))).collect())
}

fn lines(files: &[Source], family: Option<Family>) -> impl Iterator<Item = Line> {
    files.iter().filter(move |source| source.family() == family).map(|source| (source.name(), source.description()))
}

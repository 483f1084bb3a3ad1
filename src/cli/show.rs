//! `sim show`: a game as a file to edit.

use clap::Args;

use crate::cli::Result;
use crate::cli::terminal::console;
use crate::load::Game;
use crate::words::printable;

#[derive(Debug, Args)]
#[command(
    after_help = "Save it as a .toml file, or a scripted game as a .rhai file. Then change what you like, and give that file wherever a game is named.

Examples:
  sim show farkle"
)]
pub struct Flags {
    /// The game to print: a name from `sim list`, or a .toml or .rhai file
    game: String,
}

pub fn run(flags: Flags) -> Result<()> {
    let game = Game::find(&flags.game)?;
    game.rules()?;
    console::notify(&game.doubts());
    let text = game.file().editable();
    console::print(&text.lines().map(|line| printable(&line.replace('\t', " "))).collect::<Vec<_>>().join("\n"))
}

//! A game told move by move, in the same words for `sim play` and `sim replay`.

mod jeopardy;

use std::io::Write;

pub use jeopardy::JeopardyStory;

use super::{BOLD, DIM, GOOD, heading};
use crate::Result;
use crate::study::{Recording, Replayed};
use crate::tiles::{self, Board};
use crate::words::grouped;

/// Streams the game, which may be too long to hold.
pub fn replay(replayed: &Replayed, out: &mut dyn Write) -> Result<()> {
    let Replayed { setup, strategy, opponent, seed, number, .. } = replayed;
    let against = opponent.as_ref().map(|it| format!(" (Player) against {} (Opponent)", it.label)).unwrap_or_default();
    writeln!(out, "{}", heading(setup, &format!("{}{against}, game {number} of seed {seed}", strategy.label)))?;
    let ending = match &replayed.recording {
        Recording::Tiles(game) => {
            let story = TileStory { rules: game.policy.rules(), name: "Player" };
            story.ending(game.play(&mut |event| Ok(writeln!(out, "{}", story.tell(event))?))?)
        }
        Recording::Jeopardy(game) => {
            let mut story = JeopardyStory::new(&game.rules, ["Player", "Opponent"]);
            let outcome = game.play(&mut |seat, event| Ok(writeln!(out, "{}", story.tell(seat, event))?))?;
            story.ending(&outcome)
        }
    };
    Ok(writeln!(out, "{ending}")?)
}

pub struct TileStory<'a> {
    pub rules: &'a tiles::Rules,
    pub name: &'static str,
}

impl TileStory<'_> {
    pub fn tell(&self, event: tiles::Event) -> String {
        match event {
            tiles::Event::Facing(board) => format!("\n{}", coloured(board)),
            tiles::Event::Thrown(throw @ tiles::Throw::One(_)) => format!("{} threw {throw}.", self.name),
            tiles::Event::Thrown(throw) => format!("{} threw {throw}, making {}.", self.name, throw.total()),
            tiles::Event::Took(tiles) => format!("{} took {tiles}.", self.name),
        }
    }

    pub fn ending(&self, board: Board) -> String {
        let why = match board.open().is_empty() {
            true => format!("\n{}\n{GOOD}The board is clear!{GOOD:#}", coloured(board)),
            false => "No move is left.".into(),
        };
        format!("{why}\n\n{BOLD}Score: {}{BOLD:#}", grouped(self.rules.score(board.open())))
    }
}

fn coloured(board: Board) -> String {
    board.to_string().replace('E', &format!("{GOOD}E{GOOD:#}")).replace('X', &format!("{DIM}X{DIM:#}"))
}

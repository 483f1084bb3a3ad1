//! The story of `sim replay`.

use std::io::Write;

use super::laid_out;
use crate::Result;
use crate::family::Voice;
use crate::model::{Colours, Side};
use crate::study::Replayed;

/// Streams a game move by move.
pub fn write_story(replayed: &Replayed, out: &mut dyn Write, colours: Colours) -> Result<()> {
    let Replayed { setup, strategy, opponent, seed, number, .. } = replayed;
    let against = opponent.as_ref().map(|it| format!(" (Player) against {} (Opponent)", it.name));
    let subject = format!("{}{}, game {number} of seed {seed}", strategy.name, against.unwrap_or_default());
    writeln!(out, "{}", laid_out(&[setup.heading(&subject)], colours))?;
    let mut game = replayed.start.clone();
    let names = game.names(|side| if side == Side::Player { "Player" } else { "Opponent" });
    let voice = Voice { names: &names, colours };
    game.play_out(&mut |state| Ok(writeln!(out, "{}", state.transcript(voice))?))?;
    Ok(writeln!(out, "{}", game.state.ending(voice))?)
}

//! A browser has been known to miscompile vector code, which would give wrong figures and no sign of it.

use sim::internal::Backend;
use sim::jeopardy::{self, HoldAt};
use sim::{Result, Run, tiles};

const GAMES: u64 = 200;

/// Whether the kernels play some games just as the plain game does, which has no vectors.
pub fn kernels_are_sound() -> Result<bool> {
    let runs = [Run::new(GAMES), Run::new(GAMES).backend(Backend::Plain)];
    let first: &dyn tiles::Strategy = &|_: tiles::Tiles, moves: &[tiles::Tiles]| moves[0];
    let board = tiles::Policy::new(&tiles::Rules::shut_the_box(), first)?;
    let race = jeopardy::Policy::new(&jeopardy::Rules::dirty_dice(), &HoldAt(21))?;
    let scores =
        |run| -> Result<_> { Ok((tiles::simulate(&board, run)?.scores, jeopardy::simulate([&race; 2], run)?.scores)) };
    Ok(scores(&runs[0])? == scores(&runs[1])?)
}

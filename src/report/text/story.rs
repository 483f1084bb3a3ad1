//! A game told move by move, in the same words for `sim play` and `sim replay`.

use std::io::Write;

use super::{BAD, BOLD, DIM, GOOD, heading};
use crate::Result;
use crate::jeopardy::{self, Outcome, Position, Roll, Seat};
use crate::study::{Recording, Replayed};
use crate::tiles::{self, Board};
use crate::words::{counted, grouped};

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

pub struct JeopardyStory<'a> {
    rules: &'a jeopardy::Rules,
    /// By seat.
    names: [&'static str; 2],
    turns: u32,
}

impl<'a> JeopardyStory<'a> {
    pub fn new(rules: &'a jeopardy::Rules, names: [&'static str; 2]) -> Self {
        Self { rules, names, turns: 0 }
    }

    pub fn tell(&mut self, seat: Seat, event: jeopardy::Event) -> String {
        let name = self.names[seat as usize];
        match event {
            jeopardy::Event::Started(_) => {
                self.turns += 1;
                let toss = if self.rules.first() == jeopardy::First::Random { "won the toss and " } else { "" };
                let opening =
                    if self.turns == 1 { format!("\n{name} {toss}will move first.\n") } else { String::new() };
                format!("{opening}\n{BOLD}Turn {}: {name}{BOLD:#}", self.turns)
            }
            jeopardy::Event::Rolled { roll: Roll::Adds(face), total } => {
                format!("  {name} rolled {face}. Turn total: {total}.")
            }
            jeopardy::Event::Rolled { roll: Roll::Bust(face), total } => {
                let lost = if total > 0 { format!(" The turn total of {total} is lost.") } else { String::new() };
                format!("  {name} rolled {face}. {BAD}Bust!{BAD:#}{lost}")
            }
            jeopardy::Event::Held(total) => format!("  {GOOD}{name} held at {total}.{GOOD:#}"),
            jeopardy::Event::Ended { gain, position } => {
                let Position { score, opponent } = if seat == Seat::Player { position } else { position.swapped() };
                let (gained, [player, other]) = (if self.rules.steals() { "stole" } else { "scored" }, self.names);
                format!("  {name} {gained} {gain}. Scores: {player} {score}, {other} {opponent}.")
            }
            _ => String::new(),
        }
    }

    pub fn ending(&self, outcome: &Outcome) -> String {
        let ([mine, theirs], turns) = (outcome.scores, counted(outcome.turns.into(), "turn"));
        let result = match outcome.winner {
            Some(seat) => format!("{} won, {} to {},", self.names[seat as usize], mine.max(theirs), mine.min(theirs)),
            None => format!("The game is unfinished, at {mine} to {theirs},"),
        };
        format!("\n{BOLD}{result} after {turns}.{BOLD:#}")
    }
}

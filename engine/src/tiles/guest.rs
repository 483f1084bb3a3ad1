//! A user's program as a strategy, in any language.

use std::sync::Arc;

use super::{DiceCount, Pick, Rules, Strategy, Tiles};
use crate::guest::{Argument, Code, Function, Guesses, Guest, Interface, Question, Returned, Returns};
use crate::{Answer, Result, ScriptOptions};

const CHOOSE: Function =
    Function { name: "choose", parameters: &["open", "moves"], returns: Returns::Move, is_optional: false };
const ONE_DIE: Function =
    Function { name: "one_die", parameters: &["open"], returns: Returns::Truth, is_optional: true };

/// A program with `choose(open, moves)`, and perhaps `one_die(open)`.
pub struct GuestStrategy {
    guest: Arc<dyn Guest>,
    /// With these, it can guess what the program will be asked next.
    rules: Rules,
}

impl GuestStrategy {
    /// The main function, and the optional one.
    pub const FUNCTIONS: [&Function; 2] = [&CHOOSE, &ONE_DIE];

    /// Plays by a program that is running already.
    pub fn new(rules: &Rules, guest: Arc<dyn Guest>) -> Self {
        Self { guest, rules: rules.clone() }
    }

    /// Runs a program's top level.
    pub fn start(rules: &Rules, code: Code, options: &ScriptOptions) -> Result<Self> {
        let samples = questions(rules, rules.board().open()).take(1).collect();
        let interface = Interface { main: &CHOOSE, optional: Some(&ONE_DIE), classes: &[], samples, answers_a_game: 0 };
        Ok(Self::new(rules, code.start(&interface, options)?))
    }

    /// The program.
    pub fn guest(&self) -> &Arc<dyn Guest> {
        &self.guest
    }
}

impl Strategy for GuestStrategy {
    fn choose(&self, open: Tiles, moves: &[Tiles]) -> Answer<Pick> {
        let guess = |_| Guesses::only(questions(&self.rules, open).collect());
        match self.guest.ask(&CHOOSE, question(open, moves), &guess).0? {
            Returned::Numbers(numbers) => {
                let refusal =
                    |why| format!("`choose` must return one of `moves`, and {numbers:?} is an illegal move: {why}");
                Ok(Pick::Move(tiles(&numbers).map_err(refusal)?))
            }
            other => Err(other.misfit(&CHOOSE)),
        }
    }

    fn dice(&self, open: Tiles) -> Answer<Option<DiceCount>> {
        if !self.guest.has_optional() {
            return Ok(None);
        }
        let question = Question { position: Argument::Numbers(open.iter().collect()), choices: None };
        match self.guest.ask(&ONE_DIE, question, &|_| Guesses::only(Vec::new())).0? {
            Returned::Truth(is_one) => Ok(Some(if is_one { DiceCount::One } else { DiceCount::Two })),
            other => Err(other.misfit(&ONE_DIE)),
        }
    }
}

fn question(open: Tiles, moves: &[Tiles]) -> Question {
    let moves = moves.iter().map(|tiles| tiles.iter().collect()).collect();
    Question { position: Argument::Numbers(open.iter().collect()), choices: Some(Argument::Moves(moves)) }
}

/// One for each throw that leaves a real choice on this board.
fn questions(rules: &Rules, open: Tiles) -> impl Iterator<Item = Question> {
    let moves = rules.kinds().iter().map(move |kind| kind.moves(open).collect::<Vec<_>>());
    moves.filter(|moves| moves.len() > 1).map(move |moves| question(open, &moves))
}

fn tiles(numbers: &[i64]) -> Result<Tiles, String> {
    let tile = |&number: &i64| u8::try_from(number).map_err(|_| format!("there is no tile {number}"));
    let tiles: Vec<u8> = numbers.iter().map(tile).collect::<Result<_, _>>()?;
    Tiles::new(tiles).map_err(|why| why.to_string())
}

//! The players at one table: their seats, their turns and the winners.

use std::ops::Range;
use std::sync::Arc;

use super::Seating;
use crate::family::{GameState, Voice};
use crate::model::{Board, Colours, Due, Position, Scene, Side};
use crate::study::in_play::{InPlay, numbered};
use crate::{Dice, Error, Measure, Result, Watcher};

/// How the dice reach players who each have a board.
pub enum Deal {
    /// These dice pass from one player to the next.
    Shared(Dice),
    /// Each board has the dice of its own number under this seed.
    Separate(u64),
}

/// What a table waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// [`GameTable::advance`], or [`GameTable::throw`] for real dice.
    Event,
    /// [`GameTable::choose`].
    Choice,
    /// [`GameTable::hand_over`], since another board is to play.
    Handover,
    /// Nothing, since every game has ended.
    End,
}

/// One game for all the players, or one for each. A seat is a player's place in the order of play.
pub struct GameTable {
    pub(super) seating: Arc<Seating>,
    /// Each seat's name.
    pub names: Vec<String>,
    /// Whether each seat has a person.
    pub people: Vec<bool>,
    shares_dice: bool,
    start: Moment,
    pub(super) now: Moment,
    pub(super) moves: Vec<Move>,
}

#[derive(Clone)]
pub(super) struct Moment {
    pub boards: Vec<InPlay>,
    pub current: usize,
    /// Whether the last event has ended the current board's turn.
    passes_dice: bool,
}

/// A person's choice.
#[derive(Clone)]
pub(super) struct Move {
    pub before: Moment,
    pub seat: usize,
    pub action: usize,
}

impl Moment {
    pub fn game(&self) -> &dyn GameState {
        &*self.boards[self.current].state
    }
}

impl Move {
    pub fn was_forced(&self) -> bool {
        self.before.game().allowed().len() < 2
    }
}

impl GameTable {
    /// Begins a game. People take the `typed` names in order, where those are not blank.
    pub fn new(seating: Arc<Seating>, deal: Deal, typed: &[String]) -> Self {
        let dice = |board| match &deal {
            Deal::Shared(dice) => dice.clone(),
            Deal::Separate(seed) => Dice::new(*seed, board),
        };
        let boards: Vec<InPlay> =
            seating.boards.iter().zip(0..).map(|(it, board)| InPlay::new(it.copy(), dice(board))).collect();
        let has_computer = seating.computer.is_some();
        let people: Vec<bool> = match &boards[..] {
            [shared] => shared.state.scene().sides.iter().map(|&side| side == Side::Player || !has_computer).collect(),
            _ => (1..=boards.len()).map(|seat| seat < boards.len() || !has_computer).collect(),
        };
        let start = Moment { boards, current: 0, passes_dice: false };
        let shares_dice = matches!(deal, Deal::Shared(_));
        Self {
            seating,
            names: names(&people, typed),
            people,
            shares_dice,
            now: start.clone(),
            start,
            moves: Vec::new(),
        }
    }

    /// All that stays the same from one game to the next.
    pub fn seating(&self) -> &Seating {
        &self.seating
    }

    /// The game of the board that is to play.
    pub fn game(&self) -> &dyn GameState {
        self.now.game()
    }

    /// The dice as they stand, with any supplied faces that are left.
    pub fn dice(&self) -> &Dice {
        &self.now.boards[self.now.current].dice
    }

    /// All that can be seen of each board.
    pub fn scenes(&self) -> Vec<Scene> {
        self.now.boards.iter().map(|board| board.state.scene()).collect()
    }

    /// Each seat's score.
    pub fn scores(&self) -> Vec<i64> {
        self.scenes().into_iter().flat_map(|scene| scene.scores).collect()
    }

    /// Whether each player has a board.
    pub fn has_several_boards(&self) -> bool {
        self.now.boards.len() > 1
    }

    /// Those who play on the current board.
    pub fn seats(&self) -> Range<usize> {
        self.now.current..self.now.current + self.seating.rules.players()
    }

    /// Whose turn it is.
    pub fn mover(&self) -> usize {
        self.now.current + self.game().scene().mover
    }

    /// How the current board's game is told.
    pub fn voice(&self, colours: Colours) -> Voice<'_> {
        Voice { names: &self.names[self.seats()], colours }
    }

    /// What comes next.
    pub fn next(&self) -> Next {
        match self.game().due() {
            Due::Over(_) if self.next_board().is_none() => Next::End,
            Due::Over(_) => Next::Handover,
            _ if self.now.passes_dice && self.next_board().is_some() => Next::Handover,
            Due::Choice => Next::Choice,
            Due::Event => Next::Event,
        }
    }

    /// The next of the other boards that is still in play.
    fn next_board(&self) -> Option<usize> {
        let Moment { boards, current, .. } = &self.now;
        let mut others = (1..boards.len()).map(|step| (current + step) % boards.len());
        others.find(|&board| !matches!(boards[board].state.due(), Due::Over(_)))
    }

    /// Gives the turn to the next board.
    pub fn hand_over(&mut self) {
        let Some(next) = self.next_board() else { return };
        if self.shares_dice {
            self.now.boards[next].dice = self.dice().clone();
        }
        self.now.current = next;
        self.now.passes_dice = false;
    }

    /// Plays on by one event. The watcher follows any thinking that the computer does.
    pub fn advance(&mut self, watcher: &dyn Watcher) -> Result<()> {
        if let Some(action) = self.computers_choice(watcher)? {
            self.now.boards[self.now.current].choose(action)?;
        }
        self.now.boards[self.now.current].advance()?;
        self.now.passes_dice = self.has_several_boards() && self.game().scene().passes_dice;
        Ok(())
    }

    /// Makes the throw that is due with real dice, whose faces have these names.
    pub fn throw(&mut self, names: &[String]) -> Result<()> {
        let known = self.faces();
        let face = |name| known.iter().position(|known| known.as_ref() == Some(name)).map(|place| place as u8 + 1);
        let faces: Option<Vec<u8>> = names.iter().map(face).collect();
        let faces = faces.filter(|faces| self.game().scene().to_throw == faces.len().try_into().ok());
        let faces = faces.ok_or_else(|| Error::setting("those are not the dice of this throw"))?;
        let board = &mut self.now.boards[self.now.current];
        self.now.passes_dice = false;
        board.state.advance(&mut board.dice.clone().with_faces(faces))
    }

    /// The name of each side of the dice that are due. One that cannot come up has none.
    pub fn faces(&self) -> Vec<Option<String>> {
        match self.game().scene().board {
            Board::Program { sides, .. } => sides,
            _ => self.seating.rules.facts.faces.iter().cloned().map(Some).collect(),
        }
    }

    /// Ends the turn with this result, for people who have thrown real dice and tell only what came of them.
    pub fn end_turn(&mut self, result: &Position) -> Result<()> {
        self.now.boards[self.now.current].state.end_turn(result)
    }

    /// Mends what has been written down on one board.
    pub fn correct(&mut self, board: usize, correction: &Position) -> Result<()> {
        let board = self.now.boards.get_mut(board).ok_or_else(|| Error::setting("there is no such player"))?;
        board.state.correct(correction)
    }

    /// Makes the choice that is due.
    pub fn choose(&mut self, action: usize) -> Result<()> {
        let made = Move { before: self.now.clone(), seat: self.mover(), action };
        self.now.boards[self.now.current].choose(action)?;
        self.moves.push(made);
        Ok(())
    }

    /// Goes on from a new position on some of the boards, with the turn at the `current` one.
    pub fn arrange(&mut self, positions: &[Option<Position>], current: usize) -> Result<()> {
        for (board, position) in self.now.boards.iter_mut().zip(positions) {
            if let Some(position) = position {
                board.state.arrange(position)?;
            }
        }
        self.now.current = current.min(self.now.boards.len() - 1);
        self.now.passes_dice = false;
        Ok(())
    }

    /// Whether a choice has been made that was not forced.
    pub fn can_undo(&self) -> bool {
        self.moves.iter().any(|made| !made.was_forced())
    }

    /// Takes the last such choice back. It returns to just after the move before, so that what led to the choice is
    /// told again, and says whether that is the very start.
    pub fn undo(&mut self) -> Result<bool> {
        self.moves.truncate(self.moves.iter().rposition(|made| !made.was_forced()).unwrap_or(0));
        let Some(Move { before, action, .. }) = self.moves.pop() else {
            self.now = self.start.clone();
            return Ok(true);
        };
        self.now = before;
        self.choose(action).map(|()| false)
    }

    /// The seats that have won or share the win, once play has ended. One who plays alone does not win.
    pub fn winners(&self) -> Option<Vec<usize>> {
        if self.next() != Next::End {
            return None;
        }
        if !self.has_several_boards() {
            return Some(self.game().scene().winners);
        }
        let scores = self.scores();
        let best = scores.iter().copied().min_by_key(|&score| self.rank(score));
        Some((0..scores.len()).filter(|&seat| Some(scores[seat]) == best).collect())
    }

    /// The better of two scores has the lower rank.
    pub fn rank(&self, score: i64) -> i64 {
        -score * self.seating.direction(Measure::MeanScore) as i64
    }
}

fn names(people: &[bool], typed: &[String]) -> Vec<String> {
    let person = if people.iter().filter(|&&is_person| is_person).count() == 1 { "You" } else { "Player" };
    let mut names =
        numbered(&people.iter().map(|&is_person| if is_person { person } else { "Computer" }).collect::<Vec<_>>());
    let persons = names.iter_mut().zip(people).filter(|(_, is_person)| **is_person);
    for ((name, _), typed) in persons.zip(typed).filter(|(_, typed)| !typed.trim().is_empty()) {
        *name = typed.trim().into();
    }
    names
}

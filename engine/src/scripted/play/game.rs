//! One game in the compiled form, from one question to the next.

use crate::guest::rhai::compiled::{Action, Cursor, Heap, Listing, Machine, Op, Stop, Word};
use crate::scripted::events::{Question, Throw, WHOLE_WIN};
use crate::scripted::view::position;
use crate::scripted::{Rules, Scores};
use crate::{Dice, Error, Result, Watcher, message};

const STEPS_UNWATCHED: u64 = 1 << 22;

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Ending {
    /// By a call of `finish`.
    Finished(Scores),
    /// It has had as many throws and questions as it may.
    CutOff,
    /// It has come to a position from which these players never end it.
    Endless,
}

impl Ending {
    /// A player's part of the win. A game that does not finish is a tie.
    pub(super) fn parts(self, rules: &Rules, player: usize) -> u32 {
        if let Self::Finished(scores) = self { scores.parts(rules, player) } else { WHOLE_WIN / rules.players() as u32 }
    }

    /// Those who have won or share the win.
    pub fn winners(self, rules: &Rules) -> Vec<usize> {
        (0..rules.players()).filter(|&player| self.parts(rules, player) > 0).collect()
    }

    /// The scores, if it has any.
    pub fn scores(self) -> Option<Scores> {
        if let Self::Finished(scores) = self { Some(scores) } else { None }
    }
}

#[derive(Clone)]
pub struct Game {
    pub cursor: Cursor,
    pub dice: Dice,
    /// The player's number. The opponent has all the others.
    pub seat: usize,
    /// The questions that have been answered.
    pub choices: u32,
    /// How many more throws and questions it may have.
    pub events_left: u32,
    next_look: u64,
    row: Vec<Word>,
}

/// What a game has stopped at. The hot loop passes this around, and not the larger [`Next`].
#[derive(Clone, Copy)]
pub enum Due {
    Throw,
    Question,
    Finish,
    CutOff,
    Endless,
}

pub enum Next {
    Question(Question),
    End(Ending),
}

/// Says whether a game is [`Ending::Endless`].
pub type Trap<'a> = Option<&'a mut dyn FnMut(&Heap, &Cursor) -> bool>;

impl Game {
    pub fn new(rules: &Rules, mut dice: Dice, events: u32) -> Self {
        let seat = if rules.players() > 1 { dice.draw_place(rules.players()) as usize } else { 0 };
        dice.start_turn();
        Self::from(rules.start(), dice, seat, events)
    }

    pub fn from(cursor: Cursor, dice: Dice, seat: usize, events: u32) -> Self {
        Self { cursor, dice, seat, choices: 0, events_left: events, next_look: 0, row: Vec::new() }
    }

    /// Makes throws until something else is due.
    #[inline(always)]
    pub fn play_on(
        &mut self,
        listing: &Listing,
        machine: &mut Machine,
        mut trap: Trap,
        watcher: &dyn Watcher,
    ) -> Result<Next> {
        loop {
            if machine.steps >= self.next_look {
                self.next_look = machine.steps + STEPS_UNWATCHED;
                if watcher.should_stop() {
                    return Err(Error::Stopped);
                }
            }
            match self.run(listing, machine, &mut trap)? {
                Due::Throw => _ = self.throw(listing, machine)?,
                due => return self.next(due, listing, machine),
            }
        }
    }

    /// Runs to the next event.
    #[inline(always)]
    pub fn run(&mut self, listing: &Listing, machine: &mut Machine, trap: &mut Trap) -> Result<Due> {
        let op = match trap {
            None => machine.run(listing, &mut self.cursor, Stop::Events)?,
            Some(is_endless) => match self.run_warily(listing, machine, is_endless)? {
                Some(op) => op,
                None => return Ok(Due::Endless),
            },
        };
        Ok(match op.action {
            Action::Finish => Due::Finish,
            _ if self.events_left == 0 => Due::CutOff,
            Action::Choose { .. } => Due::Question,
            _ => Due::Throw,
        })
    }

    /// The same, unless it comes to a node that `is_endless`.
    #[cold]
    fn run_warily<'a>(
        &mut self,
        listing: &'a Listing,
        machine: &mut Machine,
        is_endless: &mut dyn FnMut(&Heap, &Cursor) -> bool,
    ) -> Result<Option<&'a Op>> {
        loop {
            let op = machine.run(listing, &mut self.cursor, Stop::Throws)?;
            if is_endless(&machine.heap, &self.cursor) {
                return Ok(None);
            } else if !matches!(op.action, Action::Call { .. }) {
                return Ok(Some(op));
            }
            self.cursor.enter(&listing.program, op)?;
        }
    }

    /// Reads what is due, if that is no throw.
    #[inline(always)]
    pub fn next(&self, due: Due, listing: &Listing, machine: &Machine) -> Result<Next> {
        let op = self.op(listing);
        if let (Due::Question, Some(question)) = (due, Question::at(&self.cursor, op)) {
            return Ok(Next::Question(question));
        }
        Ok(Next::End(match due {
            Due::Finish => Ending::Finished(Scores::at(machine, &self.cursor, op, listing.program.dialect.players())?),
            Due::Endless => Ending::Endless,
            _ => Ending::CutOff,
        }))
    }

    #[inline(always)]
    pub fn op<'a>(&self, listing: &'a Listing) -> &'a Op {
        &listing.ops[self.cursor.place as usize]
    }

    #[inline(always)]
    pub fn throw(&mut self, listing: &Listing, machine: &mut Machine) -> Result<Word> {
        let op = self.op(listing);
        let throw = Throw::at(&machine.heap, &self.cursor, op)?;
        let value = throw.make(&mut machine.heap, &mut self.dice, &mut self.row)?;
        machine.steps += u64::from(throw.count.unwrap_or(1));
        self.cursor.answer(op, value);
        self.events_left -= 1;
        Ok(value)
    }

    #[inline(always)]
    pub fn answer(&mut self, listing: &Listing, heap: &Heap, question: Question, place: usize) {
        self.cursor.answer(self.op(listing), heap.row(question.options)[place]);
        self.choices += 1;
        self.events_left -= 1;
    }

    #[inline]
    pub fn answer_at_random(&mut self, listing: &Listing, machine: &Machine, question: Question) {
        let place = self.dice.pick_in_turn(machine.heap.row(question.options).len());
        self.answer(listing, &machine.heap, question, place);
    }
}

/// Plays some games at random, but no more than take so many `steps`, and shows `visit` each question and each end.
pub fn at_random(
    rules: &Rules,
    listing: &Listing,
    machine: &mut Machine,
    (games, steps): (u64, u64),
    visit: &mut dyn FnMut(&Machine, &Game, &Next),
) -> Result<()> {
    const MOST_EVENTS: u32 = 2000;
    let last_step = machine.steps + steps;
    for number in 0..games {
        let mut game = Game::new(rules, Dice::new(0, number), MOST_EVENTS);
        let mut asked: Option<Cursor> = None;
        while machine.steps < last_step {
            let next = game.run(listing, machine, &mut None).and_then(|due| match due {
                Due::Throw => game.throw(listing, machine).map(|_| None),
                due => game.next(due, listing, machine).map(Some),
            });
            machine.said.clear();
            let Some(next) = next.map_err(|error| after(error, rules, machine, asked.as_ref()))? else { continue };
            visit(machine, &game, &next);
            let Next::Question(question) = next else { break };
            asked.get_or_insert_default().clone_from(&game.cursor);
            game.answer_at_random(listing, machine, question);
        }
    }
    Ok(())
}

/// Adds the position of the last question to a fault in the game's code.
fn after(error: Error, rules: &Rules, machine: &Machine, asked: Option<&Cursor>) -> Error {
    let position = asked.map(|cursor| position(rules.pruned(), &machine.heap, cursor));
    match (error, position.filter(|position| !position.variables.is_empty())) {
        (Error::Text { line, reason }, Some(position)) => Error::in_text(line, message!(reason, " (after {position})")),
        (error, _) => error,
    }
}

/// Finds most faults at once, also in the code that only `say` needs, which no simulation would run.
pub fn try_out(rules: &Rules) -> Result<()> {
    at_random(rules, rules.whole(), &mut Machine::new(rules.program()), (20, 2_000_000), &mut |_, _, _| ())
}

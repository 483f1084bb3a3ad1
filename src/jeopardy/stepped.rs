//! The plain game, paused wherever the player has a real choice.
//!
//! The plain game cannot be suspended, so each step plays the current turn again from its start, on a copy of
//! the dice and with the answers given so far, and leaves it at the first question that has none.

use std::slice;

use super::choice::{Choice, Pick};
use super::game::{Outcome, Players, Scoreboard};
use super::policy::Policy;
use super::rules::Rules;
use super::solver::Moment;
use super::terms::Seat;
use super::throws::{Keep, Throw};
use super::turn::Turn;
use crate::{Dice, Error, Result, Watcher};

/// Where a game waits.
pub(crate) enum Pause {
    /// For 0 to roll, or 1 to hold.
    Hold(Moment),
    /// For the place of one of these options.
    Keep(Moment, Vec<Keep>),
    Over(Outcome),
}

#[derive(Clone)]
pub(crate) struct Stepped {
    rules: Rules,
    /// It takes all the other seats.
    opponent: Option<Policy>,
    max_turns: u32,
    /// These two are as at the start of the turn.
    game: Scoreboard,
    dice: Dice,
    answers: Vec<usize>,
}

impl Stepped {
    pub fn new(rules: Rules, opponent: Option<Policy>, max_turns: u32, mut dice: Dice) -> Self {
        Self { rules, opponent, max_turns, game: Scoreboard::new(&rules, &mut dice), dice, answers: Vec::new() }
    }

    /// The most options of any throw that offers a choice.
    pub fn most_options(rules: &Rules) -> usize {
        rules.stages().iter().flat_map(|stage| stage.forks()).map(|fork| fork.options.len()).max().unwrap_or(0)
    }

    /// Answers the last pause, and plays on to the next.
    pub fn advance(&mut self, answer: Option<usize>, watcher: &dyn Watcher) -> Result<Pause> {
        self.answers.extend(answer);
        while self.game.goes_on(&self.rules, self.max_turns) {
            if watcher.should_stop() {
                return Err(Error::Stopped);
            }
            let mut dice = self.dice.clone();
            let mut table = Table { opponent: self.opponent.as_ref(), answers: self.answers.iter(), pause: None };
            if let Err(error) = self.game.play_turn(&self.rules, &mut table, &mut dice) {
                return table.pause.ok_or(error);
            }
            self.dice = dice;
            self.answers.clear();
        }
        Ok(Pause::Over(self.game.outcome(&self.rules)))
    }
}

struct Table<'a> {
    opponent: Option<&'a Policy>,
    answers: slice::Iter<'a, usize>,
    pause: Option<Pause>,
}

impl Table<'_> {
    fn answer(&mut self, pause: impl FnOnce() -> Pause) -> Result<usize> {
        self.answers.next().copied().ok_or_else(|| {
            self.pause = Some(pause());
            Error::Stopped
        })
    }
}

impl Players for Table<'_> {
    fn choose(&mut self, seat: Seat, turn: &Turn) -> Result<Choice> {
        match (seat, self.opponent) {
            (Seat::Opponent, Some(policy)) => policy.choice(turn),
            _ if !turn.may_hold() => Ok(Choice::Roll),
            _ if turn.total() >= turn.rules().need(turn.position()) && !turn.reply() => Ok(Choice::Hold),
            _ => Ok(Choice::hold_if(self.answer(|| Pause::Hold(moment(turn)))? == 1)),
        }
    }

    fn keep(&mut self, seat: Seat, turn: &Turn, _throw: Throw, options: &[Keep]) -> Result<Pick> {
        match (seat, self.opponent) {
            (Seat::Opponent, Some(policy)) => policy.pick(turn, options),
            _ => self.answer(|| Pause::Keep(moment(turn), options.into())).map(Pick::Option),
        }
    }
}

fn moment(turn: &Turn) -> Moment {
    let varied = Moment::opening(turn.rules());
    Moment {
        score: turn.score(),
        opponent: turn.opponent(),
        total: turn.total(),
        dice: varied.dice.and(Some(turn.dice())),
        strikes: varied.strikes.and(Some(turn.strikes())),
        reply: varied.reply.and(Some(turn.reply())),
    }
}

//! A game in progress, as a value.

use super::choice::{Choice, Pick};
use super::game::{Event, Roll};
use super::scoreboard::{Outcome, Scoreboard};
use super::turn::Turn;
use crate::jeopardy::rules::{Effect, HIGHEST_TOTAL, Keep, Position, Rules, Seat, Throw};
use crate::{Dice, Error, Result};

/// What a [`State`] waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due<'a> {
    /// Nobody's choice: [`State::advance`] gives the next event.
    Event,
    /// [`State::choose`], whether to roll or hold.
    Choice,
    /// [`State::keep`], among two or more options of this throw.
    Keep(Throw, &'a [Keep]),
    /// Nothing, since the game has ended.
    Over(Outcome),
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    Seating,
    BetweenTurns,
    Choosing,
    Throwing,
    Keeping,
    Scoring(Keep),
    Holding,
    /// With the gain, or `None` after a wipe.
    Ending(Option<u32>),
}

/// A game that goes on one choice or one event at a time. With the same dice and choices, it is the game that
/// [`loop_game`](super::loop_game) plays.
///
/// ```
/// # use sim_engine as sim;
/// use sim::jeopardy::{Choice, Due, Rules, State};
///
/// let mut dice = sim::Dice::new(1, 0).with_faces([4]);
/// let mut game = State::new(&Rules::pig(), &mut dice, 1000);
/// while game.due() == Due::Event {
///     game.advance(&mut dice)?;
/// }
/// game.choose(Choice::Hold, &mut dice)?;
/// while game.scores() == [0, 0] {
///     game.advance(&mut dice)?;
/// }
/// assert_eq!(game.scores(), [4, 0]);
/// # Ok::<(), sim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct State {
    rules: Rules,
    max_turns: u32,
    board: Scoreboard,
    phase: Phase,
    /// The turn under way, or the one just ended.
    turn_number: u32,
    position: Position,
    reply: bool,
    stage: usize,
    total: u32,
    rolls: u32,
    last_throw: Throw,
}

impl State {
    /// Draws the player's place. The game is given up after `max_turns`.
    pub fn new(rules: &Rules, dice: &mut Dice, max_turns: u32) -> Self {
        Self {
            rules: rules.clone(),
            max_turns,
            board: Scoreboard::new(rules, dice),
            phase: if rules.players() > 2 { Phase::Seating } else { Phase::BetweenTurns },
            turn_number: 0,
            position: rules.opening(),
            reply: false,
            stage: 0,
            total: 0,
            rolls: 0,
            last_throw: Throw::default(),
        }
    }

    /// The same game with these `scores` in the order of play, in which the player at place `mover` has come to this
    /// turn total. The dice to throw and the strikes are as in [`Turn::with_stage`].
    pub fn at(&self, scores: &[i32], mover: usize, total: u32, dice: Option<u8>, strikes: Option<u8>) -> Result<Self> {
        let rules = &self.rules;
        let board = self.board.at(rules, scores, mover)?;
        let start = board.next_turn(rules);
        rules.check_position(start.position, total)?;
        let turn = Turn::new(rules, start.position, total, 1).before_reply(start.reply).with_stage(dice, strikes)?;
        if total == 0 && turn.stage > 0 && rules.has_options() {
            return Err(Error::Position("dice have been kept if fewer are left, so the turn total is not 0".into()));
        }
        let (phase, turn_number) = match (total, turn.stage) {
            (0, 0) => (Phase::BetweenTurns, mover as u32),
            _ => (before_a_throw(&turn), mover as u32 + 1),
        };
        let Turn { position, reply, stage, rolls, .. } = turn;
        Ok(Self {
            board,
            phase,
            turn_number,
            position,
            reply,
            stage,
            total,
            rolls,
            last_throw: Throw::default(),
            ..self.clone()
        })
    }

    /// Adds to the score at one place, as a gain would. The turn goes on, unless that has ended the game.
    pub fn correct(&mut self, place: usize, change: i32) -> Result<()> {
        let rules = &self.rules;
        let mut scores = self.scores();
        for (other, score) in scores.iter_mut().enumerate() {
            *score = score.saturating_add(if other == place { change } else { -change * i32::from(rules.steals()) });
        }
        self.board = self.board.with_scores(rules, &scores)?;
        if !self.is_in_a_turn() {
            return Ok(());
        }
        let Turn { position, reply, .. } = self.board.next_turn(rules);
        (self.position, self.reply) = (position, reply);
        if !self.board.goes_on(rules, self.max_turns) {
            self.phase = Phase::BetweenTurns;
            self.turn_number = self.turn_number.saturating_sub(1);
        } else if let Phase::Choosing = self.phase {
            self.phase = before_a_throw(&self.turn());
        }
        Ok(())
    }

    /// Ends the turn without its throws: by holding on so many points, or else by a bust.
    pub fn end_turn(&mut self, held: Option<u32>) -> Result<()> {
        let (least, unit) = (self.rules.least_hold(self.position), self.rules.unit());
        let gain = match held {
            _ if !self.is_in_a_turn() => return Err(not_due("the end of a turn")),
            None | Some(0) => self.rules.bust_points(),
            Some(held) if !held.is_multiple_of(unit) => {
                return Err(Error::setting(format!("points go in steps of {unit}")));
            }
            Some(held) if held < least => {
                return Err(Error::setting(format!("a turn must hold at least {least} here")));
            }
            Some(held) if held / unit > HIGHEST_TOTAL => return Err(Error::setting("no turn comes to so many points")),
            Some(held) => held,
        };
        self.phase = Phase::Ending(Some(gain));
        Ok(())
    }

    fn is_in_a_turn(&self) -> bool {
        matches!(self.phase, Phase::Choosing | Phase::Throwing | Phase::Keeping)
    }

    /// How many dice are thrown, if that is the next event.
    pub fn dice_to_throw(&self) -> Option<u8> {
        matches!(self.phase, Phase::Throwing).then(|| self.turn().dice())
    }

    /// What comes next.
    pub fn due(&self) -> Due<'_> {
        match self.phase {
            Phase::Choosing => Due::Choice,
            Phase::Keeping => Due::Keep(self.last_throw, self.options()),
            Phase::BetweenTurns if !self.board.goes_on(&self.rules, self.max_turns) => {
                Due::Over(self.board.outcome(&self.rules))
            }
            _ => Due::Event,
        }
    }

    /// The turn under way.
    pub fn turn(&self) -> Turn<'_> {
        self.turn_under(&self.rules)
    }

    /// Its number, from 1.
    pub fn turn_number(&self) -> u32 {
        self.turn_number
    }

    /// The place in the order of play of whoever has it, from 0.
    pub fn mover(&self) -> usize {
        self.turn_number.saturating_sub(1) as usize % self.rules.players()
    }

    /// The seat at a place in the order of play.
    pub fn seat(&self, place: usize) -> Seat {
        self.board.seat(place)
    }

    /// The scores, in the order of play.
    pub fn scores(&self) -> Vec<i32> {
        self.board.scores(&self.rules).iter().map(|&units| self.rules.score(units)).collect()
    }

    /// The dice that were thrown last.
    pub fn last_throw(&self) -> Throw {
        self.last_throw
    }

    /// Rolls on or holds. The `dice` decide a choice that is left to chance, and that is returned.
    pub fn choose(&mut self, choice: Choice, dice: &mut Dice) -> Result<Choice> {
        let Phase::Choosing = self.phase else { return Err(not_due("a choice of roll or hold")) };
        let holds = choice.holds(dice);
        self.phase = if holds { Phase::Holding } else { Phase::Throwing };
        Ok(Choice::hold_if(holds))
    }

    /// Takes one option of the throw just made.
    pub fn keep(&mut self, pick: Pick, dice: &mut Dice) -> Result<()> {
        let Phase::Keeping = self.phase else { return Err(not_due("a choice of dice to keep")) };
        self.phase = Phase::Scoring(pick.among(self.options(), dice)?);
        Ok(())
    }

    /// Plays on by one event. For a throw of real dice, give `dice` [with those faces](Dice::with_faces).
    pub fn advance(&mut self, dice: &mut Dice) -> Result<Event> {
        let rules = &self.rules;
        let mut turn = self.turn_under(rules);
        let (event, phase) = match self.phase {
            Phase::Seating => (Event::Seated(self.board.place()), Phase::BetweenTurns),
            Phase::BetweenTurns if self.due() == Due::Event => {
                turn = self.board.next_turn(rules);
                self.turn_number += 1;
                (turn.start(dice), Phase::Throwing)
            }
            Phase::Throwing if rules.is_simple() => match turn.roll(dice)? {
                event @ Event::Rolled { roll: Roll::Adds(_), .. } => (event, before_a_throw(&turn)),
                event => (event, Phase::Ending(Some(rules.bust_points()))),
            },
            Phase::Throwing => {
                let (throw, effect) = turn.throw(dice)?;
                self.last_throw = throw;
                let phase = match effect {
                    Effect::Bust => Phase::Ending(Some(rules.bust_points())),
                    Effect::Wipe => Phase::Ending(None),
                    Effect::Scores(&[only]) => Phase::Scoring(only),
                    Effect::Scores(_) => Phase::Keeping,
                };
                (Event::Thrown { throw, effect: effect.brief(), total: turn.total }, phase)
            }
            Phase::Scoring(option) => (turn.score_option(option), before_a_throw(&turn)),
            Phase::Holding => (Event::Held(turn.total), Phase::Ending(Some(turn.total))),
            Phase::Ending(gain) => {
                self.board.end_turn(rules, gain);
                (turn.end(gain), Phase::BetweenTurns)
            }
            Phase::Choosing | Phase::Keeping | Phase::BetweenTurns => return Err(not_due("an event")),
        };
        self.phase = phase;
        self.position = turn.position;
        self.reply = turn.reply;
        self.stage = turn.stage;
        self.total = turn.total;
        self.rolls = turn.rolls;
        Ok(event)
    }

    /// Those of the last throw, while it is not yet scored.
    fn options(&self) -> &[Keep] {
        match self.rules.stages()[self.stage].effect(self.last_throw) {
            Effect::Scores(options) => options,
            Effect::Bust | Effect::Wipe => &[],
        }
    }

    fn turn_under<'a>(&self, rules: &'a Rules) -> Turn<'a> {
        let mut turn = Turn::new(rules, self.position, self.total, self.rolls);
        turn.reply = self.reply;
        turn.stage = self.stage;
        turn
    }
}

fn before_a_throw(turn: &Turn) -> Phase {
    match turn.forced_choice() {
        None => Phase::Choosing,
        Some(Choice::Hold) => Phase::Holding,
        Some(_) => Phase::Throwing,
    }
}

fn not_due(what: &str) -> Error {
    Error::setting(format!("the game is not waiting for {what}"))
}

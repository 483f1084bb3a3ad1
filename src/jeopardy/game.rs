//! The plain game: one throw at a time, for any players.

use std::hint::select_unpredictable;

use super::choice::{Choice, Pick};
use super::grid::Grid;
use super::rules::Rules;
use super::terms::{Ending, Position, Seat};
use super::throws::{Effect, Keep, Throw};
use super::turn::Turn;
use crate::{Dice, Error, Result};

pub(super) const MOST_PLAYERS: usize = 6;

/// A face of a [simple](Rules::is_simple) game, and what it does to the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Roll {
    /// It adds to the turn total.
    Adds(u8),
    /// It forfeits the turn total.
    Bust(u8),
}

/// Something that happens in a player's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// With three players or more, the game begins with the player at this place in the order, from 0.
    Seated(usize),
    /// The turn starts at these scores.
    Started(Position),
    /// The die of a [simple](Rules::is_simple) game was rolled.
    Rolled {
        /// What it showed.
        roll: Roll,
        /// The turn total, which a bust leaves as it was.
        total: u32,
    },
    /// The dice of any other game were thrown.
    Thrown {
        /// What they showed.
        throw: Throw,
        /// What that does.
        effect: Effect,
        /// The turn total before the throw.
        total: u32,
    },
    /// One option of that throw was scored.
    Scored {
        /// Its points, and the dice that it leaves.
        option: Keep,
        /// The turn total now.
        total: u32,
        /// The strikes now.
        strikes: u8,
        /// Whether the throw forbids holding.
        must_throw: bool,
    },
    /// The player held this total.
    Held(u32),
    /// The turn is over.
    Ended {
        /// The points won, which are none after a wipe.
        gain: u32,
        /// The scores now, from the side of the player who moved.
        position: Position,
    },
}

/// Whoever makes the choices as a game goes on: two [`Policy`](super::Policy)s, or people.
pub trait Players {
    /// Chooses for `seat`, wherever [`Turn::may_hold`], even on a total that would win. It is also
    /// asked before a turn's first throw, where holding passes the turn. In a reply the rules choose.
    fn choose(&mut self, seat: Seat, turn: &Turn) -> Result<Choice>;

    /// Chooses among two or more `options` of the throw just made.
    fn keep(&mut self, _seat: Seat, _turn: &Turn, _throw: Throw, _options: &[Keep]) -> Result<Pick> {
        Ok(Pick::FIRST)
    }

    /// Hears of each event in `seat`'s turn. An error ends the game.
    fn observe(&mut self, _seat: Seat, _event: Event) -> Result<()> {
        Ok(())
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` if the game ran out of turns. A player who plays alone wins by finishing.
    pub winner: Option<Seat>,
    /// Who moved first.
    pub first: Seat,
    /// All players' turns together.
    pub turns: u32,
    /// The final scores of the player and of the best of the others.
    pub scores: [i32; 2],
    /// The player's place in the order of play, from 0.
    pub place: u8,
    /// The place of the winner, or of the leader in an unfinished game.
    pub best_place: u8,
}

impl Outcome {
    /// The game that stops after `turns`, with these scores in the order of play, in units.
    #[inline(always)]
    pub(super) fn new(rules: &Rules, place: usize, turns: u32, scores: &[i32]) -> Self {
        let next = turns as usize % scores.len();
        let is_over = is_over(&rules.grid, scores, next);
        // A tie goes to whoever got there first, and so moved longest ago.
        let [mut best, mut other] = [if is_over { next } else { 0 }; 2];
        for _ in 1..scores.len() {
            other = if other + 1 == scores.len() { 0 } else { other + 1 };
            best = select_unpredictable(scores[other] > scores[best], other, best);
        }
        Self {
            winner: is_over.then_some(Seat::player_if(best == place)),
            first: Seat::player_if(place == 0),
            turns,
            scores: [rules.score(scores[place]), rules.score(best_other(scores, place))],
            place: place as u8,
            best_place: best as u8,
        }
    }
}

#[inline]
fn best_other(scores: &[i32], place: usize) -> i32 {
    if let [_, _] = scores {
        return scores[1 - place];
    }
    (0..scores.len()).filter(|&other| other != place).map(|other| scores[other]).max().unwrap_or(0)
}

/// Whether the game has ended, if the player at place `next` would be the one to move.
#[inline]
fn is_over(grid: &Grid, scores: &[i32], next: usize) -> bool {
    let is_reached = scores.iter().any(|&score| score >= grid.span);
    match grid.ending {
        Ending::FirstToGoal => is_reached,
        Ending::EqualTurns => is_reached && next == 0,
        Ending::LastTurn => scores[next] >= grid.span,
    }
}

/// The scores before the first turn, in the order of play.
pub(super) fn first_scores(grid: &Grid) -> [i32; MOST_PLAYERS] {
    let spot = grid.first_spot();
    [spot.mine, spot.theirs, 0, 0, 0, 0]
}

/// Rolls the die of a [simple](Rules::is_simple) game once.
#[inline]
pub fn roll(rules: &Rules, dice: &mut Dice) -> Result<Roll> {
    let several = || Error::Setting(format!("a throw in {} is more than one roll of a numbered die", rules.name()));
    let (die, bust_face) = rules.stages.simple.ok_or_else(several)?;
    let face = dice.roll(die)?;
    Ok(if face == bust_face { Roll::Bust(face) } else { Roll::Adds(face) })
}

/// Plays one turn for `seat` from `position`, and returns the points that it gains: none after a wipe.
#[inline]
pub fn one_turn(
    rules: &Rules,
    seat: Seat,
    position: Position,
    players: &mut impl Players,
    dice: &mut Dice,
) -> Result<u32> {
    Ok(play_turn(Turn::new(rules, position, 0, 0), seat, players, dice)?.unwrap_or(0))
}

/// Plays a turn from its start, and returns its gain, or `None` for a wipe.
#[inline]
pub(super) fn play_turn(
    mut turn: Turn,
    seat: Seat,
    players: &mut impl Players,
    dice: &mut Dice,
) -> Result<Option<u32>> {
    let (rules, position) = (turn.rules(), turn.position);
    dice.start_turn();
    players.observe(seat, Event::Started(position))?;
    let to_beat = turn.is_reply().then(|| rules.need(position));
    let gain = loop {
        let choice = match to_beat {
            Some(need) => Choice::hold_if(turn.may_hold() && turn.total >= need),
            None if turn.rolls == 0 || turn.may_hold() => players.choose(seat, &turn)?,
            None => Choice::Roll,
        };
        if if let Choice::HoldWith(chance) = choice { dice.happens(chance) } else { choice == Choice::Hold } {
            players.observe(seat, Event::Held(turn.total))?;
            break Some(turn.total);
        }
        turn.rolls = turn.rolls.saturating_add(1);
        match if rules.is_simple() {
            roll_one(&mut turn, seat, players, dice)
        } else {
            throw(&mut turn, seat, players, dice)
        }? {
            Effect::Bust => break Some(rules.bust_points()),
            Effect::Wipe => break None,
            Effect::Scores(_) => {}
        }
    };
    let position = gain.map_or(Position { score: rules.start(), ..position }, |gain| rules.after(position, gain));
    players.observe(seat, Event::Ended { gain: gain.unwrap_or(0), position })?;
    Ok(gain)
}

/// [`throw`] for a simple game, which is told in fewer events.
#[inline]
fn roll_one(turn: &mut Turn, seat: Seat, players: &mut impl Players, dice: &mut Dice) -> Result<Effect> {
    let roll = roll(turn.rules(), dice)?;
    let (points, effect) = if let Roll::Adds(face) = roll { (face, Effect::Scores(&[])) } else { (0, Effect::Bust) };
    turn.total = turn.total.saturating_add(points.into());
    players.observe(seat, Event::Rolled { roll, total: turn.total })?;
    Ok(effect)
}

/// Throws the turn's dice, and scores the option that the player picks.
#[inline]
fn throw(turn: &mut Turn, seat: Seat, players: &mut impl Players, dice: &mut Dice) -> Result<Effect> {
    let throw = turn.rules().stages.throw(turn.standing().dice, dice)?;
    let effect = turn.standing().effect(throw);
    players.observe(seat, Event::Thrown { throw, effect, total: turn.total })?;
    if let Effect::Scores(options) = effect {
        let place = match if options.len() > 1 { players.keep(seat, turn, throw, options)? } else { Pick::FIRST } {
            Pick::Option(place) => place,
            Pick::Any => dice.pick_in_turn(options.len()),
        };
        let option = *options.get(place).ok_or_else(|| Error::Setting(format!("there is no option {place}")))?;
        (turn.total, turn.stage) = (turn.total.saturating_add(option.points), option.next);
        let (strikes, must_throw) = (turn.standing().strikes, turn.standing().must_throw);
        players.observe(seat, Event::Scored { option, total: turn.total, strikes, must_throw })?;
    }
    Ok(effect)
}

/// A game between two turns.
#[derive(Clone, Copy)]
pub(super) struct Scoreboard {
    /// In the order of play, in units.
    scores: [i32; MOST_PLAYERS],
    place: usize,
    mover: usize,
    turns: u32,
}

impl Scoreboard {
    /// Draws the player's place.
    #[inline]
    pub fn new(rules: &Rules, dice: &mut Dice) -> Self {
        let place = rules.first().place(dice.draw_place(rules.grid.players)) as usize;
        Self { scores: first_scores(&rules.grid), place, mover: 0, turns: 0 }
    }

    #[inline]
    pub fn goes_on(&self, rules: &Rules, max_turns: u32) -> bool {
        self.turns < max_turns && !is_over(&rules.grid, &self.scores[..rules.grid.players], self.mover)
    }

    /// An error leaves the scoreboard as it was.
    #[inline]
    pub fn play_turn(&mut self, rules: &Rules, players: &mut impl Players, dice: &mut Dice) -> Result<()> {
        let (scores, mover) = (&mut self.scores[..rules.grid.players], self.mover);
        let (score, opponent) = (rules.score(scores[mover]), rules.score(best_other(scores, mover)));
        let is_last = mover + 1 == scores.len();
        let turn = Turn::new(rules, Position { score, opponent }, 0, 0).last_of_round(is_last);
        let gain = play_turn(turn, Seat::player_if(mover == self.place), players, dice)?;
        let units = gain.map_or(-scores[mover], |gain| rules.units(gain.min(i32::MAX as u32 / 2) as i32));
        scores[mover] += units;
        if rules.grid.steals {
            scores[1 - mover] -= units;
        }
        (self.mover, self.turns) = (if is_last { 0 } else { mover + 1 }, self.turns + 1);
        Ok(())
    }

    #[inline]
    pub fn outcome(&self, rules: &Rules) -> Outcome {
        Outcome::new(rules, self.place, self.turns, &self.scores[..rules.grid.players])
    }
}

/// Plays turns until the game has ended, or `max_turns` have been played.
pub fn loop_game(rules: &Rules, players: &mut impl Players, dice: &mut Dice, max_turns: u32) -> Result<Outcome> {
    let mut game = Scoreboard::new(rules, dice);
    if rules.players() > 2 {
        players.observe(Seat::Player, Event::Seated(game.place))?;
    }
    while game.goes_on(rules, max_turns) {
        game.play_turn(rules, players, dice)?;
    }
    Ok(game.outcome(rules))
}

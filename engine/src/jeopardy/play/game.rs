//! The plain game: one throw at a time, for any players.

use super::choice::{Choice, Pick};
use super::scoreboard::{Outcome, Scoreboard};
use super::turn::Turn;
use crate::jeopardy::rules::{Effect, Keep, Position, Rules, Seat, Stage, Throw};
use crate::{Dice, Error, Result};

/// A face of a [simple](Rules::is_simple) game, and what it does to the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        /// What that does, with the option that it scores if there is no choice.
        effect: Effect<Option<Keep>>,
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

/// Whoever makes the choices as a game goes on: two [`Policy`](crate::jeopardy::Policy)s, or people.
pub trait Players {
    /// Chooses for `seat`, wherever [`Turn::may_hold`], even on a total that would win. It is also
    /// asked before a turn's first throw, where holding passes the turn. In a reply, the rules
    /// choose where nothing else makes sense: between two players, and once the last to reply leads.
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

/// Rolls the die of a [simple](Rules::is_simple) game once.
#[inline]
pub fn roll(rules: &Rules, dice: &mut Dice) -> Result<Roll> {
    let several = || Error::setting(format!("a throw in {} is more than one roll of a numbered die", rules.name()));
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
pub(crate) fn play_turn(
    mut turn: Turn,
    seat: Seat,
    players: &mut impl Players,
    dice: &mut Dice,
) -> Result<Option<u32>> {
    let rules = turn.rules();
    players.observe(seat, turn.start(dice))?;
    let gain = loop {
        let choice = turn.forced_choice().map_or_else(|| players.choose(seat, &turn), Ok)?;
        if choice.holds(dice) {
            players.observe(seat, Event::Held(turn.total))?;
            break Some(turn.total);
        }
        if rules.is_simple() {
            let event = turn.roll(dice)?;
            players.observe(seat, event)?;
            if let Event::Rolled { roll: Roll::Bust(_), .. } = event {
                break Some(rules.bust_points());
            }
            continue;
        }
        let (throw, effect) = turn.throw(dice)?;
        players.observe(seat, Event::Thrown { throw, effect: effect.brief(), total: turn.total })?;
        let option = match effect {
            Effect::Bust => break Some(rules.bust_points()),
            Effect::Wipe => break None,
            Effect::Scores(&[only]) => only,
            Effect::Scores(options) => players.keep(seat, &turn, throw, options)?.among(options, dice)?,
        };
        players.observe(seat, turn.score_option(option))?;
    };
    players.observe(seat, turn.end(gain))?;
    Ok(gain)
}

/// The steps of a turn, which [`play_turn`] runs straight through and a [`State`](super::State) takes one by one.
impl<'a> Turn<'a> {
    #[inline]
    pub(super) fn start(&self, dice: &mut Dice) -> Event {
        dice.start_turn();
        Event::Started(self.position)
    }

    /// The choice before a throw, where the rules make it.
    #[inline]
    pub(crate) fn forced_choice(&self) -> Option<Choice> {
        if self.is_reply() {
            let leads = self.may_hold() && self.total >= self.rules().need(self.position);
            // Among three or more, a place behind the leader may be worth banking.
            if self.rules().players() == 2 || self.rolls == 0 || leads && !self.reply {
                return Some(Choice::hold_if(leads));
            }
        }
        (self.rolls > 0 && !self.may_hold()).then_some(Choice::Roll)
    }

    /// Rolls the die of a simple game, and adds its face.
    #[inline]
    pub(super) fn roll(&mut self, dice: &mut Dice) -> Result<Event> {
        let roll = roll(self.rules(), dice)?;
        self.rolls = self.rolls.saturating_add(1);
        if let Roll::Adds(face) = roll {
            self.total = self.total.saturating_add(face.into());
        }
        Ok(Event::Rolled { roll, total: self.total })
    }

    /// Throws the dice of any other game.
    #[inline]
    pub(super) fn throw(&mut self, dice: &mut Dice) -> Result<(Throw, Effect<&'a [Keep]>)> {
        let throw = self.rules().stages.throw(self.standing().dice, dice)?;
        self.rolls = self.rolls.saturating_add(1);
        Ok((throw, self.standing().effect(throw)))
    }

    #[inline]
    pub(super) fn score_option(&mut self, option: Keep) -> Event {
        self.total = self.total.saturating_add(option.points);
        self.stage = option.next;
        let &Stage { strikes, must_throw, .. } = self.standing();
        Event::Scored { option, total: self.total, strikes, must_throw }
    }

    /// The gain is `None` after a wipe.
    #[inline]
    pub(super) fn end(&self, gain: Option<u32>) -> Event {
        let wiped = Position { score: self.rules().start(), ..self.position };
        let position = gain.map_or(wiped, |gain| self.rules().after(self.position, gain));
        Event::Ended { gain: gain.unwrap_or(0), position }
    }
}

/// Plays turns until the game has ended, or `max_turns` have been played.
pub fn loop_game(rules: &Rules, players: &mut impl Players, dice: &mut Dice, max_turns: u32) -> Result<Outcome> {
    let mut game = Scoreboard::new(rules, dice);
    if rules.players() > 2 {
        players.observe(Seat::Player, Event::Seated(game.place()))?;
    }
    while game.goes_on(rules, max_turns) {
        let gain = play_turn(game.next_turn(rules), game.seat(game.mover()), players, dice)?;
        game.end_turn(rules, gain);
    }
    Ok(game.outcome(rules))
}

//! The exact value of each choice in one position.

mod rated;
mod standpoint;

pub use rated::{Detail, Rated};
pub use standpoint::{Standpoint, spoken, typed_faces};

use super::Setup;
use crate::jeopardy::{self, Position, Turn};
use crate::load::{Family, Game, Rules};
use crate::tiles::{self, Aim, Throw, Tiles};
use crate::{Error, Measure, Notice, Result, Task, Watcher};

/// Asks what each choice in a position is worth, with perfect play after it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advise {
    /// The game.
    pub game: Game,
    /// The tiles still open, in place of all.
    pub open: Option<Vec<u8>>,
    /// The faces thrown. Without them, the position before the throw is rated. In a jeopardy game, a single
    /// number is how many dice the next throw has.
    pub dice: Option<Vec<u8>>,
    /// What is best in a tile game, in place of the least mean score.
    pub rank_by: Option<Aim>,
    /// The mover's score without the turn total, in place of the start.
    pub score: Option<i32>,
    /// The other player's score. Where points are stolen, it follows from the mover's.
    pub opponent_score: Option<i32>,
    /// The turn total, in place of 0.
    pub total: Option<u32>,
    /// The strikes so far.
    pub strikes: Option<u8>,
    /// Whether reaching the goal would give the opponent a reply. Under equal turns, it does for the first mover.
    pub reply: Option<bool>,
    /// The dice just thrown, such as `1 1 5 2 3 4`, to rate the ways to keep them. Their points are not in the total.
    pub throw: Option<String>,
    /// The dice kept from that throw, such as `1 1 5`, to rate rolling and holding after that.
    pub keep: Option<String>,
}

/// The result of an [`Advise`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advice {
    /// The game.
    pub setup: Setup,
    /// What the choices are ranked by.
    pub measure: Measure,
    /// The best first. There is none where the game is over.
    pub choices: Vec<Rated>,
    /// Warnings and notes.
    pub notices: Vec<Notice>,
    pub(crate) situation: Situation,
}

/// The position that was rated.
#[derive(Clone, Debug)]
pub enum Situation {
    Tiles { open: Tiles, throw: Option<Throw>, score: u64 },
    Jeopardy(Standpoint),
}

impl Advise {
    /// The game's opening position.
    pub fn new(game: Game) -> Self {
        let (open, dice, rank_by, score, opponent_score, total, strikes, reply, throw, keep) = Default::default();
        Self { game, open, dice, rank_by, score, opponent_score, total, strikes, reply, throw, keep }
    }

    /// Solves the game and rates the choices, unless the watcher stops that.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Advice> {
        let (rules, setup) = Setup::of(&self.game)?;
        self.game.check_family(Family::Tiles, &[("open", self.open.is_some()), ("rank_by", self.rank_by.is_some())])?;
        let turn = [
            ("score", self.score.is_some()),
            ("opponent_score", self.opponent_score.is_some()),
            ("total", self.total.is_some()),
            ("strikes", self.strikes.is_some()),
            ("reply", self.reply.is_some()),
            ("throw", self.throw.is_some()),
            ("keep", self.keep.is_some()),
        ];
        self.game.check_family(Family::Jeopardy, &turn)?;
        watcher.begin(Task::Solving);
        match rules {
            Rules::Tiles(rules) => self.tiles(&rules, setup),
            Rules::Jeopardy(rules) => self.jeopardy(&rules, setup, watcher),
        }
    }

    fn tiles(&self, rules: &tiles::Rules, setup: Setup) -> Result<Advice> {
        let board = match &self.open {
            Some(open) => Tiles::new(open.iter().copied()).map_err(Error::from).and_then(|open| rules.position(open)),
            None => Ok(rules.board()),
        };
        let open = board.map_err(|error| error.about("`open`"))?.open();
        let throw = self.dice.as_ref().map(|faces| throw(rules, open, faces)).transpose();
        let (throw, aim) = (throw.map_err(|error| error.about("`dice`"))?, self.rank_by.unwrap_or(Aim::Mean));
        let choices = Rated::of_tiles(rules, throw, &tiles::Solution::optimal(rules, aim).advise(open, throw)?);
        let situation = Situation::Tiles { open, throw, score: rules.score(open) };
        Ok(Advice { setup, measure: aim.measure(), choices, notices: Vec::new(), situation })
    }

    fn jeopardy(&self, rules: &jeopardy::Rules, setup: Setup, watcher: &dyn Watcher) -> Result<Advice> {
        let at = self.standpoint(rules)?;
        let solution = jeopardy::Solution::optimal(rules, watcher)?;
        let notices =
            self.game.doubts().into_iter().chain((rules.players() > 2).then_some(Notice::OptimalForTwo)).collect();
        let (measure, choices) = (solution.measure(), at.rate(&solution)?);
        Ok(Advice { setup, measure, choices, notices, situation: Situation::Jeopardy(at) })
    }

    fn position(&self, rules: &jeopardy::Rules) -> Result<Position> {
        let the_rest = |score: i32| (2 * rules.start()).saturating_sub(score);
        Ok(match (self.score, self.opponent_score) {
            (None, None) => rules.opening(),
            (Some(score), Some(opponent)) => Position { score, opponent },
            (Some(score), None) if rules.players() == 1 => Position { score, opponent: rules.start() },
            (Some(score), None) if rules.steals() => Position { score, opponent: the_rest(score) },
            (None, Some(opponent)) if rules.steals() => Position { score: the_rest(opponent), opponent },
            _ => return Err(Error::Setting(format!("{} needs both `score` and `opponent_score`", self.game.name()))),
        })
    }

    fn standpoint(&self, rules: &jeopardy::Rules) -> Result<Standpoint> {
        let (position, total) = (self.position(rules)?, self.total.unwrap_or(0));
        rules.check_position(position, total)?;
        let (dice, throw) = self.thrown(rules)?;
        let turn = Turn::new(rules, position, total, 1).last_of_round(self.reply == Some(false));
        if self.reply.is_some_and(|reply| reply != turn.reply()) {
            let follows = if turn.reply() { "always follows" } else { "cannot follow" };
            return Err(Error::Setting(format!("`reply` cannot be so: here a reply {follows}")));
        }
        let at = Standpoint::of(&turn.with_stage(dice, self.strikes)?, throw);
        let first = &rules.stages()[0];
        if total == 0 && rules.has_options() && at.dice != first.dice {
            return Err(Error::Position(format!("dice have been kept if {} are left, so the total is not 0", at.dice)));
        }
        match &self.keep {
            Some(_) if throw.is_none() => Err(Error::Setting("`keep` needs the `throw` that the dice are from".into())),
            Some(kept) => Ok(at.after(&at.options()?[at.option(kept).map_err(|error| error.about("`keep`"))?])),
            None => Ok(at),
        }
    }

    /// How many dice the throw has, and their faces if it has been made.
    fn thrown(&self, rules: &jeopardy::Rules) -> Result<(Option<u8>, Option<jeopardy::Throw>)> {
        let (count, typed) = match (self.dice.as_deref(), &self.throw) {
            (None, typed) => (None, typed.clone()),
            (Some(&[count]), typed) => (Some(count), typed.clone()),
            (Some(faces), None) => (None, Some(faces.iter().map(|face| format!("{face} ")).collect())),
            (Some(_), Some(_)) => return Err(Error::Setting("give the faces once, as the `throw`".into())),
        };
        let Some(typed) = typed else { return Ok((count, None)) };
        if !rules.has_options() {
            let why = "has no dice to choose from: add the throw's points to the `total`, and leave out its faces";
            return Err(Error::Setting(format!("{} {why}", self.game.name())));
        }
        let throw =
            typed_faces(rules, &typed).and_then(|faces| rules.throw(&faces)).map_err(|it| it.about("`throw`"))?;
        Ok((count.or(Some(throw.faces().len() as u8)), Some(throw)))
    }
}

fn throw(rules: &tiles::Rules, open: Tiles, faces: &[u8]) -> Result<Throw> {
    let die = rules.die();
    let throw = match *faces {
        [a] => Throw::One(die.check_face(a)?),
        [a, b] => Throw::Two(die.check_face(a)?, die.check_face(b)?),
        _ => return Err(Error::Setting(format!("a throw has one die or two, not {}", faces.len()))),
    };
    match rules.forced_dice(open).filter(|&forced| forced != throw.count()) {
        Some(forced) => Err(Error::Setting(format!("these rules throw {forced} when {open} are open"))),
        None => Ok(throw),
    }
}

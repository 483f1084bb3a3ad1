//! The exact value of each choice in one position.

use super::Setup;
use crate::jeopardy::{self, Position};
use crate::load::{Family, Game, Rules};
use crate::tiles::{self, Aim, Decision, Throw, Tiles};
use crate::{Error, Figures, Measure, Result, Task, Watcher};

/// Asks what each choice in a position is worth, with perfect play after it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advise {
    /// The game.
    pub game: Game,
    /// The tiles still open, in place of all.
    pub open: Option<Vec<u8>>,
    /// The faces thrown. Without them, the position before the throw is rated.
    pub dice: Option<Vec<u8>>,
    /// What is best in a tile game, in place of the least mean score.
    pub rank_by: Option<Aim>,
    /// The mover's score without the turn total, in place of the start.
    pub score: Option<i32>,
    /// The other player's score. Where points are stolen, it follows from the mover's.
    pub opponent_score: Option<i32>,
    /// The turn total, in place of 0.
    pub total: Option<u32>,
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
    pub(crate) situation: Situation,
}

/// The position that was rated.
#[derive(Clone, Debug)]
pub enum Situation {
    Tiles { open: Tiles, throw: Option<Throw>, score: u64 },
    Jeopardy { position: Position, total: u32 },
}

/// One choice, and where it leads.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rated {
    /// Such as `roll`, `2+3` or `one die`.
    pub choice: String,
    /// The exact results of making it.
    pub figures: Figures<f64>,
    /// What it gives up against the best choice.
    pub cost: f64,
    /// What a person types for it in Elimination.
    pub(crate) letter: Option<tiles::Removal>,
}

impl Advise {
    /// The game's opening position.
    pub fn new(game: Game) -> Self {
        Self { game, open: None, dice: None, rank_by: None, score: None, opponent_score: None, total: None }
    }

    /// Solves the game and rates the choices, unless the watcher stops that.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Advice> {
        let (rules, setup) = Setup::of(&self.game)?;
        let board = [("open", self.open.is_some()), ("dice", self.dice.is_some()), ("rank_by", self.rank_by.is_some())];
        self.game.check_family(Family::Tiles, &board)?;
        let scores = [("score", self.score.is_some()), ("opponent_score", self.opponent_score.is_some())];
        self.game.check_family(Family::Jeopardy, &[scores[0], scores[1], ("total", self.total.is_some())])?;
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
        Ok(Advice { setup, measure: aim.measure(), choices, situation })
    }

    fn jeopardy(&self, rules: &jeopardy::Rules, setup: Setup, watcher: &dyn Watcher) -> Result<Advice> {
        let the_rest = |score: i32| (2 * rules.start()).saturating_sub(score);
        let position = match (self.score, self.opponent_score) {
            (None, None) => rules.opening(),
            (Some(score), Some(opponent)) => Position { score, opponent },
            (Some(score), None) if rules.steals() => Position { score, opponent: the_rest(score) },
            (None, Some(opponent)) if rules.steals() => Position { score: the_rest(opponent), opponent },
            _ => return Err(Error::Setting(format!("{} needs both `score` and `opponent_score`", setup.game))),
        };
        let total = self.total.unwrap_or(0);
        rules.check_position(position, total)?;
        let choices = Rated::of_jeopardy(&jeopardy::Solution::optimal(rules, watcher)?.advise(position, total)?);
        Ok(Advice { setup, measure: Measure::WinRate, choices, situation: Situation::Jeopardy { position, total } })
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

impl Rated {
    pub(crate) fn of_tiles(rules: &tiles::Rules, throw: Option<Throw>, outlooks: &[tiles::Outlook]) -> Vec<Self> {
        let rate = |outlook: &tiles::Outlook| Self {
            choice: outlook.decision.to_string(),
            letter: match (outlook.decision, throw) {
                (Decision::Take(tiles), Some(throw)) => rules.letter(throw, tiles),
                _ => None,
            },
            figures: outlook.figures.clone(),
            cost: outlook.cost,
        };
        outlooks.iter().map(rate).collect()
    }

    pub(crate) fn of_jeopardy(outlooks: &[jeopardy::Outlook]) -> Vec<Self> {
        let rate = |outlook: &jeopardy::Outlook| Self {
            choice: outlook.choice.to_string(),
            letter: None,
            figures: [(Measure::WinRate, outlook.win_rate)].into(),
            cost: outlook.cost,
        };
        outlooks.iter().map(rate).collect()
    }
}

//! People as players, at the prompt or in the page.

mod advice;
mod grade;
mod table;

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

pub use self::advice::TableAdvice;
pub use self::grade::{Account, Grade, Mistake};
pub use self::table::{Deal, GameTable, Next};
use super::rivals::QuickContests;
use super::shortfall::if_possible;
use crate::family::{BestPlay, GameState, OPTIMAL, Player, Rules, Solutions};
use crate::load::{Contender, Game, Loader, Name, Options, Setup, check_opponent};
use crate::{Aim, Distribution, Error, Measure, Notice, Result, Run, Watcher};

/// In nanoseconds: no wait before the first throw.
const AT_ONCE: u64 = 20_000_000;
const MOST_PEOPLE: usize = 6;

/// Asks for games in which people make the choices.
#[derive(Clone, Debug)]
pub struct Play {
    /// The game.
    pub game: Game,
    /// Who plays beside the first person.
    pub opponents: Opponents,
    /// How many people each have a board, in a family where they share none.
    pub people: usize,
    /// How strategy files are read.
    pub options: Options,
}

/// Who plays beside the first person.
#[derive(Clone, Debug)]
pub enum Opponents {
    /// The computer, as well as the game's size allows, or nobody in a game for one.
    Usual,
    /// The computer, with this strategy. Where nobody shares a board, it has one of its own.
    Computer(Contender),
    /// Other people.
    People,
}

/// The result of a [`Play`]: all that stays the same from one game to the next.
pub struct Seating {
    /// The game.
    pub setup: Setup,
    /// Who plays, or what for.
    pub subject: String,
    /// How to play at the prompt.
    pub instructions: String,
    /// The scores of perfect play, in a game that is played for its score and is quickly solved.
    pub perfect_scores: Option<Distribution<f64>>,
    /// Warnings and notes.
    pub notices: Vec<Notice>,
    /// One for all, or else one for each person and then any for the computer.
    boards: Vec<Box<dyn GameState>>,
    computer: Option<Player>,
    rules: Rules,
    solutions: Solutions,
    contests: QuickContests,
    /// By all that can be seen at the table.
    computers_choices: Mutex<FxHashMap<Vec<i64>, Option<usize>>>,
}

impl Play {
    /// One person, against the usual opponents.
    pub fn new(game: Game) -> Self {
        Self { game, opponents: Opponents::Usual, people: 1, options: Options::default() }
    }

    /// Refuses rules or players that cannot work, without loading anything. It gives the computer's strategy.
    pub(crate) fn check(&self) -> Result<Option<Name>> {
        let rules = self.game.rules()?;
        let shares_a_board = rules.family.takes("opponent");
        check_opponent(rules, shares_a_board && !matches!(self.opponents, Opponents::Usual))?;
        if !shares_a_board && !(1..=MOST_PEOPLE).contains(&self.people) {
            return Err(Error::setting(format!("1 to {MOST_PEOPLE} people can play")));
        }
        let named = match &self.opponents {
            Opponents::Computer(contender) => Some(contender),
            Opponents::Usual if rules.players() > 1 => None,
            _ => return Ok(None),
        };
        let [stand_in, _] = rules.suggestions(Aim::Mean).stand_ins;
        Name::opponent(rules.family, named, if rules.solving_cost().is_some() { OPTIMAL } else { &stand_in }).map(Some)
    }

    /// Loads the computer's strategy.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Arc<Seating>> {
        let rules = self.game.rules()?;
        let loader = Loader::new(&self.game, &self.options, watcher);
        if matches!(self.opponents, Opponents::Usual) && self.check()?.is_some_and(|name| name.is(OPTIMAL)) {
            // A game may prove too large only now.
            loader.optimal_or(rules, &rules.suggestions(Aim::Mean).stand_ins[0])?;
        }
        let computer = self.check()?.map(|name| loader.load_opponent(rules, &name)).transpose()?;
        let policy = computer.as_ref().map(|computer| &computer.policy);
        let start = |seats| rules.start(seats, Run::DEFAULT_MAX_TURNS);
        let boards = if rules.family.takes("opponent") {
            vec![start([None, policy])]
        } else {
            std::iter::repeat_n(None, self.people).chain(policy.map(Some)).map(|own| start([own, None])).collect()
        };
        let wording = rules.wording(self.game.about());
        let subject = match (&computer, rules.players()) {
            (Some(computer), _) => format!("you against the computer, which plays {}", computer.entry),
            (None, 1) => wording.aim,
            (None, players) => format!("{players} people at one keyboard"),
        };
        Ok(Arc::new(Seating {
            setup: Setup::new(&self.game)?,
            subject,
            instructions: wording.instructions,
            perfect_scores: if_possible(perfect_scores(rules, &loader))?.flatten(),
            notices: loader.finish(&self.game)?,
            boards,
            computer,
            rules: rules.clone(),
            solutions: loader.solutions.clone(),
            contests: QuickContests::default(),
            computers_choices: Mutex::default(),
        }))
    }
}

fn perfect_scores(rules: &Rules, loader: &Loader) -> Result<Option<Distribution<f64>>> {
    if !rules.facts.is_for_a_score() || rules.solving_cost().is_none_or(|cost| cost > AT_ONCE) {
        return Ok(None);
    }
    let perfect = loader.built_in(rules, OPTIMAL)?.policy;
    Ok(rules.evaluate([&perfect; 2], loader.watcher)?.scores.ok())
}

impl Seating {
    fn best(&self, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>> {
        self.solutions.perfect(&self.rules, self.rules.facts.aim(), watcher)
    }

    /// Whether it is played for a good final score.
    pub fn is_for_a_score(&self) -> bool {
        self.rules.facts.is_for_a_score()
    }

    /// What the game is played for.
    pub fn measure(&self) -> Measure {
        self.rules.facts.measure
    }

    /// 1 where more of a measure is better, and -1 where less is.
    pub fn direction(&self, measure: Measure) -> f64 {
        self.rules.facts.direction(measure)
    }
}

//! The exact value of each choice in one position.

use std::cell::RefCell;
use std::sync::Arc;

use super::flags;
use crate::family::{Assumption, BestPlay};
use crate::load::{Game, Setup};
use crate::model::{Entry, Position, Rated, Rating};
use crate::{Aim, Error, Figures, Key, Measure, Notice, Result, Task, Watcher, message, typed};

/// Asks what each choice in a position is worth, with perfect play after it.
///
/// ```
/// use sim::load::Game;
/// use sim::study::{Advise, Position};
///
/// let mut advise = Advise::new(Game::find("dirty-dice")?);
/// advise.position = Position::default().with("total", 30);
/// assert_eq!(advise.run(&())?.choices[0].choice, "hold");
/// # Ok::<(), sim::Error>(())
/// ```
#[derive(Clone, Debug, Default, clap::Args)]
#[non_exhaustive]
pub struct Advise {
    /// The game.
    #[arg(skip)]
    pub game: Game,

    /// The position, by the names of the command's flags. What it leaves out is as at the start.
    #[command(flatten)]
    pub position: Position,

    /// Replace a top-level constant of a scripted game
    #[arg(long, value_name = "NAME=VALUE", value_parser = typed::constant)]
    pub set: Vec<(String, String)>,

    /// What is best: the least mean score, or the best chance of clearing [default: mean]
    #[arg(long, value_name = "AIM", value_parser = flags::aim(), ignore_case = true)]
    pub rank_by: Option<Aim>,
}

/// The result of an [`Advise`].
#[derive(Clone, Debug)]
pub struct Advice {
    /// The game.
    pub setup: Setup,
    /// What the choices are ranked by.
    pub measure: Measure,
    /// Whom the play after each choice is made for, unless that is a perfect opponent.
    pub opponent: Option<Entry>,
    /// The strategy whose estimates these are, in a game that is too large to solve.
    pub stand_in: Option<String>,
    /// In a scorecard game, the mean final score from this position.
    pub figures: Figures<f64>,
    /// The best first. There is none where no choice is due.
    pub choices: Vec<Rated>,
    /// Warnings and notes.
    pub notices: Vec<Notice>,
    /// The position, and what happens there if there is no choice.
    pub(crate) situation: String,
    pub(crate) dead_end: String,
}

impl Advise {
    /// The game's opening position.
    pub fn new(game: Game) -> Self {
        Self { game, ..Self::default() }
    }

    /// Rates the choices. A game that shares its solutions is solved whole, and only once.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Advice> {
        self.rate(None, watcher)
    }

    /// The same, by other than perfect play if that is `known`.
    pub(super) fn rate(&self, known: Option<Arc<dyn BestPlay>>, watcher: &dyn Watcher) -> Result<Advice> {
        if let Some((name, _)) = self.set.iter().find(|(name, _)| !self.game.has_set(name)) {
            return Err(self.game.no_constant(name).about(Key::Option("set")));
        }
        let rules = self.game.rules()?;
        self.game.check_options(self.position.keys().map(|key| (key, true)))?;
        self.game.check_options([("rank_by", self.rank_by.is_some())])?;
        let aim = self.rank_by.unwrap_or(Aim::Mean);
        let situation = rules.situation(&self.position, self.game.name(), watcher)?;
        watcher.begin(Task::Solving);
        let solution = RefCell::new(known);
        let best = || {
            let found = match (solution.take(), self.game.solutions()) {
                (Some(known), _) => known,
                (None, Some(solutions)) => solutions.perfect(rules, aim, watcher)?,
                (None, None) => situation.solve(aim, watcher)?,
            };
            solution.replace(Some(found.clone()));
            Ok(found)
        };
        let Rating { figures, choices, stand_in } = situation.rate(&best, watcher)?;
        let mut notices = self.game.doubts();
        if let Some((assumption, choice)) = situation.assumption().zip(choices.first()) {
            notices.push(check(&assumption, &choice.choice, &best)?);
        }
        notices.extend(stand_in.clone().map(|(name, reason)| Notice::StandIn { name, reason }));
        if rules.facts.is_solved_for_two() {
            notices.push(Notice::FiguresForTwo);
        }
        Ok(Advice {
            setup: Setup::new(&self.game)?,
            measure: rules.facts.measure_for(aim),
            opponent: None,
            stand_in: stand_in.map(|(name, _)| name),
            figures,
            choices,
            notices,
            situation: situation.to_string(),
            dead_end: situation.dead_end(),
        })
    }
}

/// Asks for what was left out, if the `choice` is not the best in every position that may be meant.
fn check(assumption: &Assumption, choice: &str, best: &dyn Fn() -> Result<Arc<dyn BestPlay>>) -> Result<Notice> {
    let Assumption { missing, assumed, others } = assumption;
    for (words, other) in others {
        let choices = other.rate(best, &())?.choices;
        if !choices.iter().any(|it| it.choice == choice && it.cost == 0.0)
            && let Some(better) = choices.first()
        {
            let cases = format!("it is {choice} with {assumed}, and {} with {words}", better.choice);
            return Err(Error::setting(message!("the best choice depends on ", missing.clone(), ": {cases}")));
        }
    }
    Ok(Notice::Assumed { missing: missing.clone(), assumed: assumed.clone() })
}

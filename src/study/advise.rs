//! The exact value of each choice in one position.

use std::cell::RefCell;
use std::sync::Arc;

use super::flags;
use super::rivals::{Contest, Rival};
use crate::family::{Assumption, BestPlay, Situation};
use crate::load::{Game, Setup};
use crate::model::{Depth, Entry, Position, Rated, Rating};
use crate::{Aim, Error, Figures, Key, Measure, Notice, Result, Task, Watcher, message, typed};

const MOST_RIVALS: usize = 5;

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

    /// What is best: the least mean score, or the best chance of clearing or of the target [default: any target, or else mean]
    #[arg(long, value_name = "AIM", value_parser = flags::aim(), ignore_case = true)]
    pub rank_by: Option<Aim>,
    /// Play to win against another player: a final score, `new`, or a card as for --filled. Give it once for each
    #[arg(long, value_name = "R", value_parser = |text: &str| Ok::<_, String>(Box::<str>::from(text)))]
    pub rival: Vec<Box<str>>,
    /// Show what can follow each choice, with the chances and values that make up its figure
    #[arg(long)]
    pub why: bool,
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
    /// In a tile game or a scorecard game, those of this position.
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
        self.game.check_options([("rival", !self.rival.is_empty())])?;
        let aim = self.game.aim(self.rank_by)?;
        let situation = rules.situation(&self.position, self.game.name(), watcher)?;
        watcher.begin(Task::Solving);
        let for_the_win = self.against_rivals(&*situation, watcher)?;
        let measure = if for_the_win.is_some() { Measure::WinRate } else { rules.facts.measure_for(aim) };
        let solution = RefCell::new(for_the_win.or(known));
        let best = || {
            let found = match (solution.take(), self.game.solutions()) {
                (Some(known), _) => known,
                (None, Some(solutions)) => solutions.perfect(rules, aim, watcher)?,
                (None, None) => situation.solve(aim, watcher)?,
            };
            solution.replace(Some(found.clone()));
            Ok(found)
        };
        let Rating { figures, choices, stand_in } =
            situation.rate(&best, if self.why { Depth::Why } else { Depth::Figures }, watcher)?;
        let mut notices = self.game.doubts();
        for assumption in situation.assumptions() {
            notices.extend(check(assumption, choices.first(), &best)?);
        }
        notices.extend(stand_in.clone().map(|(name, reason)| Notice::StandIn { name, reason }));

        Ok(Advice {
            setup: Setup::new(&self.game)?,
            measure,
            opponent: None,
            stand_in: stand_in.map(|(name, _)| name),
            figures,
            choices,
            notices,
            situation: situation.to_string(),
            dead_end: situation.dead_end(),
        })
    }

    /// The play for the win, if there are rivals.
    fn against_rivals(&self, situation: &dyn Situation, watcher: &dyn Watcher) -> Result<Option<Arc<dyn BestPlay>>> {
        let Some(own) = situation.solo().filter(|_| !self.rival.is_empty()) else { return Ok(None) };
        let (rules, rival) = (self.game.rules()?, Key::Option("rival"));
        let other_aim =
            self.rank_by.map(|_| Key::Option("rank_by")).or(rules.facts.target().map(|_| Key::Rule("target")));
        if let Some(other) = other_aim {
            return Err(Error::setting(message!("a ", rival, " makes winning the aim, so leave out ", other)));
        } else if self.rival.len() > MOST_RIVALS {
            return Err(Error::setting(message!(rival, " may be given up to {MOST_RIVALS} times")));
        }
        let rivals: Vec<Rival> =
            self.rival.iter().map(|typed| Rival::read(typed, rules, watcher)).collect::<Result<_>>()?;
        Contest { own, rivals: &rivals, better: rules.facts.better_score }.solve(watcher).map(Some)
    }
}

/// Asks for what was left out, if the `choice` is not the best in every position that may be meant.
fn check(
    assumption: Assumption,
    choice: Option<&Rated>,
    best: &dyn Fn() -> Result<Arc<dyn BestPlay>>,
) -> Result<Option<Notice>> {
    let Assumption { missing, assumed, others } = assumption;
    if others.is_empty() {
        return Ok(Some(Notice::Supposed { missing, assumed }));
    }
    let Some(Rated { choice, .. }) = choice else { return Ok(None) };
    for (words, other) in others {
        let choices = other.rate(best, Depth::Figures, &())?.choices;
        if !choices.iter().any(|it| it.choice == *choice && it.cost == 0.0)
            && let Some(better) = choices.first()
        {
            let cases = format!("it is {choice} with {assumed}, and {} with {words}", better.choice);
            return Err(Error::setting(message!("the best choice depends on ", missing, ": {cases}")));
        }
    }
    Ok(Some(Notice::Assumed { missing, assumed }))
}

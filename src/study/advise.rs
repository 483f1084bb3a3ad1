//! The exact value of each choice in one position.

use super::{Setup, Study};
use crate::family::{Aim, Family, Rating, Solutions, with_rules};
use crate::load::Game;
use crate::{Fault, Figures, Measure, Notice, Task, Watcher};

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
    /// The dice just thrown, such as `1 1 5 2 3 4`, to rate the ways to keep them. Their points are in no total yet.
    pub throw: Option<String>,
    /// The dice kept from that throw, such as `1 1 5`, to rate rolling and holding after that.
    pub keep: Option<String>,
    /// The boxes of a scorecard that are filled, such as `sixes=18,chance=22`.
    pub filled: Option<String>,
    /// How many throws that turn has left, in place of all but its first.
    pub rolls_left: Option<u8>,
}

/// The result of an [`Advise`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advice {
    /// The game.
    pub setup: Setup,
    /// What the choices are ranked by.
    pub measure: Measure,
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

impl Advice {
    /// Whether the game has more players, while the figures are those of a game for two.
    pub fn is_for_two(&self) -> bool {
        self.setup.players > 2
    }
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
    /// What it scores, where it sets dice aside or fills a box.
    pub points: Option<u32>,
    /// What is best done after that: `roll` or `hold`.
    pub then: Option<String>,
    /// What a person is told of it.
    pub(crate) label: String,
}

impl Rated {
    /// What a person is told of it, such as `keep 1 5 for 150, then roll`.
    pub fn label(&self) -> &str {
        &self.label
    }

    pub(crate) fn new(choice: String, figures: Figures<f64>, cost: f64) -> Self {
        Self { label: choice.clone(), choice, figures, cost, points: None, then: None }
    }
}

impl Study for Advise {
    type Answer = Advice;

    fn answer(&self, watcher: &dyn Watcher) -> Result<Advice, Fault> {
        self.answer_from(None, watcher)
    }
}

impl Advise {
    /// The game's opening position.
    pub fn new(game: Game) -> Self {
        let (open, dice, rank_by, score, opponent_score, total, strikes, reply, throw, keep) = Default::default();
        Self {
            game,
            open,
            dice,
            rank_by,
            score,
            opponent_score,
            total,
            strikes,
            reply,
            throw,
            keep,
            filled: None,
            rolls_left: None,
        }
    }

    pub(super) fn answer_from(&self, solutions: Option<&Solutions>, watcher: &dyn Watcher) -> Result<Advice, Fault> {
        let rules = self.game.checked()?;
        self.game.check_options(&[
            ("open", self.open.is_some()),
            ("rank_by", self.rank_by.is_some()),
            ("score", self.score.is_some()),
            ("opponent_score", self.opponent_score.is_some()),
            ("total", self.total.is_some()),
            ("strikes", self.strikes.is_some()),
            ("reply", self.reply.is_some()),
            ("throw", self.throw.is_some()),
            ("keep", self.keep.is_some()),
            ("filled", self.filled.is_some()),
            ("rolls_left", self.rolls_left.is_some()),
        ])?;
        let aim = self.rank_by.unwrap_or(Aim::Mean);
        let (setup, measure, question) =
            with_rules!(rules, |rules| (Setup::new(&self.game, rules), rules.measure(aim), rules.question(self)?));
        watcher.begin(Task::Solving);
        let Rating { figures, choices } = question.rate(aim, solutions, watcher)?;
        let mut notices = self.game.doubts();
        notices.extend((setup.players > 2).then_some(Notice::FiguresForTwo));
        Ok(Advice {
            setup,
            measure,
            figures,
            choices,
            notices,
            situation: question.to_string(),
            dead_end: question.dead_end(),
        })
    }
}

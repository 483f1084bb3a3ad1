//! A way of playing, under given rules.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::solver::asked::{Asked, ask_everywhere};
use super::solver::{Layout, Planner};
use super::{BoxOption, Choice, Due, Rules, Solution, State, Strategy, Turn};
use crate::{Answer, Backend, Dice, Error, Result, Watcher};

/// Who makes the choices.
#[derive(Clone)]
pub enum Player {
    /// Plays for what the game has been solved for.
    Optimal(Arc<Solution>),
    /// Plays for the most points in this turn, on average.
    BestTurn,
    /// Keeps each die on the toss of a coin, and fills any box that is allowed.
    Random,
    /// Asks this strategy as the games go.
    Own(Arc<dyn Strategy>),
}

/// A player and the rules that it plays under. Equal policies play identically.
#[derive(Clone)]
pub struct Policy {
    pub(super) rules: Rules,
    pub(super) player: Player,
    /// What its failures are blamed on.
    name: Option<String>,
    asked: Arc<OnceLock<Asked>>,
}

impl PartialEq for Policy {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
            && match (&self.player, &other.player) {
                (Player::Own(a), Player::Own(b)) => Arc::ptr_eq(a, b),
                (Player::Optimal(a), Player::Optimal(b)) => a.table().payoff == b.table().payoff,
                (a, b) => std::mem::discriminant(a) == std::mem::discriminant(b),
            }
    }
}

impl Eq for Policy {}

impl Policy {
    /// It is an error if the player has a solution that does not cover the whole game under these rules.
    pub fn new(rules: &Rules, player: Player) -> Result<Self> {
        if let Player::Optimal(solution) = &player {
            solution.check_whole(rules)?;
        }
        Ok(Self { rules: rules.clone(), player, name: None, asked: Arc::default() })
    }

    /// One that can play only the cards which the solution covers.
    pub(super) fn of_part(solution: Solution) -> Self {
        Self {
            rules: solution.rules().clone(),
            player: Player::Optimal(solution.into()),
            name: None,
            asked: Arc::default(),
        }
    }

    /// The same, with a name to put in front of its strategy's failures.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Its solution, if it plays for a payoff, and so goes by its score.
    pub fn for_a_payoff(&self) -> Option<&Solution> {
        let Player::Optimal(solution) = &self.player else { return None };
        solution.table().payoff.is_some().then_some(solution)
    }

    /// The positions that it plays differently, unless it is asked.
    pub(super) fn layout(&self) -> Cow<'_, Layout> {
        match &self.player {
            Player::Optimal(solution) => Cow::Borrowed(&solution.table().layout),
            _ => Cow::Owned(Layout::whole(&self.rules)),
        }
    }

    /// Whether it has been asked about every position, so that its exact figures are at hand.
    pub fn is_evaluated(&self) -> bool {
        self.asked.get().is_some()
    }

    pub(super) fn asked_everywhere(&self, watcher: &dyn Watcher) -> Result<&Asked> {
        if let Some(asked) = self.asked.get() {
            return Ok(asked);
        }
        let asked = ask_everywhere(self, watcher)?;
        Ok(self.asked.get_or_init(|| asked))
    }

    /// Whether it is asked as the games go.
    pub fn is_asked(&self) -> bool {
        matches!(self.player, Player::Own(_))
    }

    /// Its choice, where one is due. A random player draws on the `dice`.
    pub fn choose(&self, state: State, dice: &mut Dice) -> Result<Choice> {
        if !matches!(state.due(&self.rules), Due::Keep | Due::Fill) {
            return Err(Error::Position("no choice is due".into()));
        }
        Ok(match (&self.player, self.planner(Backend::fastest())) {
            (_, Some(mut planner)) => planner.plan(&[state.card]).choice(0, state),
            (Player::Own(strategy), _) => self.ask(&**strategy, &[state])?[0],
            _ => random_choice(&self.rules, state, dice),
        })
    }

    /// What works out its turns, if it plays for the greatest mean of something.
    pub(super) fn planner(&self, backend: Backend) -> Option<Planner<'_>> {
        match &self.player {
            Player::Optimal(solution) => Some(solution.planner(backend)),
            Player::BestTurn => Some(Planner::new(&self.rules, None, backend)),
            Player::Random | Player::Own(_) => None,
        }
    }

    /// The strategy's choices in states that are all due to keep dice, or all due to fill a box.
    pub(super) fn ask(&self, strategy: &dyn Strategy, states: &[State]) -> Result<Vec<Choice>> {
        match states.first().map(|state| state.due(&self.rules)) {
            None => Ok(Vec::new()),
            Some(Due::Keep) => self.ask_to_keep(strategy, states),
            Some(_) => self.ask_to_fill(strategy, states),
        }
    }

    fn ask_to_keep(&self, strategy: &dyn Strategy, states: &[State]) -> Result<Vec<Choice>> {
        let turns: Vec<Turn> = states.iter().map(|&state| Turn::of(&self.rules, state)).collect();
        let mut answers = strategy.keep_in_each(&turns).into_iter();
        let mut choice = |turn: &Turn| -> Answer<Choice> {
            let kept = answers.next().ok_or(UNANSWERED)??;
            let count = |faces: &[u8], face| faces.iter().filter(|&it| it == face).count();
            if kept.iter().any(|face| count(&kept, face) > count(&turn.dice, face)) {
                return Err(format!("it kept {kept:?}, but may keep only some of {:?}", turn.dice).into());
            }
            Ok(Choice::Keep(self.rules.set_of(&kept)?))
        };
        states.iter().zip(&turns).map(|(&state, turn)| choice(turn).map_err(|it| self.blame(state, it))).collect()
    }

    fn ask_to_fill(&self, strategy: &dyn Strategy, states: &[State]) -> Result<Vec<Choice>> {
        let rules = &self.rules;
        let allowed = |state: State| rules.allowed(state.card, state.dice);
        let question = |&state: &State| {
            let options = state.marks(rules).map(|it| BoxOption { name: rules.name(it.place), points: it.points });
            (Turn::of(rules, state), options.collect())
        };
        let questions: Vec<_> = states.iter().filter(|&&state| allowed(state).len() > 1).map(question).collect();
        let mut answers = strategy.choose_box_in_each(&questions).into_iter();
        let mut choice = |state: State| -> Answer<Choice> {
            let name = (allowed(state).len() > 1).then(|| answers.next().ok_or(UNANSWERED)?).transpose()?;
            let place = allowed(state).find(|&place| name.as_ref().is_none_or(|name| name == rules.name(place)));
            place.map(Choice::Fill).ok_or_else(|| {
                let names: Vec<&str> = allowed(state).map(|place| rules.name(place)).collect();
                let name = crate::excerpt(&name.unwrap_or_default());
                format!("it chose the box {name}, but may choose only among {}", names.join(", ")).into()
            })
        };
        states.iter().map(|&state| choice(state).map_err(|cause| self.blame(state, cause))).collect()
    }

    fn blame(&self, state: State, cause: Box<dyn std::error::Error + Send + Sync>) -> Error {
        let mut error = Error::of_strategy(state.describe(&self.rules), cause);
        // A limit is met by many questions together, and not by the one in hand.
        if let (true, Error::Strategy { position, .. }) = (error.limit().is_some(), &mut error) {
            *position = format!("turn {}", state.card.turns_taken() + 1);
        }
        self.name.iter().fold(error, Error::about)
    }
}

const UNANSWERED: &str = "it left a question unanswered";

#[inline]
pub(super) fn random_choice(rules: &Rules, state: State, dice: &mut Dice) -> Choice {
    if state.rolls_left > 0 {
        return Choice::Keep(rules.lattice().part(state.dice, dice.pick_in_turn(1 << rules.dice())));
    }
    let mut allowed = rules.allowed(state.card, state.dice);
    Choice::Fill(allowed.nth(dice.pick_in_turn(allowed.len())).unwrap_or_default())
}

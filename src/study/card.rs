//! The best strategy that a person can remember.

use std::path::PathBuf;

use super::shortfall::yardstick;
use super::{Card, Figure, Setup, Shortfall, Study, setup};
use crate::family::{Aim, CardSearch, Family, OPTIMAL, with_rules};
use crate::load::{Contender, Entry, Game, Loader, Name, Options, check_opponent};
use crate::report::Print;
use crate::{Fault, Figures, Notice, Task, Value, Watcher};

/// Asks for the best strategy that a search can fit on a card. The search finds the same on every run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FindCard {
    /// The game.
    pub game: Game,
    /// The most bands of each score, in a roll-or-hold game. The default is 4.
    pub size: u32,
    /// The other player's strategy, in place of `optimal`.
    pub opponent: Option<Contender>,
    /// What is best in a tile game, in place of the least mean score.
    pub rank_by: Option<Aim>,
    /// How strategy files are read.
    pub options: Options,
}

/// The result of a [`FindCard`]: the best card found, which is not proved best. All its figures are exact.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FoundCard {
    /// The game.
    pub setup: Setup,
    /// The other player's strategy.
    pub opponent: Option<Entry>,
    /// The strategy.
    pub card: Card,
    /// Its figures.
    pub figures: Figures<Figure>,
    /// What it costs beside perfect play.
    pub shortfall: Shortfall,
    /// The best of the simple strategies in a tile game, or else the usual one, with its result in the same measure.
    pub rival: (Entry, f64),
    /// How many players were asked for, if that is more than the two that the card and its figures are for.
    pub for_players: Option<usize>,
    /// Its warnings and notes.
    pub notices: Vec<Notice>,
    pub(crate) print: Print,
}

impl Study for FindCard {
    type Answer = FoundCard;

    fn answer(&self, watcher: &dyn Watcher) -> Result<FoundCard, Fault> {
        self.game.check_options(&[("rank_by", self.rank_by.is_some()), ("opponent", self.opponent.is_some())])?;
        let rules = self.game.checked()?;
        if let players @ 3.. = rules.players() {
            let game = self.game.clone().try_with("head_start", Value::Number(0))?;
            let mut found =
                Self { game: game.try_with("players", Value::Number(2))?, ..self.clone() }.answer(watcher)?;
            found.print.face.rule += &for_more_players(players, found.print.face.across);
            found.for_players = Some(players);
            return Ok(found);
        }
        with_rules!(rules, |rules| self.search_under(rules, &Loader::new(&self.options, watcher)))
    }

    fn inputs(&self) -> Vec<PathBuf> {
        setup::inputs(&self.game, self.opponent.iter().chain(&self.options.fallback))
    }
}

fn for_more_players(players: usize, across: &str) -> String {
    let opponent = if across.starts_with("opponent") { " The opponent is whoever has most of the others." } else { "" };
    format!(" This is the card for two players, with its figures; no best play is known for {players}.{opponent}")
}

impl FindCard {
    pub(crate) const USUAL_SIZE: u32 = 4;

    /// The most that [`FindCard::size`] may be.
    pub const MOST_SIZE: u32 = sim_engine::jeopardy::Card::MOST_BANDS;

    /// A card of the usual size, against perfect play.
    pub fn new(game: Game) -> Self {
        Self { game, size: Self::USUAL_SIZE, opponent: None, rank_by: None, options: Options::default() }
    }

    fn search_under<F: Family>(&self, rules: &F, loader: &Loader) -> Result<FoundCard, Fault> {
        F::KIND.check_listable("a card")?;
        check_opponent(rules.players(), self.opponent.is_some())?;
        if F::KIND.takes("size") {
            sim_engine::within_option("size", self.size, 1..=Self::MOST_SIZE)?;
        }
        let aim = self.rank_by.unwrap_or(Aim::Mean);
        let measure = rules.measure(aim);
        let other = loader.load(rules, &Name::opponent(F::KIND, self.opponent.as_ref(), OPTIMAL)?, None)?;
        let best = yardstick(rules, &other.entry, &other.policy, aim, loader)?;
        let perfect = rules.value(&best)?[&measure];
        let opponent = (rules.players() > 1).then_some(&other.policy);

        loader.watcher.begin(Task::Working("Searching"));
        let (card, policy, print) = rules.card(CardSearch { best: &best, opponent, aim, size: self.size, loader })?;
        let rate = |policy: &F::Policy| -> Result<Figures<f64>, Fault> {
            let [figures, _] = rules.evaluate([policy, opponent.unwrap_or(policy)], loader.watcher)?.ending()?.figures;
            Ok(figures)
        };
        let figures = rate(&policy)?;
        let mut rivals = Vec::new();
        for name in rules.rivals() {
            let rival = loader.built_in(rules, name)?;
            rivals.push((rival.entry, rate(&rival.policy)?[&measure]));
        }
        rivals.sort_by(|a, b| (a.1 - perfect).abs().total_cmp(&(b.1 - perfect).abs()));
        Ok(FoundCard {
            setup: Setup::new(&self.game, rules),
            opponent: opponent.map(|_| other.entry.clone()),
            card,
            shortfall: Shortfall::new(measure, figures[&measure], perfect),
            figures: Figure::all_exact(figures),
            rival: rivals.remove(0),
            for_players: None,
            notices: loader.finish(&self.game)?,
            print,
        })
    }
}

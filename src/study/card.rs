//! The best strategy that a person can remember.

use super::shortfall::yardstick;
use super::{Shortfall, flags};
use crate::family::{AnyPolicy, CardSearch, OPTIMAL};
use crate::load::{Contender, Game, Loader, Name, Options, Setup, check_opponent};
use crate::model::{Card, Entry, Figure};
use crate::{Aim, Figures, Key, Notice, Result, Task, Value, Watcher, typed};

const USUAL_SIZE: u32 = 4;

/// Asks for the best strategy that a search can fit on a card. The search finds the same on every run.
#[derive(Clone, Debug, Default, clap::Args)]
#[non_exhaustive]
pub struct FindCard {
    /// The game.
    #[arg(skip)]
    pub game: Game,

    /// What is best: the least mean score, or the best chance of clearing or of the target [default: any target, or else mean]
    #[arg(long, value_name = "AIM", value_parser = flags::aim(), ignore_case = true)]
    pub rank_by: Option<Aim>,

    /// The most bands of each score, or in a scripted game rules for each question [default: 4]
    #[arg(long, value_name = "N", value_parser = typed::whole::<u32>)]
    pub size: Option<u32>,

    /// The strategy to play against [default: optimal]
    #[arg(long, value_name = "NAME")]
    pub opponent: Option<Contender>,

    /// How strategy files are read.
    #[command(flatten)]
    pub options: Options,
}

/// The result of a [`FindCard`]: the best card found, which is not proved best. All its figures are exact.
#[derive(Clone, Debug)]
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
}

fn for_more_players(players: usize, across: &str) -> String {
    let opponent = if across.starts_with("opponent") { " The opponent is whoever has most of the others." } else { "" };
    format!(" This is the card for two players, with its figures; no best play is known for {players}.{opponent}")
}

impl FindCard {
    /// A card of the usual size, against perfect play.
    pub fn new(game: Game) -> Self {
        Self { game, ..Self::default() }
    }

    /// Searches for the card. A game for three or more gets the card for two.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<FoundCard> {
        self.game.check_options([("opponent", self.opponent.is_some())])?;
        let players = self.game.rules()?.players();
        if !self.game.rules()?.facts.is_solved_for_two() {
            return self.search(watcher);
        }
        let game =
            self.game.clone().with_value("head_start", Value::Number(0))?.with_value("players", Value::Number(2))?;
        let mut found = Self { game, ..self.clone() }.search(watcher)?;
        found.card.face.rule += &for_more_players(players, &found.card.face.across);
        found.for_players = Some(players);
        Ok(found)
    }

    fn search(&self, watcher: &dyn Watcher) -> Result<FoundCard> {
        let rules = self.game.rules()?;
        let loader = &Loader::new(&self.game, &self.options, watcher);
        let cards = rules.cards().ok_or_else(|| rules.family.too_many_positions("a card"))?;
        check_opponent(rules, self.opponent.is_some())?;
        let size = self.size.unwrap_or(USUAL_SIZE);
        if let Some(most) = cards.most_size() {
            sim_engine::within(Key::Option("size"), size, 1..=most)?;
        } else if size != USUAL_SIZE {
            let text = "a tile card has one number for each tile, whatever its size".into();
            loader.notify(Notice::Note { subject: "`size`".into(), text });
        }
        let aim = self.game.aim(self.rank_by)?;
        let measure = rules.facts.measure_for(aim);
        let other = loader.load_opponent(rules, &Name::opponent(rules.family, self.opponent.as_ref(), OPTIMAL)?)?;
        let best = yardstick(rules, &other.entry, &other.policy, aim, loader)?;
        let perfect = best.opening_figures()?[&measure];
        let opponent = (rules.players() > 1).then_some(&other.policy);

        watcher.begin(Task::Working("Searching"));
        let (card, policy) = cards.search_card(CardSearch { best: &*best, opponent, aim, size, watcher })?;
        let rate = |policy: &AnyPolicy| -> Result<Figures<f64>> {
            watcher.begin(Task::Solving);
            let [figures, _] = rules.evaluate([policy, opponent.unwrap_or(policy)], watcher)?.ending()?.figures;
            Ok(figures)
        };
        let figures = rate(&policy)?;
        let mut rivals = Vec::new();
        for name in cards.card_rivals() {
            let rival = loader.built_in(rules, name)?;
            rivals.push((rival.entry, rate(&rival.policy)?[&measure]));
        }
        rivals.sort_by(|a, b| (a.1 - perfect).abs().total_cmp(&(b.1 - perfect).abs()));
        Ok(FoundCard {
            setup: Setup::new(&self.game)?,
            opponent: opponent.map(|_| other.entry.clone()),
            card,
            shortfall: Shortfall::new(measure, figures[&measure], perfect),
            figures: Figure::all_exact(figures),
            rival: rivals.remove(0),
            for_players: None,
            notices: loader.finish(&self.game)?,
        })
    }
}

//! The best strategy that a person can remember.

use std::path::PathBuf;

use super::{Figure, Setup, Shortfall, setup, yardstick};
use crate::load::{
    Contender, Entry, Family, Game, JeopardyName, Loader, Name, Options, Rules, TileName, check_opponent,
};
use crate::tiles::{self, Aim};
use crate::{Figures, Notice, Result, Task, Watcher, jeopardy};

const USUAL_SIZE: u32 = 4;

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
    /// Its warnings and notes.
    pub notices: Vec<Notice>,
}

/// A card of either family.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Card {
    /// A number for each tile, under these rules.
    Tiles(tiles::Card, Box<tiles::Rules>),
    /// Thresholds for a roll-or-hold game, under these rules.
    Thresholds(jeopardy::Card, jeopardy::Rules),
}

impl FindCard {
    /// A card of the usual size, against perfect play.
    pub fn new(game: Game) -> Self {
        Self { game, size: USUAL_SIZE, opponent: None, rank_by: None, options: Options::default() }
    }

    /// The files that it will read.
    #[doc(hidden)]
    pub fn inputs(&self) -> Vec<PathBuf> {
        setup::inputs(&self.game, &self.opponent)
    }

    /// Searches, unless the watcher stops that.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<FoundCard> {
        self.game.check_family(Family::Tiles, &[("rank_by", self.rank_by.is_some())])?;
        self.game.check_family(Family::Jeopardy, &[("opponent", self.opponent.is_some())])?;
        let loader = Loader::new(&self.options, watcher);
        let mut found = match Setup::of(&self.game)? {
            (Rules::Tiles(rules), setup) => self.tiles(rules, setup, &loader)?,
            (Rules::Jeopardy(rules), setup) => self.jeopardy(&rules, setup, &loader)?,
        };
        found.notices = loader.finish(&self.game)?;
        Ok(found)
    }

    fn tiles(&self, rules: Box<tiles::Rules>, setup: Setup, loader: &Loader) -> Result<FoundCard> {
        let aim = self.rank_by.unwrap_or(Aim::Mean);
        let measure = aim.measure();
        if self.size != USUAL_SIZE {
            let text = "a tile card has one number for each tile, whatever its size".into();
            loader.notify(Notice::Note { subject: "`size`".into(), text });
        }
        loader.watcher.begin(Task::Working("Searching"));
        let card = tiles::Card::search(&rules, aim, loader.watcher)?;
        let figures = tiles::evaluate(&tiles::Policy::new(&rules, &card)?).figures();
        let perfect = loader.tile_solution(&rules, aim)?.value(rules.board().open())?[&measure];

        let simple = [TileName::GreedySum, TileName::HighestTile, TileName::PreferDouble, TileName::Random];
        let rate = |name| {
            loader
                .tiles(&rules, &Name::BuiltIn(name))
                .map(|it| (it.entry, tiles::evaluate(&it.policy).figures()[&measure]))
        };
        let rival = nearest(perfect, simple.into_iter().map(rate))?;
        let (shortfall, figures) = (Shortfall::new(measure, figures[&measure], perfect), Figure::all_exact(figures));
        Ok(FoundCard {
            setup,
            opponent: None,
            card: Card::Tiles(card, rules),
            figures,
            shortfall,
            rival,
            notices: Vec::new(),
        })
    }

    fn jeopardy(&self, rules: &jeopardy::Rules, setup: Setup, loader: &Loader) -> Result<FoundCard> {
        check_opponent(rules, self.opponent.is_some())?;
        let (measure, watcher) = (yardstick::measure(rules)?, loader.watcher);
        let other = loader.jeopardy(rules, &Name::opponent(self.opponent.as_ref(), JeopardyName::Optimal)?, None)?;
        let (best, opponent) = (yardstick::against(&other, loader)?, (rules.players() > 1).then_some(&other));
        watcher.begin(Task::Working("Searching"));
        let card = jeopardy::Card::search(&best, opponent.map(|it| &it.policy), self.size, watcher)?;

        let rate =
            |policy: &jeopardy::Policy| jeopardy::evaluate([policy, opponent.map_or(policy, |it| &it.policy)], watcher);
        let usual = loader.jeopardy(rules, &Name::BuiltIn(JeopardyName::usual(rules)), None)?;
        let (rival, figures) =
            (rate(&usual.policy)?.figures()[&measure], rate(&jeopardy::Policy::new(rules, &card)?)?.figures());
        Ok(FoundCard {
            setup,
            opponent: opponent.map(|it| it.entry.clone()),
            card: Card::Thresholds(card, *rules),
            shortfall: Shortfall::new(measure, figures[&measure], best.figures()[&measure]),
            figures: Figure::all_exact(figures),
            rival: (usual.entry, rival),
            notices: Vec::new(),
        })
    }
}

/// The first of the strategies that come nearest to `perfect`.
fn nearest(perfect: f64, rated: impl Iterator<Item = Result<(Entry, f64)>>) -> Result<(Entry, f64)> {
    let rated = rated.collect::<Result<Vec<_>>>()?.into_iter();
    Ok(rated
        .min_by(|a, b| (a.1 - perfect).abs().total_cmp(&(b.1 - perfect).abs()))
        .expect("there are simple strategies"))
}

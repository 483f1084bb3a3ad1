//! From a strategy's name to its policy.

use std::sync::Arc;

use sim::{jeopardy, tiles};

use super::args::Players;
use super::failure::refuse;
use super::names::{BuiltIn, JeopardyName, Name, TileName};
use super::progress::Progress;
use super::rules::{Family, Game};
use super::source::Kind;
use super::{Failure, Result};
use crate::report::Dial;

/// A strategy, ready to play.
pub struct Entrant<S: ?Sized, P> {
    pub strategy: Box<S>,
    pub policy: P,
}

pub type TileEntrant = Entrant<dyn tiles::Strategy, tiles::Policy>;
pub type JeopardyEntrant = Entrant<dyn jeopardy::Strategy + Send, jeopardy::Policy>;

impl Players {
    pub fn tile_name(&self, game: Game, default: TileName) -> Result<Name<TileName>> {
        game.check_flags(Family::Jeopardy, &[("--opponent", self.opponent.is_some())])?;
        Name::of_flag("--strategy", self.strategy.as_deref(), default)
    }

    pub fn jeopardy_names(&self, default: JeopardyName) -> Result<[Name<JeopardyName>; 2]> {
        Ok([
            Name::of_flag("--strategy", self.strategy.as_deref(), default)?,
            opponent(self.opponent.as_deref(), default)?,
        ])
    }
}

pub fn opponent(text: Option<&str>, default: JeopardyName) -> Result<Name<JeopardyName>> {
    let name = Name::of_flag("--opponent", text, default)?;
    if name.is(JeopardyName::BestResponse) {
        refuse!("--opponent: {NEEDS_AN_OPPONENT}");
    }
    Ok(name)
}

pub const NEEDS_AN_OPPONENT: &str =
    "best-response is made for one known opponent, so it can only be the --strategy of a single match";

impl TileEntrant {
    pub fn load(rules: &tiles::Rules, name: &Name<TileName>) -> Result<Self> {
        load(name, |_| {
            let strategy: Box<dyn tiles::Strategy> = match name {
                Name::BuiltIn(TileName::GreedySum) => Box::new(tiles::Greedy),
                Name::BuiltIn(TileName::PreferDouble) => Box::new(tiles::PreferDouble),
                Name::BuiltIn(TileName::HighestTile) => Box::new(tiles::HighestTile),
                Name::BuiltIn(TileName::Random) => Box::new(tiles::Random),
                Name::BuiltIn(TileName::Optimal(aim)) => Box::new(tiles::Solution::optimal(rules, *aim)),
                Name::File { source, .. } => match source.kind {
                    Kind::Script => Box::new(tiles::Script::new(&source.bytes)?),
                    Kind::Table => Box::new(tiles::Table::read(rules, &source.bytes)?),
                },
            };
            Ok(Self { policy: tiles::Policy::new(rules, &*strategy)?, strategy })
        })
    }
}

impl JeopardyEntrant {
    /// Only `best-response` needs to know its `opponent`.
    pub fn load(rules: &jeopardy::Rules, name: &Name<JeopardyName>, opponent: Option<&Self>) -> Result<Self> {
        load(name, |progress| {
            let strategy: Box<dyn jeopardy::Strategy + Send> = match name {
                Name::BuiltIn(JeopardyName::Numbered(Dial::HoldAt, total)) => Box::new(jeopardy::HoldAt(*total)),
                Name::BuiltIn(JeopardyName::Numbered(Dial::Roll, rolls)) => Box::new(jeopardy::RollCount(*rolls)),
                Name::BuiltIn(JeopardyName::Random) => Box::new(jeopardy::Random),
                Name::BuiltIn(JeopardyName::Optimal) => Box::new(jeopardy::Solution::optimal(rules, progress)?),
                Name::BuiltIn(JeopardyName::BestResponse) => {
                    let opponent = opponent.ok_or_else(|| sim::Error::Setting(NEEDS_AN_OPPONENT.into()))?;
                    Box::new(jeopardy::Solution::best_response(&opponent.policy, progress)?)
                }
                Name::File { source, .. } => match source.kind {
                    Kind::Script => Box::new(jeopardy::Script::new(rules, &source.bytes)?),
                    Kind::Table => Box::new(jeopardy::Table::read(rules, &source.bytes)?),
                },
            };
            Ok(Self { policy: jeopardy::Policy::new(rules, &*strategy)?, strategy })
        })
    }

    /// The player and the opponent. A strategy that plays itself is loaded once.
    pub fn load_match(rules: &jeopardy::Rules, [player, opponent]: &[Name<JeopardyName>; 2]) -> Result<[Arc<Self>; 2]> {
        let second = Arc::new(Self::load(rules, opponent, None)?);
        let first = if player == opponent { second.clone() } else { Self::load(rules, player, Some(&second))?.into() };
        Ok([first, second])
    }
}

/// Shows the progress of `build`, and blames any error on the file.
fn load<B: BuiltIn, T>(name: &Name<B>, build: impl FnOnce(&Progress) -> sim::Result<T>) -> Result<T> {
    build(&Progress::of_work(format!("Preparing {}", name.entry().label))).map_err(|error| match name.path() {
        Some(path) => Failure::from(error).about(path.display()),
        None => error.into(),
    })
}

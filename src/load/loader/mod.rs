//! From a strategy's name to its policy.

mod files;
mod findings;
mod reader;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use reader::Reader;

use self::files::Built;
use self::findings::Findings;
use super::{BuiltIn, Contender, Dial, Entry, Game, JeopardyName, NEEDS_AN_OPPONENT, Name, Options, TileName};
use crate::{Error, Notice, Result, Task, Watcher, jeopardy, tiles};

/// A strategy, ready to play.
pub struct Loaded<B: BuiltIn> {
    pub entry: Entry,
    pub strategy: Arc<B::Strategy>,
    pub policy: B::Policy,
}

/// Loads the strategies of one request, and gathers what there is to say about them.
pub struct Loader<'a> {
    options: &'a Options,
    pub watcher: &'a dyn Watcher,
    findings: Mutex<Findings>,
    tile_solutions: Arc<Latest<(tiles::Rules, tiles::Aim), tiles::Solution>>,
    jeopardy_solutions: Arc<Latest<jeopardy::Rules, jeopardy::Solution>>,
}

impl<'a> Loader<'a> {
    pub fn new(options: &'a Options, watcher: &'a dyn Watcher) -> Self {
        let (tile_solutions, jeopardy_solutions) = (Arc::new(Latest::new()), Arc::new(Latest::new()));
        Self { options, watcher, findings: Mutex::default(), tile_solutions, jeopardy_solutions }
    }

    /// Another loader, with its own notices, that shares this one's solved games.
    pub fn with_options<'b>(&'b self, options: &'b Options) -> Loader<'b> {
        let (tile_solutions, jeopardy_solutions) = (self.tile_solutions.clone(), self.jeopardy_solutions.clone());
        Loader { tile_solutions, jeopardy_solutions, ..Loader::new(options, self.watcher) }
    }

    fn findings(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps a notice for the result, once however often it is given.
    pub fn notify(&self, notice: Notice) {
        self.findings().add(notice);
    }

    /// Leaves out what files have printed, which in a large field would bury everything else.
    pub fn hush(&self) {
        self.findings().hush();
    }

    /// The notices, of the game and then of its strategies. It is an error if a constant was set that no script has.
    pub fn finish(self, game: &Game) -> Result<Vec<Notice>> {
        Ok([game.doubts(), std::mem::take(&mut *self.findings()).finish(self.options)?].concat())
    }

    /// Perfect play, shared with the `optimal` strategy so that a request solves its game once.
    pub fn tile_solution(&self, rules: &tiles::Rules, aim: tiles::Aim) -> Result<Arc<tiles::Solution>> {
        self.tile_solutions.get((rules.clone(), aim), || Ok(tiles::Solution::optimal(rules, aim)))
    }

    /// The same for a jeopardy game.
    pub fn jeopardy_solution(&self, rules: &jeopardy::Rules) -> Result<Arc<jeopardy::Solution>> {
        self.jeopardy_solutions.get(*rules, || jeopardy::Solution::optimal(rules, self.watcher))
    }

    pub fn tiles(&self, rules: &tiles::Rules, name: &Name<TileName>) -> Result<Loaded<TileName>> {
        self.load(rules, name, |built_in| {
            Ok(match built_in {
                TileName::GreedySum => Arc::new(tiles::Greedy),
                TileName::PreferDouble => Arc::new(tiles::PreferDouble),
                TileName::HighestTile => Arc::new(tiles::HighestTile),
                TileName::Random => Arc::new(tiles::Random),
                TileName::Optimal(aim) => self.tile_solution(rules, aim)?,
                TileName::Worst(aim) => Arc::new(tiles::Worst::new(rules, aim)),
            })
        })
    }

    /// The `strategy` of a request, or else the usual one.
    pub fn tiles_or_usual(&self, rules: &tiles::Rules, strategy: Option<&Contender>) -> Result<Loaded<TileName>> {
        self.tiles(rules, &Name::of_key("strategy", strategy, TileName::GreedySum)?)
    }

    /// Only `best-response` needs to know its `opponent`.
    pub fn jeopardy(
        &self,
        rules: &jeopardy::Rules,
        name: &Name<JeopardyName>,
        opponent: Option<&jeopardy::Policy>,
    ) -> Result<Loaded<JeopardyName>> {
        self.load(rules, name, |built_in| {
            Ok(match built_in {
                JeopardyName::Numbered(Dial::HoldAt, total) => Arc::new(jeopardy::HoldAt(total)),
                JeopardyName::Numbered(Dial::Roll, rolls) => Arc::new(jeopardy::RollCount(rolls)),
                JeopardyName::Random => Arc::new(jeopardy::Random),
                JeopardyName::BestTurn => Arc::new(jeopardy::BestTurn::new(rules)),
                JeopardyName::Optimal => {
                    if rules.players() > 2 {
                        self.notify(Notice::OptimalForTwo);
                    }
                    self.jeopardy_solution(rules)?
                }
                JeopardyName::BestResponse => {
                    let opponent = opponent.ok_or_else(|| Error::Setting(NEEDS_AN_OPPONENT.into()))?;
                    Arc::new(jeopardy::Solution::best_response(opponent, self.watcher)?)
                }
            })
        })
    }

    /// The player and the opponent. A strategy that plays itself is loaded once.
    pub fn jeopardy_match(
        &self,
        rules: &jeopardy::Rules,
        [player, opponent]: &[Name<JeopardyName>; 2],
    ) -> Result<[Arc<Loaded<JeopardyName>>; 2]> {
        let second = Arc::new(self.jeopardy(rules, opponent, None)?);
        let first = if player == opponent {
            second.clone()
        } else {
            self.jeopardy(rules, player, Some(&second.policy))?.into()
        };
        Ok([first, second])
    }

    /// The `strategy` and the `opponent` of a request, each or else the usual one.
    pub fn match_or_usual(
        &self,
        rules: &jeopardy::Rules,
        players: [Option<&Contender>; 2],
    ) -> Result<[Arc<Loaded<JeopardyName>>; 2]> {
        self.jeopardy_match(rules, &Name::of_match(rules, players, JeopardyName::usual(rules))?)
    }

    /// Tells the watcher, and blames any error on the file.
    fn load<B: Reader>(
        &self,
        rules: &B::Rules,
        name: &Name<B>,
        built_in: impl FnOnce(B) -> Result<Arc<B::Strategy>>,
    ) -> Result<Loaded<B>> {
        if self.watcher.should_stop() {
            return Err(Error::Stopped);
        }
        let entry = name.entry();
        self.watcher.begin(Task::Preparing(&entry.label));
        let strategy = match name {
            Name::BuiltIn(name) => built_in(*name)?,
            Name::Own { strategy, .. } => strategy.clone(),
            Name::File { source, .. } => {
                let Built { strategy, policy, applied, imports } =
                    self.file::<B>(rules, source).map_err(|error| error.about(source.shown()))?;
                return Ok(Loaded {
                    entry: Entry { label: source.label(&applied, imports.as_deref()), applied, ..entry },
                    strategy,
                    policy,
                });
            }
        };
        Ok(Loaded { entry, policy: B::policy(rules, &strategy)?, strategy })
    }
}

/// Lets a watcher stop one part of the work, without taking that part's progress for the whole's.
pub struct Quiet<'a>(pub &'a dyn Watcher);

impl Watcher for Quiet<'_> {
    fn should_stop(&self) -> bool {
        self.0.should_stop()
    }
}

/// Remembers the value that was made last.
struct Latest<K, V>(Mutex<Option<(K, Arc<V>)>>);

impl<K: PartialEq, V> Latest<K, V> {
    fn new() -> Self {
        Self(Mutex::new(None))
    }

    /// No lock is held during `make`, which may run other work of the pool.
    fn get(&self, key: K, make: impl FnOnce() -> Result<V>) -> Result<Arc<V>> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, value)) = lock().as_ref().filter(|(known, _)| *known == key) {
            return Ok(value.clone());
        }
        let value = Arc::new(make()?);
        *lock() = Some((key, value.clone()));
        Ok(value)
    }
}

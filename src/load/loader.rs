//! From a strategy's name to its policy.

use std::sync::{Arc, Mutex, PoisonError};

use super::source::{Kind, Source};
use super::{BuiltIn, Dial, Entry, JeopardyName, NEEDS_AN_OPPONENT, Name, TileName};
use crate::{Error, Notice, Result, Task, Watcher, jeopardy, tiles};

/// How the strategy files of a request are read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {}

/// A strategy, ready to play.
pub struct Loaded<B: BuiltIn> {
    pub entry: Entry,
    pub strategy: Arc<B::Strategy>,
    pub policy: B::Policy,
}

/// Loads the strategies of one request, and gathers what there is to say about them.
pub struct Loader<'a> {
    #[expect(dead_code, reason = "no option is defined yet")]
    options: &'a Options,
    pub watcher: &'a dyn Watcher,
    notices: Mutex<Vec<Notice>>,
    tile_solutions: Latest<(tiles::Rules, tiles::Aim), tiles::Solution>,
    jeopardy_solutions: Latest<jeopardy::Rules, jeopardy::Solution>,
}

impl<'a> Loader<'a> {
    pub fn new(options: &'a Options, watcher: &'a dyn Watcher) -> Self {
        Self {
            options,
            watcher,
            notices: Mutex::default(),
            tile_solutions: Latest::new(),
            jeopardy_solutions: Latest::new(),
        }
    }

    /// Keeps a notice for the result, once however often it is given.
    pub fn notify(&self, notice: Notice) {
        let mut notices = self.notices.lock().unwrap_or_else(PoisonError::into_inner);
        if !notices.contains(&notice) {
            notices.push(notice);
        }
    }

    pub fn into_notices(self) -> Vec<Notice> {
        self.notices.into_inner().unwrap_or_else(PoisonError::into_inner)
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
        self.load(name, || {
            let strategy: Arc<dyn tiles::Strategy + Send> = match name {
                Name::BuiltIn(TileName::GreedySum) => Arc::new(tiles::Greedy),
                Name::BuiltIn(TileName::PreferDouble) => Arc::new(tiles::PreferDouble),
                Name::BuiltIn(TileName::HighestTile) => Arc::new(tiles::HighestTile),
                Name::BuiltIn(TileName::Random) => Arc::new(tiles::Random),
                Name::BuiltIn(TileName::Optimal(aim)) => self.tile_solution(rules, *aim)?,
                Name::BuiltIn(TileName::Worst(aim)) => Arc::new(tiles::Worst::new(rules, *aim)),
                Name::File { source, .. } => tile_file(rules, source)?,
                Name::Own { strategy, .. } => strategy.clone(),
            };
            Ok((tiles::Policy::new(rules, &*strategy)?, strategy))
        })
    }

    /// Only `best-response` needs to know its `opponent`.
    pub fn jeopardy(
        &self,
        rules: &jeopardy::Rules,
        name: &Name<JeopardyName>,
        opponent: Option<&jeopardy::Policy>,
    ) -> Result<Loaded<JeopardyName>> {
        self.load(name, || {
            let strategy: Arc<dyn jeopardy::Strategy + Send> = match name {
                Name::BuiltIn(JeopardyName::Numbered(Dial::HoldAt, total)) => Arc::new(jeopardy::HoldAt(*total)),
                Name::BuiltIn(JeopardyName::Numbered(Dial::Roll, rolls)) => Arc::new(jeopardy::RollCount(*rolls)),
                Name::BuiltIn(JeopardyName::Random) => Arc::new(jeopardy::Random),
                Name::BuiltIn(JeopardyName::Optimal) => self.jeopardy_solution(rules)?,
                Name::BuiltIn(JeopardyName::BestResponse) => {
                    let opponent = opponent.ok_or_else(|| Error::Setting(NEEDS_AN_OPPONENT.into()))?;
                    Arc::new(jeopardy::Solution::best_response(opponent, self.watcher)?)
                }
                Name::File { source, .. } => jeopardy_file(rules, source)?,
                Name::Own { strategy, .. } => strategy.clone(),
            };
            Ok((jeopardy::Policy::new(rules, &*strategy)?, strategy))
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

    /// Tells the watcher of `build`, and blames any error on the file.
    fn load<B: BuiltIn>(
        &self,
        name: &Name<B>,
        build: impl FnOnce() -> Result<(B::Policy, Arc<B::Strategy>)>,
    ) -> Result<Loaded<B>> {
        if self.watcher.should_stop() {
            return Err(Error::Stopped);
        }
        let entry = name.entry();
        self.watcher.begin(Task::Preparing(&entry.label));
        let (policy, strategy) = build().map_err(|error| match name.path() {
            Some(path) => error.about(path.display()),
            None => error,
        })?;
        Ok(Loaded { entry, strategy, policy })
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

fn tile_file(rules: &tiles::Rules, source: &Source) -> Result<Arc<dyn tiles::Strategy + Send>> {
    match source.kind {
        #[cfg(feature = "script")]
        Kind::Script => Ok(Arc::new(tiles::Script::new(&source.bytes)?)),
        #[cfg(not(feature = "script"))]
        Kind::Script => Err(no_scripts()),
        Kind::Table => Ok(Arc::new(tiles::Table::read(rules, &source.bytes)?)),
    }
}

fn jeopardy_file(rules: &jeopardy::Rules, source: &Source) -> Result<Arc<dyn jeopardy::Strategy + Send>> {
    match source.kind {
        #[cfg(feature = "script")]
        Kind::Script => Ok(Arc::new(jeopardy::Script::new(rules, &source.bytes)?)),
        #[cfg(not(feature = "script"))]
        Kind::Script => Err(no_scripts()),
        Kind::Table => Ok(Arc::new(jeopardy::Table::read(rules, &source.bytes)?)),
    }
}

#[cfg(not(feature = "script"))]
fn no_scripts() -> Error {
    Error::Setting("a Rhai script needs this library's Cargo feature \"script\"".into())
}

//! When a game is too large to solve, and which variable is to blame.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::guest::rhai::compiled::{Listing, Machine};
use crate::scripted::Rules;
use crate::scripted::play::{Game, Next};
use crate::scripted::view::{Site, View};
use crate::{Dice, Error, Result, Watcher, try_map};

#[derive(Clone, Copy)]
pub struct Limits {
    positions: usize,
    bytes: usize,
    steps: u64,
}

impl Limits {
    /// A browser has less memory to give.
    pub const FULL: Self = if cfg!(target_family = "wasm") {
        Self { positions: 6_000_000, bytes: 900 << 20, steps: 4_000_000_000 }
    } else {
        Self { positions: 20_000_000, bytes: 2000 << 20, steps: 8_000_000_000 }
    };
    /// About a second's worth.
    pub const QUICK: Self = Self { positions: 2_500_000, bytes: 300 << 20, steps: 300_000_000 };

    /// The limit that is passed, in words.
    pub fn passed(self, positions: usize, bytes: usize, steps: u64) -> Option<String> {
        if positions > self.positions {
            Some(self.of_positions())
        } else if bytes > self.bytes {
            Some(format!("its positions take more than {} MB", self.bytes >> 20))
        } else {
            (steps > self.steps)
                .then(|| format!("finding its positions takes over {} billion steps", self.steps / 1_000_000_000))
        }
    }

    fn of_positions(self) -> String {
        format!("it has more than {} million positions", self.positions / 1_000_000)
    }
}

/// The line, the name and the value of each variable of a position.
pub type Values = Vec<(u32, String, String)>;

pub fn values(view: View) -> Values {
    view.site.live().map(|field| (field.line, field.name.clone(), view.heap.literal(view.value(field)))).collect()
}

/// The error for a game that has passed a `limit`, given some of its positions.
pub fn blame(limit: &str, sample: impl Iterator<Item = Values>) -> Error {
    let mut seen: BTreeMap<(u32, String), FxHashSet<String>> = BTreeMap::new();
    for (line, name, value) in sample.flatten() {
        // A variable is the same one where another hides it.
        let name = name.split('@').next().unwrap_or_default().to_owned();
        seen.entry((line, name)).or_default().insert(value);
    }
    let most = seen.iter().rev().max_by_key(|(_, values)| values.len());
    let culprit = most.map(|((line, name), _)| {
        format!(". `{name}`, on line {line}, takes the most values: if it has no bound, give it a ceiling")
    });
    Error::too_large(format!("the game is too large to solve, since {limit}{}", culprit.unwrap_or_default()))
}

/// Games whose lengths are measured, and the events after which one is left.
const PILOT_GAMES: u64 = 32;
const MOST_EVENTS: u32 = 2000;
const GAMES_AT_ONCE: u64 = 64;

/// Refuses a game that is plainly too large, far sooner than a search could.
///
/// Random games are stopped at their n-th question. If there are at most N positions, two of them are at the same one
/// with a chance of at least 1/N. So 12 N pairs with hardly any such meeting show that there are more.
pub fn check_by_sampling(rules: &Rules, listing: &Listing, limits: Limits, watcher: &dyn Watcher) -> Result<()> {
    let mut machine = Machine::new(rules.program());
    let mut lengths = Vec::new();
    for number in 0..PILOT_GAMES {
        lengths.push(play(rules, listing, &mut machine, number, u32::MAX)?.choices);
        if machine.steps > limits.steps / 1000 {
            return Ok(());
        }
    }
    lengths.sort_unstable();
    let question = lengths[lengths.len() / 3];
    let needed = (24 * limits.positions).isqrt();

    let (mut sample, mut meetings) = (FxHashSet::default(), 0);
    let mut batches = 0..1;
    while sample.len() < needed {
        if watcher.should_stop() {
            return Err(Error::Stopped);
        }
        let numbers: Vec<u64> = batches.clone().collect();
        for position in try_map(&numbers, |&batch| positions(rules, listing, batch, question))?.into_iter().flatten() {
            meetings += u32::from(!sample.insert(position));
        }
        if meetings > 1 || batches.end * GAMES_AT_ONCE > 8 * (sample.len() as u64 + 1) {
            return Ok(());
        }
        watcher.progress(sample.len() as u64, needed as u64);
        batches = batches.end..batches.end + batches.end.min(32);
    }
    Err(blame(&limits.of_positions(), sample.into_iter().map(|(_, values)| values)))
}

/// The options and the variables of those games of a batch that come to this question.
fn positions(rules: &Rules, listing: &Listing, batch: u64, question: u32) -> Result<Vec<(String, Values)>> {
    let mut machine = Machine::new(rules.program());
    let mut found = Vec::new();
    for number in batch * GAMES_AT_ONCE..(batch + 1) * GAMES_AT_ONCE {
        let game = play(rules, listing, &mut machine, number, question)?;
        let site = Site::of(listing, &game.cursor);
        let view = View::new(listing, &machine.heap, &game.cursor, &site);
        if let Some(asked) = view.question.filter(|_| game.choices + 1 == question) {
            found.push((machine.heap.literal(asked.options), values(view)));
        }
    }
    Ok(found)
}

/// Plays at random, up to the question with this number from 1.
fn play(rules: &Rules, listing: &Listing, machine: &mut Machine, number: u64, last: u32) -> Result<Game> {
    let mut game = Game::new(rules, Dice::new(0, number), MOST_EVENTS);
    while let Next::Question(question) = game.play_on(listing, machine, None, &())? {
        if game.choices + 1 == last {
            break;
        }
        game.answer_at_random(listing, machine, question);
    }
    Ok(game)
}

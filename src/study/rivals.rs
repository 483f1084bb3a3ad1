//! Playing to win, where each player has a game of their own.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;
use sim_engine::Payoff;

use crate::family::{BestPlay, Rules, Situation, Solo};
use crate::model::{Better, Position};
use crate::{Distribution, Error, Key, Result, Task, Watcher, typed};

/// Another player, who is taken to play for the best mean.
pub enum Rival {
    Finished(i64),
    Playing(Box<dyn Situation>),
}

impl Rival {
    /// Reads a final score, `new`, or a card's filled boxes.
    pub fn read(typed: &str, rules: &Rules, watcher: &dyn Watcher) -> Result<Self> {
        let position = match typed::count(typed).map(i64::try_from) {
            Some(Ok(score)) => return Ok(Self::Finished(score)),
            _ if typed.trim().eq_ignore_ascii_case("new") => Position::default(),
            _ if typed.contains('=') && rules.family.takes("filled") => Position::default().with("filled", typed),
            _ => {
                let card = if rules.family.takes("filled") { ", or a card as BOX=N,…" } else { "" };
                return Err(typed::refusal("rival", typed, format!("expected a final score, or `new`{card}")));
            }
        };
        let situation = rules.situation(&position, "", watcher);
        situation.map(Self::Playing).map_err(|error| Error::setting(error.root().message()).about(Key::Option("rival")))
    }

    fn solo(&self) -> Option<&dyn Solo> {
        if let Self::Playing(situation) = self { situation.solo() } else { None }
    }

    fn key(&self) -> String {
        match self {
            Self::Finished(score) => format!("finished on {score}"),
            Self::Playing(_) => self.solo().map(Solo::key).unwrap_or_default(),
        }
    }
}

/// One player's turn, and all the others.
pub struct Contest<'a> {
    pub own: &'a dyn Solo,
    pub rivals: &'a [Rival],
    pub better: Better,
}

impl Contest<'_> {
    /// The play for the greatest share of the win.
    pub fn solve(&self, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>> {
        let payoff = self.payoff(watcher)?;
        watcher.begin(Task::Solving);
        self.own.solve_for(payoff, watcher)
    }

    /// The same, if a count shows that to take no more than about so many nanoseconds.
    fn solve_within(&self, nanoseconds: u64, watcher: &dyn Watcher) -> Result<Option<Arc<dyn BestPlay>>> {
        let costs: FxHashMap<String, Option<u64>> = self
            .rivals
            .iter()
            .filter_map(Rival::solo)
            .map(|rival| (rival.key(), rival.cost_of_final_scores()))
            .collect();
        let Some(left) = costs.into_values().sum::<Option<u64>>().and_then(|cost| nanoseconds.checked_sub(cost)) else {
            return Ok(None);
        };
        let payoff = self.payoff(watcher)?;
        self.own.can_solve_within(&payoff, left).then(|| self.own.solve_for(payoff, watcher)).transpose()
    }

    fn payoff(&self, watcher: &dyn Watcher) -> Result<Payoff> {
        let mut all: Vec<Distribution<f64>> = Vec::new();
        for rival in self.rivals {
            let alike =
                self.rivals.iter().position(|other| other.key() == rival.key()).and_then(|place| all.get(place));
            all.push(match (alike, rival) {
                (Some(known), _) => known.clone(),
                (None, Rival::Finished(score)) => Distribution::certain(*score),
                (None, _) => {
                    watcher.begin(Task::Working("Working out a rival's scores"));
                    rival.solo().map_or(Ok(Distribution::default()), |rival| rival.final_scores(watcher))?
                }
            });
        }
        Ok(Payoff::against(&all, self.better))
    }
}

/// Solves the turns of a game at a table that are quick to solve, and remembers the last.
#[derive(Default)]
pub struct QuickContests(Mutex<Option<Solved>>);

struct Solved {
    keys: Vec<String>,
    best: Option<Arc<dyn BestPlay>>,
}

impl QuickContests {
    /// In nanoseconds.
    const QUICK: u64 = 1_000_000_000;

    pub fn solve(&self, contest: &Contest, watcher: &dyn Watcher) -> Result<Option<Arc<dyn BestPlay>>> {
        let keys: Vec<String> = contest.rivals.iter().map(Rival::key).chain([contest.own.key()]).collect();
        if let Some(last) = self.last().as_ref().filter(|last| last.keys == keys) {
            return Ok(last.best.clone());
        }
        let best = contest.solve_within(Self::QUICK, watcher)?;
        *self.last() = Some(Solved { keys, best: best.clone() });
        Ok(best)
    }

    fn last(&self) -> MutexGuard<'_, Option<Solved>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

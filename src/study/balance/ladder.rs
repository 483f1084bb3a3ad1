//! Strategies tried in one seat, while the player has all the others.

use sim_engine::{Quiet, try_map};

use super::balanced::Rung;
use crate::family::{AnyPolicy, BestPlay, OPTIMAL, Player, Rules, Seats};
use crate::load::Loader;
use crate::model::{Exact, Figure};
use crate::study::shortfall::if_possible;
use crate::study::trials::Schedule;
use crate::{Distribution, Figures, Measure, Result, Task};

/// In nanoseconds: what one exact result may take, and those of one step together.
const QUICK: u64 = 300_000_000;
const QUICK_STEP: u64 = 1_500_000_000;
/// Where a step is too large for that, its best is picked on this share of the games.
const HEAT: u64 = 10;
/// On one thread, for the games of a step that is slow to play.
const SECONDS: f64 = 3.0;

pub struct Ladder<'a> {
    pub rules: &'a Rules,
    pub player: &'a Player,
    pub best: Option<&'a dyn BestPlay>,
    pub schedule: Schedule,
    pub loader: &'a Loader<'a>,
}

/// What one strategy gets there.
#[derive(Clone)]
pub struct Seated {
    pub figures: Figures<Figure>,
    pub scores: Distribution<u64>,
    /// The exact ones, or else those that came up.
    pub likely_scores: Distribution<f64>,
}

impl Seated {
    pub fn exact(&self, measure: Measure) -> Option<f64> {
        self.figures.get(&measure)?.exact
    }
}

impl Ladder<'_> {
    pub fn measure(&self) -> Measure {
        self.rules.facts.measure
    }

    /// The best strategy of each step, with its result. A step that has none is left out. The player's `own` is known.
    pub fn rungs(&self, steps: &[Vec<String>], own: &Seated) -> Result<Vec<(Rung, Seated)>> {
        let rung = |names: &[String]| -> Result<_> {
            let strategy = self.best_of(names)?;
            let seated = if strategy.entry == self.player.entry { own.clone() } else { self.seat(&strategy)? };
            let result = seated.figures.get(&self.measure()).copied().unwrap_or_default();
            Ok((Rung { result, strategy: strategy.entry }, seated))
        };
        let rungs: Vec<Option<_>> = steps.iter().map(|names| if_possible(rung(names))).collect::<Result<_, _>>()?;
        Ok(rungs.into_iter().flatten().filter(|(rung, _)| rung.result.best().is_some()).collect())
    }

    pub fn seat(&self, strategy: &Player) -> Result<Seated> {
        let watcher = self.loader.watcher;
        let seats = self.seats(strategy);
        let is_solved = strategy.entry.is(OPTIMAL)
            && match self.rules.players() {
                1 => true,
                2 => self.player.entry.is(OPTIMAL),
                _ => false,
            };
        watcher.begin(Task::Solving);
        let is_quick = self.rules.evaluation_cost(seats).is_ok_and(|cost| cost <= QUICK);
        let exact = if is_quick { self.exactly(strategy)? } else { None };
        let mut figures = Figure::all_exact(match (&exact, self.best.filter(|_| is_solved)) {
            (Some(exact), _) => exact.figures[0].clone(),
            (None, Some(best)) if !is_quick => best.opening_figures()?,
            _ => Figures::new(),
        });
        let is_own = strategy.entry == self.player.entry;
        let schedule =
            if is_own { self.schedule } else { self.schedule.within(SECONDS, self.rules, &[seats], watcher)? };
        let played = self.rules.simulate(seats, &schedule.begin(1, watcher), None)?;
        Figure::add_estimates(&mut figures, played.figures);
        let likely_scores = exact.and_then(|exact| exact.scores.ok()).unwrap_or_else(|| played.scores.frequencies());
        Ok(Seated { figures, scores: played.scores, likely_scores })
    }

    fn seats<'a>(&'a self, strategy: &'a Player) -> Seats<'a> {
        [&strategy.policy, if self.rules.players() == 1 { &strategy.policy } else { &self.player.policy }]
    }

    fn exactly(&self, strategy: &Player) -> Result<Option<Exact>> {
        if_possible(self.rules.evaluate(self.seats(strategy), &Quiet(self.loader.watcher)))
    }

    /// The first of those that do best.
    fn best_of(&self, names: &[String]) -> Result<Player> {
        let mut all: Vec<Player> =
            names.iter().map(|name| self.loader.built_in(self.rules, name)).collect::<Result<_, _>>()?;
        if all.len() == 1 {
            return Ok(all.remove(0));
        }
        let measure = self.measure();
        let cost: Result<u64, _> = all.iter().map(|it| self.rules.evaluation_cost(self.seats(it))).sum();
        let results: Vec<Option<f64>> = if cost.is_ok_and(|cost| cost <= QUICK_STEP) {
            try_map(&all, |strategy| self.exactly(strategy).map(|exact| exact?.figures[0].get(&measure).copied()))?
        } else {
            let opponent = (self.rules.players() > 1).then(|| self.player.policy.clone());
            let policies: Vec<AnyPolicy> = all.iter().map(|it| it.policy.clone()).chain(opponent).collect();
            let heat = self.schedule.first(self.schedule.planned.games.div_ceil(HEAT));
            let played = self.rules.compare(
                &policies,
                all.len(),
                self.rules.facts.aim(),
                &heat.begin(all.len(), self.loader.watcher),
            )?;
            played.rows.iter().map(|(figures, _)| figures.get(&measure).map(|it| it.value)).collect()
        };
        let demerit =
            |place: usize| results[place].map_or(f64::MAX, |result| -result * self.rules.facts.direction(measure));
        let best = (0..all.len()).min_by(|&a, &b| demerit(a).total_cmp(&demerit(b))).unwrap_or(0);
        Ok(all.swap_remove(best))
    }
}

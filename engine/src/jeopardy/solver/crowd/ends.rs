//! A turn whose ends are each worth a known chance of winning.

use std::sync::Arc;

use crate::jeopardy::policy::Plan;
use crate::jeopardy::rules::{Limits, Rules, Spot};
use crate::jeopardy::solver::odds::noise;
use crate::jeopardy::solver::plans::Cover;
use crate::jeopardy::solver::turn_solver::{Stakes, TurnSolver};
use crate::jeopardy::solver::values::Values;
use crate::run::try_map;
use crate::simd::Floats;
use crate::{Error, Result, Watcher};

/// For each score from the goal up, the chance that it stands against all who are still to reply. Higher ones are sure to.
#[derive(Clone, Debug, Default)]
pub struct Standing(pub Arc<[f64]>);

impl Standing {
    pub fn at(&self, rules: &Rules, score: i32) -> f64 {
        self.0.get((score - rules.grid.span) as usize).copied().unwrap_or(1.0)
    }

    /// The least score from which no more than this chance is lost.
    fn safe_score(&self, rules: &Rules, risk: f64) -> i32 {
        rules.grid.span + self.0.iter().rposition(|stands| 1.0 - stands > risk).map_or(0, |last| last as i32 + 1)
    }
}

#[derive(Clone, Debug)]
pub struct Ends {
    pub spot: Spot,
    /// By each gain that is short of the goal. In a reply there are none, since they all lose.
    pub short: Vec<f64>,
    pub wipe: f64,
    pub standing: Standing,
}

impl Ends {
    pub fn of_reply(spot: Spot, standing: &Standing) -> Self {
        Self { spot, short: Vec::new(), wipe: 0.0, standing: standing.clone() }
    }

    pub fn after(&self, rules: &Rules, gain: u32) -> f64 {
        match gain < rules.grid.need(self.spot) {
            true => self.short.get(gain as usize).copied().unwrap_or(0.0),
            false => self.standing.at(rules, self.spot.mine + gain as i32),
        }
    }

    /// No throw is worth making once holding loses less often than the safest throw does at once.
    pub fn limits(&self, rules: &Rules) -> Limits {
        let [bust, wipe] = [self.after(rules, rules.grid.bust), self.wipe].map(|chance| 1.0 - chance);
        let risks = rules.stages().iter().map(|it| (it.bust * bust + it.wipe * wipe) / it.ways);
        let safe_score = self.standing.safe_score(rules, risks.fold(1.0, f64::min));
        let Limits { least, most } = rules.grid.limits(self.spot, false);
        Limits { least, most: most.max((safe_score - self.spot.mine) as u32) }
    }
}

/// Solves a turn in each lane, for totals up to `highest` at least.
pub fn solve<T>(values: &Values, turns: &[Ends], highest: u32, read: impl FnOnce(&mut TurnSolver) -> T) -> T {
    let rules = &values.rules;
    let stakes = |ends: &Ends| Stakes {
        limits: ends.limits(rules),
        bust: ends.after(rules, rules.grid.bust),
        wipe: ends.wipe,
        noise: noise(0.0),
    };
    values.with_solver(|solver| {
        solver.run(turns.iter().map(stakes).collect(), highest, &|lane, held| {
            held.iter_mut().zip(0..).for_each(|(held, gain)| held.0[lane] = turns[lane].after(rules, gain));
        });
        read(solver)
    })
}

/// The best plan for each turn.
pub fn plans(values: &Values, turns: &[Ends], watcher: &dyn Watcher) -> Result<Vec<Plan>> {
    let batches: Vec<&[Ends]> = turns.chunks(Floats::LANES).collect();
    let plans = try_map(&batches, |turns| match watcher.should_stop() {
        true => Err(Error::Stopped),
        false => Ok(solve(values, turns, 0, |solver| solver.plans(Cover::OwnPlay))),
    })?;
    Ok(plans.into_iter().flatten().collect())
}

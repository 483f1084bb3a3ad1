//! How long a turn can go on.
//!
//! Nothing bounds the total of a player who never holds, or who is forced to throw again and again.
//! The solvers cut such turns where the chance of getting that far is [`UNLIKELY`].

use super::stages::{Keep, Stage, Stages};
use crate::{Error, Result};

/// A thousand turns that each lose this chance still move no figure by 10⁻¹².
const UNLIKELY: f64 = 1e-15;

/// The most units that a turn is followed for.
const FURTHEST: usize = 20_000;

/// Throws of no points must break out of any circle of stages within this many rounds.
pub(crate) const MOST_CIRCLES: usize = 2000;

impl Stages {
    /// The units that no way of playing is likely to gain in one turn, or `None` if turns are too safe for that.
    pub fn longest_turn(&self) -> Option<u32> {
        *self.longest_turn.get_or_init(|| self.unlikely_gain(|_| true))
    }

    /// The greatest total that can be held in a turn, in units, or `u32::MAX` if there is no bound.
    pub fn greatest_hold(&self) -> u32 {
        let mut totals = vec![None; self.all.len()];
        totals[0] = Some(0_u32);
        let mut after = |rounds: usize| {
            for (place, stage) in (0..rounds).flat_map(|_| self.all.iter().enumerate()) {
                let Some(total) = totals[place] else { continue };
                stage
                    .options()
                    .for_each(|it| totals[it.next] = totals[it.next].max(Some(total.saturating_add(it.units))));
            }
            self.all.iter().zip(&totals).filter_map(|(stage, total)| total.filter(|_| !stage.must_throw)).max()
        };
        // A path that visits no stage twice is found in as many rounds as there are stages.
        let settled = after(self.all.len());
        if after(3 * self.all.len()) == settled { settled.unwrap_or(0) } else { u32::MAX }
    }

    /// Checks that every turn comes to an end, and returns how far a run of forced throws can go.
    pub(super) fn check_turns_end(&self) -> Result<u32> {
        let endless = |why| Error::of_rule(self.spec().scoring_key(), format!("a turn cannot end: {why}"));
        let mut circling = vec![1.0; self.all.len()];
        for (place, stage) in (0..MOST_CIRCLES).flat_map(|_| self.all.iter().enumerate()).filter(|_| self.circles) {
            circling[place] = self.best_chance(stage, |it| if it.units == 0 { circling[it.next] } else { 0.0 });
        }
        let circles = self.circles && circling.iter().any(|&chance| chance > UNLIKELY);
        if circles || self.all.iter().any(|stage| stage.idle == stage.ways) {
            return Err(endless("its throws can go on for ever, or nearly, and neither score nor bust"));
        }
        self.unlikely_gain(|stage| stage.must_throw)
            .ok_or_else(|| endless("its throws say \"again\" for ever, or nearly, and do not bust"))
    }

    /// The least gain that is unlikely from any stage, for a player who stops outside those that `go_on`.
    fn unlikely_gain(&self, go_on: impl Fn(&Stage) -> bool) -> Option<u32> {
        // By the units still to gain, from 1.
        let mut chances: Vec<Vec<f64>> = Vec::new();
        while chances.len() < FURTHEST {
            let (wanted, mut row) = (chances.len() + 1, vec![0.0; self.all.len()]);
            for _ in 0..if self.circles { MOST_CIRCLES } else { 1 } {
                let before = row.clone();
                for (place, stage) in self.all.iter().enumerate().rev().filter(|(_, stage)| go_on(stage)) {
                    row[place] = self.best_chance(stage, |option| match option.units as usize {
                        0 => row[option.next],
                        units if units >= wanted => 1.0,
                        units => chances[wanted - units - 1][option.next],
                    });
                }
                if row == before {
                    break;
                }
            }
            if row.iter().all(|&chance| chance < UNLIKELY) {
                return Some(chances.len() as u32);
            }
            chances.push(row);
        }
        None
    }

    /// The mean `chance` of the best option, over the throws that change something.
    fn best_chance(&self, stage: &Stage, chance: impl Fn(&Keep) -> f64) -> f64 {
        let is_idle = |options: &[Keep]| matches!(options, [only] if only.units == 0 && std::ptr::eq(&self.all[only.next], stage));
        let changing = stage.outcomes.iter().filter(|outcome| !is_idle(&outcome.options));
        let sum: f64 = changing.map(|it| it.weight * it.options.iter().map(&chance).fold(0.0, f64::max)).sum();
        sum / (stage.ways - stage.idle)
    }
}

//! From a way of playing one turn to the chance of each gain.
//!
//! A chance of 1 is put at total 0, and pushed on through the totals in rising order. At each, the
//! share that holds is a gain, and the rest is spread over what the next throw can bring. Holding at
//! 4 with a die whose 1 busts and whose 2 and 3 score: total 0 gives ⅓ each to a bust, to 2 and to 3.
//! Total 2 gives ⅑ each to a bust, 4 and 5, and total 3 to a bust, 5 and 6. So the gains 4, 5 and 6
//! have the chances ⅑, ²⁄₉ and ⅑, and a bust ⁵⁄₉.

use std::sync::Arc;

use smallvec::SmallVec;

use super::picks::{Picking, Picks};
use super::plan::{Ascent, Chart, Plan, Steps, TurnState};
use crate::jeopardy::play::Choice;
use crate::jeopardy::rules::{HIGHEST_TOTAL, Limits, MOST_CIRCLES, Rules, Stages};

/// Chances below this are dropped, well before floating point starts to lose their digits.
pub(crate) const NEGLIGIBLE: f64 = 1e-280;

/// Nothing bounds a total past the goal, or the throws that score nothing. They are followed until
/// this share of the chance of getting there is left. What then throws on counts as a bust, and is
/// [`Gains::unfollowed`].
const TAIL: f64 = 1e-18;

/// The chance of each gain from a turn, in units.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gains {
    /// The holds by rising total, and then the bust, which may gain the same as one of them.
    pub chances: Vec<(u32, f64)>,
    pub wipe: f64,
    /// The highest total that the turn can come to, held or not.
    pub highest: u32,
    /// The chance that the turn goes further than it is followed, so that its end is only supposed.
    pub unfollowed: f64,
    /// Whether a [`NEGLIGIBLE`] chance was dropped.
    pub lossy: bool,
}

impl Gains {
    pub fn bust(&self) -> f64 {
        self.chances.last().map_or(0.0, |&(_, bust)| bust)
    }
}

/// The choices of one turn.
pub(crate) trait Tactics {
    /// It is asked only at stages that allow holding.
    fn hold_chance(&mut self, at: TurnState) -> f64;

    /// See [`Plan::picks`].
    fn picks(&mut self, at: TurnState) -> Option<&Picking>;

    /// Hears the mean number of times that the turn is at a state, and the share of them that hold.
    fn visit(&mut self, _at: TurnState, _visits: f64, _hold: f64) {}
}

impl Tactics for (&Plan, Limits) {
    #[inline]
    fn hold_chance(&mut self, at: TurnState) -> f64 {
        self.0.choice(at, self.1).hold_chance()
    }

    #[inline]
    fn picks(&mut self, at: TurnState) -> Option<&Picking> {
        self.0.picks(at)
    }
}

/// A plan that does not count rolls, for a walk that meets the totals of each stage in rising order.
struct Rising<'a> {
    limits: Limits,
    /// By stage.
    holds: SmallVec<[Ascent<'a, Choice>; 8]>,
    keeps: SmallVec<[Ascent<'a, Picks>; 8]>,
}

impl Tactics for Rising<'_> {
    #[inline]
    fn hold_chance(&mut self, at: TurnState) -> f64 {
        self.limits.force(at.total).unwrap_or_else(|| *self.holds[at.stage].at(at.total)).hold_chance()
    }

    #[inline]
    fn picks(&mut self, at: TurnState) -> Option<&Picking> {
        self.keeps.get_mut(at.stage)?.at(at.total).as_deref()
    }
}

/// Follows turns. It keeps its memory from one to the next.
pub(crate) struct Walker {
    stages: Arc<Stages>,
    bust_gain: u32,
    /// By total, and then by stage.
    reach: Vec<f64>,
    need: u32,
    /// The greatest chance so far of a state that has reached the goal.
    peak: f64,
    bust: f64,
    gains: Gains,
    /// By stage, in a game with forks.
    first_options: Vec<Picking>,
}

impl Walker {
    pub fn new(rules: &Rules) -> Self {
        let stages = rules.compiled();
        let forking = 0..if stages.has_forks() { stages.all.len() } else { 0 };
        Self {
            stages: stages.clone(),
            bust_gain: rules.grid.bust,
            reach: Vec::new(),
            need: 0,
            peak: 0.0,
            bust: 0.0,
            gains: Gains::default(),
            first_options: forking.map(|stage| Picking::first_options(stages, stage)).collect(),
        }
    }

    /// The gains of a plan, in a turn that is `need` short of the goal.
    pub fn follow(&mut self, plan: &Plan, limits: Limits, need: u32) -> &Gains {
        if plan.counts_rolls() {
            return self.walk(&mut (plan, limits), need, true);
        }
        let holds = plan.holds.iter().filter_map(Chart::totals).map(Steps::ascent).collect();
        let keeps = plan.keeps.iter().filter_map(Chart::totals).map(Steps::ascent).collect();
        self.walk(&mut Rising { limits, holds, keeps }, need, false)
    }

    /// Unless it `counts_rolls`, the states that `tactics` hears of all have 0 throws.
    pub fn walk(&mut self, tactics: &mut impl Tactics, need: u32, counts_rolls: bool) -> &Gains {
        self.gains.chances.clear();
        self.gains.highest = 0;
        self.gains.wipe = 0.0;
        self.gains.unfollowed = 0.0;
        self.gains.lossy = false;
        self.need = need;
        self.peak = 0.0;
        self.bust = 0.0;
        self.reach.clear();
        self.reach.resize(self.stages.all.len(), 0.0);
        self.reach[0] = 1.0;
        if counts_rolls {
            self.by_rolls(tactics)
        } else {
            self.by_total(tactics)
        }
        self.gains.chances.push((self.bust_gain, self.bust));
        &self.gains
    }

    fn by_total(&mut self, tactics: &mut impl Tactics) {
        let (count, mut total) = (self.stages.all.len(), 0);
        while total * count < self.reach.len() {
            let left = |walker: &Self| walker.reach[total * count..][..count].iter().sum::<f64>();
            let (mut held, arrived) = (0.0, if self.stages.circles { left(self) } else { 0.0 });
            for _ in 0..MOST_CIRCLES {
                for stage in 0..count {
                    let chance = std::mem::take(&mut self.reach[total * count + stage]);
                    if chance > 0.0 {
                        held += self.step(tactics, TurnState { stage, total: total as u32, rolls: 0 }, chance, true);
                    }
                }
                if !self.stages.circles || left(self) <= TAIL * arrived {
                    break;
                }
            }
            if held > 0.0 {
                self.gains.chances.push((total as u32, held));
            }
            total += 1;
        }
    }

    fn by_rolls(&mut self, tactics: &mut impl Tactics) {
        let (count, mut ends, mut rolls) = (self.stages.all.len(), Vec::new(), 0);
        let can_idle = self.stages.circles || self.stages.all.iter().any(|stage| stage.idle > 0.0);
        let floor = if can_idle { TAIL * TAIL } else { 0.0 };
        while !self.reach.is_empty() {
            ends.resize(ends.len().max(self.reach.len() / count), 0.0);
            for (cell, chance) in std::mem::take(&mut self.reach).into_iter().enumerate() {
                if chance <= floor {
                    self.gains.unfollowed += chance;
                    self.gains.lossy |= chance > 0.0;
                    continue;
                }
                let at = TurnState { stage: cell % count, total: (cell / count) as u32, rolls };
                ends[cell / count] += self.step(tactics, at, chance, false);
            }
            rolls += 1;
        }
        self.gains.chances.extend((0..).zip(ends).filter(|&(_, held)| held > 0.0));
    }

    /// Returns the chance of holding at a state, and spreads the rest over those that follow.
    #[inline(always)]
    fn step(&mut self, tactics: &mut impl Tactics, at: TurnState, mut chance: f64, sums_idle: bool) -> f64 {
        let (stages, stage) = (&*self.stages, &self.stages.all[at.stage]);
        self.gains.highest = self.gains.highest.max(at.total);
        let hold = if stage.must_throw { 0.0 } else { tactics.hold_chance(at) };
        if at.total >= self.need {
            self.peak = self.peak.max(chance);
            if at.total >= HIGHEST_TOTAL {
                self.gains.unfollowed += chance;
            }
            if chance < TAIL * self.peak {
                self.gains.unfollowed += chance * (1.0 - hold);
                self.bust += chance * (1.0 - hold);
                return chance * hold;
            }
        }
        if sums_idle && stage.idle > 0.0 {
            // Each visit leads to another with the same chance, so they add up as a geometric series.
            chance *= stage.ways / (stage.ways - (1.0 - hold) * stage.idle);
        }
        tactics.visit(at, chance, hold);
        if hold == 1.0 {
            return chance;
        }
        let each_way = chance * (1.0 - hold) / stage.ways;
        if each_way < NEGLIGIBLE {
            self.gains.lossy |= each_way > 0.0;
            return chance * hold;
        }

        self.bust += each_way * stage.bust;
        self.gains.wipe += each_way * stage.wipe;
        let row = at.total as usize * stages.all.len();
        let end = row + (stages.widest as usize + 1) * stages.all.len();
        if self.reach.len() < end {
            self.reach.resize(end, 0.0);
        }
        let onward = &mut self.reach[row..];
        if !sums_idle {
            onward[at.stage] += each_way * stage.idle;
        }
        let spread = match stage.forks {
            0 => &stage.sure[..],
            _ => &tactics.picks(at).unwrap_or(&self.first_options[at.stage]).spread,
        };
        spread.iter().for_each(|&(weight, step)| onward[step] += each_way * weight);
        chance * hold
    }
}

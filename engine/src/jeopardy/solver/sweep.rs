//! The best play in one turn, given what each of its ends is worth.
//!
//! It goes from the highest total down. Throwing is worth the mean over the outcomes of each one's
//! best option, all of which lead to totals that are already done, and a state is worth the better of
//! that and holding.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::chain::{Pair, add_scaled};
use super::option_tree::OptionTree;
use crate::jeopardy::play::Choice;
use crate::jeopardy::policy::{Chart, NEGLIGIBLE, Picks, Plan, Steps, Tactics, TurnState, Walker};
use crate::jeopardy::rules::{Keep, Limits, MOST_CIRCLES, Rules, Stages};

/// The mover's chance to win, and to lose. Both are kept, since the smaller has the digits.
///
/// Only their ratio is compared, so `[1, turns]` serves a player who wants few turns, and
/// `[points, 1]` one who wants many points.
pub(super) type Odds = Pair;

pub(super) const WON: Odds = [1.0, 0.0];
pub(super) const LOST: Odds = [0.0, 1.0];

/// Odds closer than this, relatively, differ by rounding alone.
const TIE: f64 = 1e-13;

#[inline]
pub(super) fn beats([wins, losses]: Odds, [other_wins, other_losses]: Odds) -> bool {
    wins * other_losses > other_wins * losses * (1.0 + TIE) + NEGLIGIBLE
}

/// What a turn is played for, apart from the worth of holding.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stakes {
    pub limits: Limits,
    pub bust: Odds,
    pub wipe: Odds,
    /// Below this total it throws on where the result is certain either way.
    pub patient_below: u32,
}

impl Stakes {
    /// The odds of a state that allows holding, and whether it holds.
    #[inline]
    fn decide(&self, total: u32, roll: Odds, hold: Odds) -> (Odds, bool) {
        let dawdles = || total < self.patient_below && roll[0] * hold[1] <= 2.0 * NEGLIGIBLE && !beats(hold, roll);
        let holds = self.limits.force(total).map_or_else(|| !beats(roll, hold) && !dawdles(), |it| it == Choice::Hold);
        (if holds { hold } else { roll }, holds)
    }
}

/// Adds the odds after each outcome that offers no choice. They go falling, so that the total found last is added last.
#[inline]
fn add_sure(mut sum: Odds, sure: &[(f64, usize)], onward: &[Odds]) -> Odds {
    for &(weight, step) in sure.iter().rev() {
        add_scaled(&mut sum, weight, onward[step]);
    }
    sum
}

pub(super) struct Sweep {
    stages: &'static Stages,
    /// By stage: with every option, and with those that can be best if more points never hurt.
    trees: [Vec<OptionTree>; 2],
    more_is_better: bool,
    /// By total.
    held: Vec<Odds>,
    /// By stage: the weighted odds of its busts and wipes, and 1 over the weight of the throws that change something.
    risks: Vec<(Odds, f64)>,
    stakes: Stakes,
    /// By total and then by stage, with the best play from there.
    odds: Vec<Odds>,
    holds: Vec<bool>,
    /// In a game with forks, each of `odds` as its ratio, and as a [worth](OptionTree::weigh).
    merits: Vec<f64>,
    worths: Vec<Pair>,
    /// Equal picks share their memory.
    known_picks: FxHashSet<Arc<[u8]>>,
}

impl Sweep {
    pub fn new(rules: &Rules) -> Self {
        let stages = rules.compiled();
        Self {
            stages,
            trees: [false, true].map(|more_is_better| {
                stages.all.iter().map(|it| OptionTree::new(stages, it, more_is_better)).collect()
            }),
            more_is_better: false,
            held: Vec::new(),
            risks: Vec::new(),
            stakes: Stakes { limits: Limits { least: 1, most: 1 }, bust: LOST, wipe: LOST, patient_below: 0 },
            odds: Vec::new(),
            holds: Vec::new(),
            merits: Vec::new(),
            worths: Vec::new(),
            known_picks: FxHashSet::default(),
        }
    }

    /// Finds the best play at every total up to where holding is forced, and at least up to `highest`.
    /// `fill` gives the odds of holding each total.
    pub fn run(&mut self, stakes: Stakes, highest: u32, fill: impl FnOnce(&mut [Odds])) {
        let (stages, count) = (self.stages, self.stages.all.len());
        let top = stakes.limits.most.max(highest + 1) + stages.forced_run;
        let cells = (top + stages.widest + 1) as usize * count;
        self.stakes = stakes;
        self.odds.resize(cells, WON);
        self.holds.resize(cells, false);
        self.merits.resize(if stages.has_forks() { cells } else { 0 }, 0.0);
        self.worths.resize(self.merits.len(), WON);
        self.held.resize(cells / count, WON);
        fill(&mut self.held);
        self.risks.clear();
        self.risks.extend(stages.all.iter().map(|stage| {
            let mut ended = [0.0; 2];
            add_scaled(&mut ended, stage.bust, stakes.bust);
            add_scaled(&mut ended, stage.wipe, stakes.wipe);
            // A throw that changes nothing is followed by the same choice, and so is left out.
            (ended, 1.0 / (stage.ways - stage.idle))
        }));
        let allowed = &self.held[stakes.limits.least as usize..];
        self.more_is_better = stages.has_forks() && allowed.windows(2).all(|pair| !beats(pair[0], pair[1]));

        for total in top as usize..self.held.len() {
            (0..count).for_each(|stage| self.settle(total * count + stage, self.held[total], true));
        }
        match &stages.all[..] {
            _ if stages.circles => (0..top).rev().for_each(|total| self.run_circles(total)),
            [only] if only.forks == 0 => self.run_one_stage(top),
            _ => (0..top).rev().for_each(|total| self.run_total(total)),
        }
    }

    /// [`Sweep::run_total`] for the games most played, in a loop that keeps all it needs in registers.
    fn run_one_stage(&mut self, top: u32) {
        let (sure, (ended, each_way), stakes) = (&self.stages.all[0].sure[..], self.risks[0], self.stakes);
        let (odds, holds, held) = (&mut self.odds[..], &mut self.holds[..], &self.held[..]);
        for total in (0..top as usize).rev() {
            let sum = add_sure(ended, sure, &odds[total..]);
            (odds[total], holds[total]) =
                stakes.decide(total as u32, [sum[0] * each_way, sum[1] * each_way], held[total]);
        }
    }

    fn run_circles(&mut self, total: u32) {
        let cells = total as usize * self.stages.all.len()..(total as usize + 1) * self.stages.all.len();
        cells.clone().for_each(|cell| self.settle(cell, self.stakes.bust, false));
        for _ in 0..MOST_CIRCLES {
            let before = self.odds[cells.clone()].to_vec();
            self.run_total(total);
            if self.odds[cells.clone()] == before {
                break;
            }
        }
    }

    fn run_total(&mut self, total: u32) {
        let stages = &self.stages.all;
        for (place, stage) in stages.iter().enumerate().rev() {
            let (sum, each_way) = (self.weigh(total, place), self.risks[place].1);
            let roll = [sum[0] * each_way, sum[1] * each_way];
            let (odds, holds) = if stage.must_throw {
                (roll, false)
            } else {
                self.stakes.decide(total, roll, self.held[total as usize])
            };
            self.settle(total as usize * stages.len() + place, odds, holds);
        }
    }

    #[inline]
    fn settle(&mut self, cell: usize, odds: Odds, holds: bool) {
        (self.odds[cell], self.holds[cell]) = (odds, holds);
        if let Some(merit) = self.merits.get_mut(cell) {
            *merit = if odds[0] > 0.0 { odds[0] / odds[1] } else { 0.0 };
            self.worths[cell] = [odds[0], -odds[1]];
        }
    }

    /// The weighted sum of the odds after each throw that changes something.
    #[inline]
    fn weigh(&mut self, total: u32, place: usize) -> Odds {
        let (first, [wins, losses]) = (total as usize * self.stages.all.len(), self.risks[place].0);
        let forks =
            self.trees[usize::from(self.more_is_better)][place].weigh(self.worths.get(first..).unwrap_or_default());
        add_sure([wins + forks[0], losses - forks[1]], &self.stages.all[place].sure, &self.odds[first..])
    }

    /// The odds at the start of the turn.
    pub fn start(&self) -> Odds {
        self.odds[0]
    }

    /// Whether the best play holds.
    #[inline]
    pub fn holds(&self, at: TurnState) -> bool {
        self.holds.get(self.cell(at)).is_none_or(|&holds| holds)
    }

    /// The odds of throwing.
    pub fn roll(&mut self, at: TurnState) -> Odds {
        let (stage, mut sum) = (&self.stages.all[at.stage], self.weigh(at.total, at.stage));
        add_scaled(&mut sum, stage.idle, self.odds[self.cell(at)]);
        sum.map(|sum| sum * (1.0 / stage.ways))
    }

    /// The odds of taking an option of the throw that follows `at`.
    pub fn take(&self, at: TurnState, option: &Keep) -> Odds {
        self.odds[self.cell(at) - at.stage + self.stages.step(option)]
    }

    /// The best option of each fork of the throw that follows `at`.
    pub fn best_picks(&mut self, at: TurnState, picks: &mut Vec<u8>) {
        picks.clear();
        let merits = self.merits.get(at.total as usize * self.stages.all.len()..).unwrap_or_default();
        picks.extend(self.trees[usize::from(self.more_is_better)][at.stage].best_picks(merits));
    }

    /// The best play as a plan. It has the picks for the states that it reaches, or with no `walker` for all.
    pub fn plan(&mut self, walker: Option<&mut Walker>) -> Plan {
        let (stages, Limits { least, most }) = (&self.stages.all, self.stakes.limits);
        let holds = (0..stages.len()).map(|stage| {
            let mut choices = Steps::new(Choice::Roll);
            let totals = least..if stages[stage].must_throw { 0 } else { most + 1 };
            let mut holding = false;
            for (total, cells) in totals.zip(self.holds[least as usize * stages.len()..].chunks(stages.len())) {
                if cells[stage] != holding {
                    holding = !holding;
                    choices.set(total, Choice::hold_if(holding));
                }
            }
            Chart::by_total(choices)
        });
        let holds = holds.collect();
        if !self.stages.has_forks() {
            return Plan::new(holds, Vec::new());
        }
        let mut recorder = Recorder { sweep: self, keeps: vec![Steps::new(None); stages.len()], picks: Vec::new() };
        match walker {
            Some(walker) => _ = walker.walk(&mut recorder, most, false),
            None => (0..most).for_each(|total| {
                (0..stages.len()).for_each(|stage| _ = recorder.picks(TurnState { stage, total, rolls: 0 }))
            }),
        }
        Plan::new(holds, recorder.keeps.into_iter().map(Chart::by_total).collect())
    }

    #[inline]
    fn cell(&self, at: TurnState) -> usize {
        at.total as usize * self.stages.all.len() + at.stage
    }
}

/// Plays as a sweep says, and notes its picks by stage.
struct Recorder<'a> {
    sweep: &'a mut Sweep,
    keeps: Vec<Steps<Picks>>,
    picks: Vec<u8>,
}

impl Tactics for Recorder<'_> {
    #[inline]
    fn hold_chance(&mut self, at: TurnState) -> f64 {
        Choice::hold_if(self.sweep.holds(at)).hold_chance()
    }

    fn picks(&mut self, at: TurnState) -> &[u8] {
        self.sweep.best_picks(at, &mut self.picks);
        let picks = Some(&self.picks[..]).filter(|picks| picks.iter().any(|&pick| pick > 0));
        if self.keeps[at.stage].last().as_deref() != picks {
            let known = &mut self.sweep.known_picks;
            let share = |picks: &[u8]| {
                known.get(picks).cloned().unwrap_or_else(|| {
                    let shared: Arc<[u8]> = picks.into();
                    known.insert(Arc::clone(&shared));
                    shared
                })
            };
            self.keeps[at.stage].set(at.total, picks.map(share));
        }
        &self.picks
    }
}

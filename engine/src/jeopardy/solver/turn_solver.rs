//! The best play in sixteen turns at once, given what each of their ends is worth.
//!
//! It goes from the highest total down, with a turn in each lane. Throwing is worth the mean over the outcomes of
//! each one's best option, all of which lead to totals that are already done, and a state is worth the better of
//! that and holding. A *cell* is a state's place in a table by total and then by stage.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::odds::{bar, bars};
use super::option_tree::{Bests, OptionTree};
use crate::Backend;
use crate::jeopardy::policy::{PickStore, Picks, TurnState};
use crate::jeopardy::rules::{Keep, Limits, MOST_CIRCLES, Rules, Stages};
use crate::simd::{Floats, Job, LaneSet, Register, lanes_of};

/// What a turn is played for, apart from the worth of holding.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stakes {
    pub limits: Limits,
    pub bust: f64,
    pub wipe: f64,
    /// See [`noise`](super::odds::noise).
    pub noise: f64,
}

pub(super) struct TurnSolver {
    pub stages: Arc<Stages>,
    /// By stage: with every option, and with those that can be best if more points never hurt.
    trees: [Vec<OptionTree>; 2],
    more_is_better: bool,
    /// By lane.
    pub stakes: Vec<Stakes>,
    /// The total from which even a forced throw is taken as held.
    pub top: u32,
    /// By total.
    held: Vec<Floats>,
    /// By cell: the worth of a throw that changes something, that of the best play, and the lanes in which that throws.
    rolls: Vec<Floats>,
    worths: Vec<Floats>,
    pub throwing: Vec<LaneSet>,
    bests: Box<Bests>,
    /// For each of `trees`, by fingerprint.
    known_picks: [Vec<FxHashMap<u64, Picks>>; 2],
    store: Arc<PickStore>,
}

impl TurnSolver {
    pub fn new(rules: &Rules, store: Arc<PickStore>) -> Self {
        let stages = rules.compiled();
        let trees = |more_is_better| stages.all.iter().map(|it| OptionTree::new(stages, it, more_is_better)).collect();
        let trees: [Vec<OptionTree>; 2] = [false, true].map(trees);
        let largest = trees.iter().flatten().map(OptionTree::size).max().unwrap_or(1);
        Self {
            stages: stages.clone(),
            trees,
            more_is_better: false,
            stakes: Vec::new(),
            top: 0,
            held: Vec::new(),
            rolls: Vec::new(),
            worths: Vec::new(),
            throwing: Vec::new(),
            bests: vec![Floats::splat(f64::MIN); largest].into(),
            known_picks: [(); 2].map(|()| vec![FxHashMap::default(); stages.all.len()]),
            store,
        }
    }

    /// Finds the best play of each of the `turns` at every total up to where holding is forced, and at least up to
    /// `highest`. `fill` gives one lane of a table by total the worth of holding.
    pub fn run(&mut self, turns: Vec<Stakes>, highest: u32, fill: &dyn Fn(usize, &mut [Floats])) {
        let most = turns.iter().map(|stakes| stakes.limits.most).fold(highest + 1, u32::max);
        self.top = most + self.stages.forced_run;
        self.held.resize((self.top + self.stages.widest + 1) as usize, Floats::default());
        for (lane, stakes) in turns.iter().enumerate() {
            fill(lane, &mut self.held);
            self.held[..stakes.limits.least as usize].iter_mut().for_each(|held| held.0[lane] = f64::MIN);
        }
        self.stakes = turns;

        let cells = self.held.len() * self.stages.all.len();
        self.rolls.resize(cells.max(self.rolls.len()), Floats::default());
        self.worths.resize(self.rolls.len(), Floats::default());
        self.throwing.clear();
        self.throwing.resize(cells, 0);
        Backend::fastest().run(Descent(self));
    }

    /// The turn in one lane.
    pub fn turn(&self, lane: usize) -> SolvedTurn<'_> {
        SolvedTurn { solver: self, lane }
    }

    /// The lanes that have a turn.
    pub fn lanes(&self) -> LaneSet {
        LaneSet::MAX >> (Floats::LANES - self.stakes.len())
    }

    /// Gives `each` of the `lanes` its best picks for the throw that follows `at`, unless they have its `last` fingerprint.
    #[inline]
    pub fn best_picks(
        &mut self,
        at: TurnState,
        lanes: LaneSet,
        last: &mut [Option<u64>; Floats::LANES],
        mut each: impl FnMut(usize, &Picks),
    ) {
        let prints = Backend::fastest().run(Fingerprints(self, at));
        let tree = &self.trees[usize::from(self.more_is_better)][at.stage];
        let known = &mut self.known_picks[usize::from(self.more_is_better)][at.stage];
        let worths = &self.worths[at.total as usize * self.stages.all.len()..];
        for lane in lanes_of(lanes).filter(|&lane| last[lane].replace(prints[lane]) != Some(prints[lane])) {
            let work_out = || {
                let options = tree.best_picks(worths, lane, self.stakes[lane].noise);
                self.store.share(&self.stages, at.stage, options)
            };
            each(lane, known.entry(prints[lane]).or_insert_with(work_out));
        }
    }

    #[inline(always)]
    fn by_lane(&self, part: impl Fn(&Stakes) -> f64) -> Floats {
        let mut lanes = Floats::default();
        lanes.0.iter_mut().zip(&self.stakes).for_each(|(lane, stakes)| *lane = part(stakes));
        lanes
    }
}

/// The pass down the totals.
struct Descent<'a>(&'a mut TurnSolver);

impl Job for Descent<'_> {
    type Output = ();

    #[inline(always)]
    fn run<R: Register>(self) {
        let solver = self.0;
        let (stages, count) = (&*solver.stages, solver.stages.all.len());
        let bust = solver.by_lane(|stakes| stakes.bust);
        let wipe = solver.by_lane(|stakes| stakes.wipe);
        let noise = solver.by_lane(|stakes| stakes.noise);
        let most = solver.by_lane(|stakes| stakes.limits.most.into());

        let mut falling = 0;
        for total in 1..if stages.has_forks() { solver.held.len() } else { 0 } {
            falling |= solver.held[total - 1].above(bars(solver.held[total], noise));
        }
        solver.more_is_better = falling & solver.lanes() == 0;
        let trees = &solver.trees[usize::from(solver.more_is_better)];

        for total in (0..solver.held.len()).rev() {
            let (held, row) = (solver.held[total], total * count);
            if total >= solver.top as usize {
                solver.worths[row..row + count].fill(held);
                continue;
            }
            // Where holding is forced, this ceiling keeps a throw from being worth more.
            let ceiling = (most - Floats::splat(total as f64 + 0.5)) * 1e300;
            let bars = bars(held, noise);
            if stages.circles {
                solver.worths[row..row + count].fill(bust);
            }
            for _ in 0..MOST_CIRCLES {
                let mut has_moved = false;
                for (place, stage) in stages.all.iter().enumerate().rev() {
                    let onward = &solver.worths[row..];
                    let mut sum = trees[place].weigh(bust * stage.bust + wipe * stage.wipe, onward, &mut solver.bests);
                    // They go falling, so that the total found last is added last.
                    for &(weight, step) in stage.sure.iter().rev() {
                        sum = sum + onward[step] * weight;
                    }
                    // A throw that changes nothing is followed by the same choice, and so is left out.
                    let roll = sum * (1.0 / (stage.ways - stage.idle));
                    let (worth, throwing) = match stage.must_throw {
                        true => (roll, LaneSet::MAX),
                        false => (roll.min(ceiling).max(held), roll.min(ceiling).above(bars)),
                    };
                    has_moved |= stages.circles && worth != onward[place];
                    solver.rolls[row + place] = roll;
                    solver.worths[row + place] = worth;
                    solver.throwing[row + place] = throwing;
                }
                if !has_moved {
                    break;
                }
            }
        }
    }
}

/// [`OptionTree::fingerprints`] for the throw that follows a state.
struct Fingerprints<'a>(&'a mut TurnSolver, TurnState);

impl Job for Fingerprints<'_> {
    type Output = [u64; Floats::LANES];

    #[inline(always)]
    fn run<R: Register>(self) -> Self::Output {
        let Self(solver, at) = self;
        let noise = solver.by_lane(|stakes| stakes.noise);
        let worths = &solver.worths[at.total as usize * solver.stages.all.len()..];
        solver.trees[usize::from(solver.more_is_better)][at.stage].fingerprints(worths, noise, &mut solver.bests)
    }
}

/// What the turn solver has found for one turn.
#[derive(Clone, Copy)]
pub(super) struct SolvedTurn<'a> {
    solver: &'a TurnSolver,
    lane: usize,
}

impl SolvedTurn<'_> {
    pub fn stakes(self) -> Stakes {
        self.solver.stakes[self.lane]
    }

    /// The worth at the start of the turn.
    pub fn start(self) -> f64 {
        self.solver.worths[0].0[self.lane]
    }

    /// Whether the best play holds.
    #[inline]
    pub fn holds(self, at: TurnState) -> bool {
        self.solver.throwing.get(self.cell(at)).is_none_or(|lanes| lanes >> self.lane & 1 == 0)
    }

    /// The worth of throwing.
    pub fn roll(self, at: TurnState) -> f64 {
        let stage = &self.solver.stages.all[at.stage];
        let changing = self.solver.rolls[self.cell(at)].0[self.lane];
        let unchanged = self.solver.worths[self.cell(at)].0[self.lane];
        changing + (unchanged - changing) * (stage.idle / stage.ways)
    }

    /// The worth of taking an option of the throw that follows `at`.
    #[inline]
    pub fn take(self, at: TurnState, option: &Keep) -> f64 {
        self.solver.worths[self.cell(at) - at.stage + self.solver.stages.step(option)].0[self.lane]
    }

    /// The place of each fork's best option, in the throw that follows `at`.
    pub fn best_picks(self, at: TurnState) -> Vec<u8> {
        let Self { solver, lane } = self;
        let worths = &solver.worths[self.cell(at) - at.stage..];
        solver.trees[usize::from(solver.more_is_better)][at.stage].best_picks(worths, lane, solver.stakes[lane].noise)
    }

    /// How much less `worth` is than the `best`, which is 0 in a tie.
    #[inline]
    pub fn shortfall(self, best: f64, worth: f64) -> f64 {
        if best > bar(worth, self.solver.stakes[self.lane].noise) { best - worth } else { 0.0 }
    }

    #[inline]
    fn cell(self, at: TurnState) -> usize {
        at.total as usize * self.solver.stages.all.len() + at.stage
    }
}

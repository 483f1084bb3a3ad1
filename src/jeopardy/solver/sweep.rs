//! The best play in one turn, given what each of its ends is worth.
//!
//! It goes from the highest total down. Throwing is worth the mean over the outcomes of each one's
//! best option, all of which lead to totals that are already done, and a state is worth the better of
//! that and holding.

use std::hint::select_unpredictable;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::chain::{Pair, add_scaled};
use crate::jeopardy::choice::Choice;
use crate::jeopardy::gains::{NEGLIGIBLE, Tactics, Walker};
use crate::jeopardy::grid::Limits;
use crate::jeopardy::plan::{Chart, Picks, Plan, State, Steps};
use crate::jeopardy::rules::Rules;
use crate::jeopardy::throws::{Keep, MOST_CIRCLES, Stage, Stages};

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

/// The forks of a stage, as a tree of the options that they end in.
///
/// Keeping from 1 1 5 offers all that keeping from 1 5 does, and two options before those. So the best
/// of a list is found by one comparison with the best of its tail, which many lists share.
struct Menu {
    /// Each list as its tail's place and its first option's step. The empty list comes before them.
    lists: Vec<(u32, u32)>,
    /// Each fork's weight and list.
    forks: Vec<(f64, u32)>,
}

impl Menu {
    fn new(stages: &Stages, stage: &Stage) -> Self {
        let (mut lists, mut places) = (Vec::new(), FxHashMap::default());
        let mut prepend = |tail: u32, option: &Keep| {
            *places.entry((tail, stages.step(option) as u32)).or_insert_with_key(|&list| {
                lists.push(list);
                lists.len() as u32
            })
        };
        let forks =
            stage.forks().iter().map(|fork| (fork.weight, fork.options.iter().rfold(0, &mut prepend))).collect();
        Self { lists, forks }
    }
}

pub(super) struct Sweep {
    stages: &'static Stages,
    menus: Vec<Menu>,
    stakes: Stakes,
    /// By total and then by stage, with the best play from there.
    odds: Vec<Odds>,
    holds: Vec<bool>,
    /// The ratio of each of `odds`, in a game with forks.
    merits: Vec<f64>,
    /// The merit and step of the best option in each list of a menu.
    best: Vec<(f64, u32)>,
    /// Equal picks share their memory.
    known_picks: FxHashSet<Arc<[u8]>>,
}

impl Sweep {
    pub fn new(rules: &Rules) -> Self {
        let stages = rules.compiled();
        let menus: Vec<Menu> = stages.all.iter().map(|stage| Menu::new(stages, stage)).collect();
        Self {
            stages,
            best: vec![(-1.0, 0); 1 + menus.iter().map(|menu| menu.lists.len()).max().unwrap_or(0)],
            menus,
            stakes: Stakes { limits: Limits { least: 1, most: 1 }, bust: LOST, wipe: LOST, patient_below: 0 },
            odds: Vec::new(),
            holds: Vec::new(),
            merits: Vec::new(),
            known_picks: FxHashSet::default(),
        }
    }

    /// Finds the best play at every total up to where holding is forced, and at least up to `highest`.
    pub fn run(&mut self, stakes: Stakes, highest: u32, hold: impl Fn(u32) -> Odds) {
        let (stages, count) = (self.stages, self.stages.all.len());
        let top = stakes.limits.most.max(highest + 1) + stages.forced_run;
        let cells = (top + stages.widest + 1) as usize * count;
        self.stakes = stakes;
        self.odds.resize(cells, WON);
        self.holds.resize(cells, false);
        self.merits.resize(if stages.has_forks() { cells } else { 0 }, 0.0);
        for total in top..=top + stages.widest {
            let held = hold(total);
            (0..count).for_each(|stage| self.settle(total as usize * count + stage, held, true));
        }
        for total in (0..top).rev() {
            let (row, held) = (total as usize * count, hold(total));
            if !stages.circles {
                self.run_total(total, held);
                continue;
            }
            (0..count).for_each(|stage| self.settle(row + stage, stakes.bust, false));
            for _ in 0..MOST_CIRCLES {
                let before = self.odds[row..][..count].to_vec();
                self.run_total(total, held);
                if self.odds[row..][..count] == before {
                    break;
                }
            }
        }
    }

    #[inline]
    fn run_total(&mut self, total: u32, hold: Odds) {
        let (stages, Stakes { limits, patient_below, .. }) = (&self.stages.all, self.stakes);
        for (place, stage) in stages.iter().enumerate().rev() {
            let cell = total as usize * stages.len() + place;
            let forced = if stage.must_throw { Some(Choice::Roll) } else { limits.force(total) };
            if forced == Some(Choice::Hold) {
                self.settle(cell, hold, true);
                continue;
            }
            // A throw that changes nothing is followed by the same choice, and so is left out.
            let each_way = 1.0 / (stage.ways - stage.idle);
            let roll = self.weigh(total, place).map(|sum| sum * each_way);
            let dawdles = || total < patient_below && roll[0] * hold[1] <= 2.0 * NEGLIGIBLE && !beats(hold, roll);
            let holds = forced.is_none() && !beats(roll, hold) && !dawdles();
            self.settle(cell, if holds { hold } else { roll }, holds);
        }
    }

    #[inline]
    fn settle(&mut self, cell: usize, odds: Odds, holds: bool) {
        (self.odds[cell], self.holds[cell]) = (odds, holds);
        if let Some(merit) = self.merits.get_mut(cell) {
            *merit = if odds[0] > 0.0 { odds[0] / odds[1] } else { 0.0 };
        }
    }

    /// The weighted sum of the odds after each throw that changes something.
    #[inline]
    fn weigh(&mut self, total: u32, place: usize) -> Odds {
        let (stage, row) = (&self.stages.all[place], total as usize * self.stages.all.len());
        let mut sum = self.stakes.bust.map(|chance| chance * stage.bust);
        add_scaled(&mut sum, stage.wipe, self.stakes.wipe);
        if stage.forks > 0 {
            self.rank_options(total, place);
            let (onward, mut halves) = (&self.odds[row..], [[0.0; 2]; 2]);
            // Two sums, so that an addition need not wait for the one before.
            for (fork, &(weight, list)) in self.menus[place].forks.iter().enumerate() {
                add_scaled(&mut halves[fork % 2], weight, onward[self.best[list as usize].1 as usize]);
            }
            halves.into_iter().for_each(|half| add_scaled(&mut sum, 1.0, half));
        }
        // Falling, so that the total found last is added last.
        let onward = &self.odds[row..];
        stage.sure.iter().rev().for_each(|&(weight, step)| add_scaled(&mut sum, weight, onward[step]));
        sum
    }

    /// Finds the best option of each of a stage's lists, the earliest in a tie.
    #[inline]
    fn rank_options(&mut self, total: u32, place: usize) {
        let (merits, best) = (&self.merits[total as usize * self.stages.all.len()..], &mut self.best[..]);
        for (list, &(tail, step)) in (1..).zip(&self.menus[place].lists) {
            let (first, later) = ((merits[step as usize], step), best[tail as usize]);
            best[list] = select_unpredictable(later.0 > first.0 * (1.0 + TIE), later, first);
        }
    }

    /// The odds at the start of the turn.
    pub fn start(&self) -> Odds {
        self.odds[0]
    }

    /// Whether the best play holds.
    pub fn holds(&self, at: State) -> bool {
        self.holds.get(self.cell(at)).is_none_or(|&holds| holds)
    }

    /// The odds of throwing.
    pub fn roll(&mut self, at: State) -> Odds {
        let (stage, mut sum) = (&self.stages.all[at.stage], self.weigh(at.total, at.stage));
        add_scaled(&mut sum, stage.idle, self.odds[self.cell(at)]);
        sum.map(|sum| sum * (1.0 / stage.ways))
    }

    /// The odds of taking an option of the throw that follows `at`.
    pub fn take(&self, at: State, option: &Keep) -> Odds {
        self.odds[self.cell(at) - at.stage + self.stages.step(option)]
    }

    /// The best option of each fork of the throw that follows `at`.
    pub fn best_picks(&mut self, at: State, picks: &mut Vec<u8>) {
        self.rank_options(at.total, at.stage);
        picks.clear();
        picks.extend(self.stages.all[at.stage].forks().iter().zip(&self.menus[at.stage].forks).map(
            |(fork, &(_, list))| {
                let step = self.best[list as usize].1 as usize;
                fork.options.iter().take_while(|option| self.stages.step(option) != step).count() as u8
            },
        ));
    }

    /// The best play as a plan. It has the picks for the states that it reaches, or with no `walker` for all.
    pub fn plan(&mut self, walker: Option<&mut Walker>) -> Plan {
        let (stages, Limits { least, most }) = (&self.stages.all, self.stakes.limits);
        let holds = (0..stages.len()).map(|stage| {
            let mut choices = Steps::new(Choice::Roll);
            for total in (least..=most).filter(|_| !stages[stage].must_throw) {
                choices.set(total, Choice::hold_if(self.holds(State { stage, total, rolls: 0 })));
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
                (0..stages.len()).for_each(|stage| _ = recorder.picks(State { stage, total, rolls: 0 }))
            }),
        }
        Plan::new(holds, recorder.keeps.into_iter().map(Chart::by_total).collect())
    }

    fn cell(&self, at: State) -> usize {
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
    fn hold_chance(&mut self, at: State) -> f64 {
        Choice::hold_if(self.sweep.holds(at)).hold_chance()
    }

    fn picks(&mut self, at: State) -> &[u8] {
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

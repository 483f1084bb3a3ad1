//! Writing down the play that the turn solver has found.

use super::turn_solver::TurnSolver;
use crate::jeopardy::play::Choice;
use crate::jeopardy::policy::{Chart, Picks, Plan, Steps, TurnState};
use crate::simd::{LaneSet, lanes_of};

/// The states for which a plan says what to keep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cover {
    /// Those from which it throws, if its own throws can lead there.
    OwnPlay,
    /// All, for a plan that is also followed under other limits.
    Everywhere,
}

impl TurnSolver {
    /// The best play of each turn.
    pub fn plans(&mut self, cover: Cover) -> Vec<Plan> {
        let count = self.stages.all.len();
        let blank = || Plan { holds: Vec::with_capacity(count), keeps: Vec::new() };
        let mut plans: Vec<Plan> = self.stakes.iter().map(|_| blank()).collect();
        (0..count).for_each(|stage| self.add_holds(stage, &mut plans));
        if !self.stages.has_forks() {
            return plans;
        }
        let throws = if cover == Cover::OwnPlay { self.own_throws() } else { vec![self.lanes(); self.throwing.len()] };
        let mut charts = vec![Steps::new(None); plans.len()];
        plans.iter_mut().for_each(|plan| plan.keeps.reserve_exact(count));
        for stage in 0..count {
            self.chart_keeps(stage, &throws, &mut charts);
            plans.iter_mut().zip(&mut charts).for_each(|(plan, it)| plan.keeps.push(Chart::by_total(it.take(None))));
        }
        plans.into_iter().map(|plan| Plan::new(plan.holds, plan.keeps)).collect()
    }

    fn add_holds(&self, stage: usize, plans: &mut [Plan]) {
        let mut charts: Vec<_> = plans.iter().map(|_| Steps::new(Choice::Roll)).collect();
        let mut before = LaneSet::MAX;
        if !self.stages.all[stage].must_throw {
            for (total, &throwing) in (0..).zip(self.throwing[stage..].iter().step_by(self.stages.all.len())) {
                for lane in lanes_of((throwing ^ before) & self.lanes()) {
                    charts[lane].set(total, Choice::hold_if(throwing >> lane & 1 == 0));
                }
                before = throwing;
            }
        }
        plans.iter_mut().zip(charts).for_each(|(plan, chart)| plan.holds.push(Chart::by_total(chart)));
    }

    fn chart_keeps(&mut self, stage: usize, throws: &[LaneSet], charts: &mut [Steps<Picks>]) {
        let mut prints = Default::default();
        for (total, &lanes) in (0..self.top).zip(throws[stage..].iter().step_by(self.stages.all.len())) {
            if lanes != 0 && self.stages.all[stage].forks > 0 {
                let at = TurnState { stage, total, rolls: 0 };
                self.best_picks(at, lanes, &mut prints, |lane, picks| charts[lane].set(total, picks.clone()));
            }
        }
    }

    /// By cell, the lanes that can come there, whatever they keep, and throw on.
    fn own_throws(&self) -> Vec<LaneSet> {
        let stages = &self.stages.all;
        let rounds = if self.stages.circles { stages.len() } else { 1 };
        let mut reached = vec![0; self.throwing.len()];
        reached[0] = self.lanes();
        for row in (0..self.top as usize).map(|total| total * stages.len()) {
            for (place, stage) in (0..rounds).flat_map(|_| stages.iter().enumerate()) {
                let lanes = reached[row + place] & self.throwing[row + place];
                if lanes != 0 {
                    stage.steps.iter().for_each(|step| reached[row + step] |= lanes);
                }
            }
        }
        reached.iter().zip(&self.throwing).map(|(reached, throwing)| reached & throwing).collect()
    }
}

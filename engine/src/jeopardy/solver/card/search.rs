//! Drafting cards, and keeping the one whose exact result is best.

use std::ops::Range;

use super::Card;
use super::bands::Blocks;
use super::draft::{Cell, Draft, Form, WIN};
use super::worth::Worth;
use crate::jeopardy::policy::Policy;
use crate::jeopardy::rules::Seat;
use crate::jeopardy::solver::flow::Flow;
use crate::jeopardy::solver::layers::Node;
use crate::jeopardy::solver::{Solution, evaluation_cost};
use crate::run::{map, try_map};
use crate::{Error, Quiet, Result, Watcher};

const DRAFTS: u64 = 6;

/// The most thresholds on the menu of a game with one stage.
const MOST_THRESHOLDS: u32 = 80;

/// Every turn counts for this share of a game's turns, so that a card is sensible where its own play never leads.
const EVERYWHERE: f64 = 1e-3;

/// What small changes may take, in the units of [`evaluation_cost`].
const POLISH: u64 = 4_000_000_000;

/// A smaller gain than this may be rounding.
pub const ROUNDING: f64 = 1e-12;

#[derive(Clone)]
pub struct Search<'a> {
    pub form: Form,
    pub yardstick: &'a Solution,
    pub opponent: Option<&'a Policy>,
    pub size: usize,
    pub watcher: &'a dyn Watcher,
}

struct Rated {
    draft: Draft,
    /// The chance of winning, or minus the mean number of turns.
    merit: f64,
}

impl Rated {
    fn or_better(self, other: Self) -> Self {
        if other.merit > self.merit + ROUNDING { other } else { self }
    }
}

impl Search<'_> {
    /// The best card of thresholds alone.
    pub fn within_size(&self) -> Result<Card> {
        let card = self.run()?;
        match card.scores.len().checked_sub(self.size) {
            // The start has taken a band of its own, since more is needed there to hold.
            Some(extra @ 1..) if self.size > 1 => {
                Self { size: self.size.saturating_sub(extra).max(1), ..self.clone() }.run()
            }
            _ => Ok(card),
        }
    }

    fn run(&self) -> Result<Card> {
        let (form, rules) = (&self.form, &self.form.rules);
        let mut visits = self.visits(&self.flow(&self.yardstick.policy)?);
        let usual = vec![rules.break_even() / rules.unit(); form.stages.len()];
        let mut draft = Draft { rows: vec![0], columns: vec![0], cells: vec![usual] };
        let mut best = self.rate(draft.clone())?;
        for round in 1..=DRAFTS {
            draft = self.redraft(&Worth::new(form, &self.yardstick.values, &visits), draft)?;
            let flow = self.flow_if_ending(&form.policy(&draft))?;
            if let Some(flow) = &flow {
                // Half of the old visits stay, or the drafts could chase each other round.
                visits.iter_mut().zip(self.visits(flow)).for_each(|(old, new)| *old = old.midpoint(new));
            }
            best = best.or_better(Rated { draft: draft.clone(), merit: self.merit(flow.as_ref()) });
            self.watcher.progress(round, 2 * DRAFTS);
        }
        Ok(form.card(&form.legal(&self.polish(best)?.draft)))
    }

    pub fn merit_of(&self, card: &Card) -> Result<f64> {
        Ok(self.merit(self.flow_if_ending(&Policy::new(&self.form.rules, card)?)?.as_ref()))
    }

    /// The best draft for these visits, or one near `draft`.
    fn redraft(&self, worth: &Worth, mut draft: Draft) -> Result<Draft> {
        let form = &self.form;
        if form.stages.len() == 1 {
            let top = (4 * form.rules.break_even() / form.rules.unit() + 8).min(form.rows as u32);
            let thresholds = (1..=top).step_by(top.div_ceil(MOST_THRESHOLDS) as usize).chain([WIN]);
            let menu: Vec<Cell> = thresholds.map(|threshold| vec![threshold]).collect();
            let blocks = Blocks::new(form, worth, &menu);
            // Even bands, and bands that crowd towards the goal, where the opponent's score matters most.
            let spaced = |place: fn(f64) -> f64| {
                (0..self.size).map(|it| (place(it as f64 / self.size as f64) * form.columns as f64) as usize).collect()
            };
            let drafts = [draft.columns, spaced(|share| share), spaced(f64::sqrt)]
                .map(|columns| blocks.draft(self.size, &columns));
            return Ok(drafts
                .into_iter()
                .reduce(|best, next| if next.1 > best.1 { next } else { best })
                .expect("there are drafts")
                .0);
        }
        // There are too many cells to list, so each band's is tuned, and then the bands are cut anew.
        if draft.rows.len() < self.size {
            let even: Vec<usize> = (0..form.rows).step_by(form.rows.div_ceil(self.size)).collect();
            let nearest = |row: &usize| draft.cells[draft.rows.partition_point(|start| start <= row) - 1].clone();
            draft = Draft { cells: even.iter().map(nearest).collect(), rows: even, columns: vec![0] };
        }
        let ends = draft.rows[1..].iter().copied().chain([form.rows]);
        let bands = draft.rows.iter().zip(ends).map(|(&start, end)| start..end);
        let cells: Vec<(&Cell, Range<usize>)> = draft.cells.iter().zip(bands).collect();
        let menu = try_map(&cells, |(cell, rows)| self.tune(worth, (*cell).clone(), rows.clone()))?;
        Ok(Blocks::new(form, worth, &menu).draft(self.size, &[0]).0)
    }

    /// Moves each threshold in turn for as long as that gains, by strides that halve.
    fn tune(&self, worth: &Worth, mut cell: Cell, rows: Range<usize>) -> Result<Cell> {
        let rate = |cell: &Cell| worth.of(&self.form.plan(cell), rows.clone()).iter().flatten().sum::<f64>();
        let (mut best, most) = (rate(&cell), self.form.rules.grid.limits(self.form.spot(rows.start), false).most);
        for stage in 0..cell.len() {
            let mut stride = cell[stage].min(most).div_ceil(2);
            while stride > 0 {
                if self.watcher.should_stop() {
                    return Err(Error::Stopped);
                }
                let from = cell[stage].min(most);
                let tried = map(&[from.saturating_sub(stride).max(1), from + stride], |&threshold| {
                    let mut cell = cell.clone();
                    cell[stage] = if threshold < most { threshold } else { WIN };
                    (rate(&cell), cell)
                });
                match tried.into_iter().find(|(worth, _)| *worth > best + ROUNDING) {
                    Some(better) => (best, cell) = better,
                    None => stride /= 2,
                }
            }
        }
        Ok(cell)
    }

    /// Tries every small change, makes those that gain, and starts again while there is time.
    fn polish(&self, mut best: Rated) -> Result<Rated> {
        let policy = self.form.policy(&best.draft);
        let cost = evaluation_cost([&policy, self.opponent.unwrap_or(&policy)]).unwrap_or(POLISH);
        let allowed = (POLISH / cost.max(1)) as usize;
        let mut left = allowed;
        while left > 0 {
            let changes =
                best.draft.changes().into_iter().filter_map(|it| Some((it, best.draft.with(it, &self.form)?)));
            let changes: Vec<_> = changes.take(left).collect();
            let mut tried = try_map(&changes, |(it, draft)| self.rate(draft.clone()).map(|rated| (*it, rated.merit)))?;
            left -= tried.len();
            tried.retain(|&(_, merit)| merit > best.merit + ROUNDING);
            tried.sort_by(|a, b| b.1.total_cmp(&a.1));
            left = if tried.is_empty() { 0 } else { left.saturating_sub(tried.len()) };
            for (change, _) in tried {
                if let Some(draft) = best.draft.with(change, &self.form) {
                    best = best.or_better(self.rate(draft)?);
                }
            }
            self.watcher.progress((2 * allowed - left) as u64, 2 * allowed as u64);
        }
        Ok(best)
    }

    fn rate(&self, draft: Draft) -> Result<Rated> {
        Ok(Rated { merit: self.merit(self.flow_if_ending(&self.form.policy(&draft))?.as_ref()), draft })
    }

    pub fn merit(&self, flow: Option<&Flow>) -> f64 {
        flow.map_or(
            f64::MIN,
            |flow| if self.opponent.is_some() { flow.blend(flow.wins[0]) } else { -flow.blend(flow.length) },
        )
    }

    pub fn flow(&self, policy: &Policy) -> Result<Flow> {
        Flow::of([policy, self.opponent.unwrap_or(policy)], &Quiet(self.watcher))
    }

    /// `None` if the policy's games would not end.
    pub fn flow_if_ending(&self, policy: &Policy) -> Result<Option<Flow>> {
        match self.flow(policy) {
            Err(Error::Endless | Error::BeyondPrecision) => Ok(None),
            flow => flow.map(Some),
        }
    }

    /// The player's, by a turn's place in the layout.
    pub fn visits(&self, flow: &Flow) -> Vec<f64> {
        let (turns, layout) = (&flow.turns, flow.turns.layout);
        let floor = EVERYWHERE * flow.blend(flow.length) / layout.len() as f64;
        layout
            .spots(turns.grid)
            .map(|spot| floor + flow.blend(flow.visits[turns.index(Node { seat: Seat::Player, spot })]))
            .collect()
    }
}

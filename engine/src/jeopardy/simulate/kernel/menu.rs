//! A policy for any dice, in the form that the staged kernel reads.

use rustc_hash::FxHashMap;

use super::tag;
use crate::jeopardy::play::Choice;
use crate::jeopardy::policy::{Chart, Plan, Playbook, Steps, TurnState};
use crate::jeopardy::rules::{Keep, Layout, Stage};
use crate::simd::Lookup;

/// A table has at most this many entries, of four bytes each. Higher totals are left to the plain game.
const MOST_CELLS: usize = 16 << 20;
const LEAST_DEPTH: usize = 16;

/// In a threshold or a cell: the stage forbids holding.
pub(super) const MUST_THROW: u32 = 1 << 31;
/// In a cell: the strategy throws on. And the cell stands for higher totals, which differ from it.
pub(super) const THROWS: u32 = 1;
pub(super) const IS_CUT: u32 = 2;
pub(super) const ROW_AT: u32 = 2;

#[derive(Debug)]
pub(super) enum Menu {
    /// Takes first options, and holds at a threshold for each stage. They may change with the throws made.
    Thresholds(Steps<Lookup>),
    Table(Lookups),
}

#[derive(Debug)]
pub(super) struct Lookups {
    /// For turns and then for replies.
    pub layouts: [Layout; 2],
    /// Where the plan of each turn starts in `totals`, and then that of each reply.
    pub firsts: Vec<u32>,
    /// For each plan, by total up to `depth`: the first of a cell for each stage. Plans share these runs of
    /// cells, so that a turn seldom reads more than one line of memory that is not in a near cache.
    pub totals: Vec<u32>,
    /// The flags above, and a place in `rows`.
    pub cells: Lookup,
    pub depth: u32,
    /// For each way to pick, what each of a stage's outcomes adds to a tag. `None` takes first options.
    pub rows: Option<Vec<u32>>,
}

/// What taking an option adds to a tag whose stage has been cleared.
pub(super) fn entry(option: &Keep) -> u32 {
    option.units << tag::TOTAL_AT | (option.next as u32) << tag::STAGE_AT
}

/// The entries of a bust, a wipe and then each outcome, under these picks.
pub(super) fn row<'a>(stage: &'a Stage, picks: &'a [u8]) -> impl Iterator<Item = u32> + 'a {
    let picks = picks.iter().copied().chain(std::iter::repeat(0));
    let outcomes = stage.outcomes.iter().zip(picks).map(|(outcome, pick)| entry(&outcome.options[usize::from(pick)]));
    [tag::BUST << tag::STAGE_AT, tag::WIPE << tag::STAGE_AT].into_iter().chain(outcomes)
}

impl Menu {
    pub fn of(book: &Playbook) -> Option<Self> {
        if !super::games::fits(book) || book.plans.iter().any(|plan| plan.gambles()) {
            return None;
        }
        let chooses_dice = book.plans.iter().any(|plan| !plan.keeps.is_empty());
        let thresholds = book.only_plan().filter(|_| !chooses_dice).and_then(|plan| thresholds(book, plan));
        thresholds.map(Self::Thresholds).or_else(|| Lookups::of(book, chooses_dice).map(Self::Table))
    }
}

fn thresholds(book: &Playbook, plan: &Plan) -> Option<Steps<Lookup>> {
    let after = |rolls: u32| {
        let threshold = |(stage, chart): (&Stage, &Chart<Choice>)| match *chart.0.at(rolls).changes() {
            _ if stage.must_throw => Some(MUST_THROW),
            [(_, Choice::Roll)] => Some(u16::MAX.into()),
            [(total, Choice::Hold)] | [(_, Choice::Roll), (total, Choice::Hold)] => Some(total),
            _ => None,
        };
        book.rules.stages().iter().zip(&plan.holds).map(threshold).collect::<Option<Vec<u32>>>().map(Lookup::new)
    };
    let mut changes: Vec<u32> =
        plan.holds.iter().flat_map(|chart| chart.0.changes()).map(|&(rolls, _)| rolls).collect();
    changes.sort_unstable();
    changes.into_iter().try_fold(Steps::new(after(0)?), |mut steps, rolls| {
        steps.set(rolls, after(rolls)?);
        Some(steps)
    })
}

impl Lookups {
    fn of(book: &Playbook, chooses_dice: bool) -> Option<Self> {
        let stages = book.rules.stages();
        let last_changes: Vec<u32> = book.plans.iter().map(|plan| changes(plan)?.max()).collect::<Option<_>>()?;
        let (wanted, room) = (*last_changes.iter().max()? as usize + 1, MOST_CELLS / book.plans.len());
        let depth = (room >= wanted.min(LEAST_DEPTH)).then_some(wanted.min(room))?;

        let (mut totals, mut cells, mut rows) = (Vec::with_capacity(book.plans.len() * depth), Vec::new(), Vec::new());
        let (mut known_rows, mut known_runs, mut run) = (FxHashMap::default(), FxHashMap::default(), Vec::new());
        for (plan, &last_change) in book.plans.iter().zip(&last_changes) {
            let mut is_change = vec![false; depth];
            for total in changes(plan)?.chain([depth as u32 - 1]).filter(|&total| total < depth as u32) {
                is_change[total as usize] = true;
            }
            let mut first = 0;
            for (total, is_change) in (0..).zip(is_change) {
                if is_change {
                    let cut = if total as usize + 1 == depth && last_change > total { IS_CUT } else { 0 };
                    run.clear();
                    run.extend(stages.iter().enumerate().map(|(place, stage)| {
                        let picks =
                            plan.picks(TurnState { stage: place, total, rolls: 0 }).map_or(&[][..], |it| &it.options);
                        let known = known_rows.entry((place, picks.as_ptr()));
                        let row = *known.or_insert_with(|| append(&mut rows, row(stage, picks)));
                        let throws = *plan.holds[place].at(0, total) == Choice::Roll;
                        row << ROW_AT | cut | if stage.must_throw { MUST_THROW } else { u32::from(throws) * THROWS }
                    }));
                    first = known_runs.get(&run).copied().unwrap_or_else(|| {
                        *known_runs.entry(run.clone()).or_insert(append(&mut cells, run.iter().copied()))
                    });
                }
                totals.push(first);
            }
            if rows.len().max(cells.len()) > MOST_CELLS {
                return None;
            }
        }
        let firsts = book.turns.cells.iter().chain(&book.replies.cells).map(|&place| place * depth as u32);
        Some(Self {
            layouts: [book.turns.layout, book.replies.layout],
            firsts: firsts.collect(),
            totals,
            cells: Lookup::new(cells),
            depth: depth as u32,
            rows: chooses_dice.then_some(rows),
        })
    }
}

/// Returns the place of the first that it appends.
fn append(table: &mut Vec<u32>, entries: impl Iterator<Item = u32>) -> u32 {
    let first = table.len() as u32;
    table.extend(entries);
    first
}

/// The totals at which a plan changes in any stage, from 0. `None` if it counts rolls.
fn changes(plan: &Plan) -> Option<impl Iterator<Item = u32>> {
    let holds = plan.holds.iter().filter_map(Chart::totals).flat_map(Steps::changes).map(|&(total, _)| total);
    let keeps = plan.keeps.iter().filter_map(Chart::totals).flat_map(Steps::changes).map(|&(total, _)| total);
    (!plan.counts_rolls()).then(|| holds.chain(keeps))
}

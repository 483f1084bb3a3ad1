//! A policy for any dice, in the form that the staged kernel reads.

use rustc_hash::FxHashMap;

use super::rounds::tag;
use crate::jeopardy::choice::Choice;
use crate::jeopardy::grid::Layout;
use crate::jeopardy::plan::{Plan, State, Steps};
use crate::jeopardy::playbook::Playbook;
use crate::jeopardy::throws::{Keep, Stage};
use crate::simd::Lookup;

/// A table has at most this many cells, of four bytes each. Higher totals are left to the plain game.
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
    Table(Table),
}

#[derive(Debug)]
pub(super) struct Table {
    /// For turns and then for replies.
    pub layouts: [Layout; 2],
    /// The first cell of the plan of each turn, and then of each reply.
    pub firsts: Vec<u32>,
    /// For each plan, by total up to `depth` and then by stage: the flags above, and a place in `rows`.
    pub cells: Vec<u32>,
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
        if !super::rounds::fits(book) || book.plans.iter().any(Plan::gambles) {
            return None;
        }
        let chooses_dice = book.plans.iter().any(|plan| !plan.keeps.is_empty());
        let thresholds = book.only_plan().filter(|_| !chooses_dice).and_then(|plan| thresholds(book, plan));
        thresholds.map(Self::Thresholds).or_else(|| Table::of(book, chooses_dice).map(Self::Table))
    }
}

fn thresholds(book: &Playbook, plan: &Plan) -> Option<Steps<Lookup>> {
    let after = |rolls: u32| {
        let threshold =
            |(stage, chart): (&Stage, &crate::jeopardy::plan::Chart<Choice>)| match *chart.0.at(rolls).changes() {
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

impl Table {
    fn of(book: &Playbook, chooses_dice: bool) -> Option<Self> {
        let stages = book.rules.stages();
        let last_changes: Vec<u32> = book.plans.iter().map(last_change).collect::<Option<_>>()?;
        let (wanted, room) = (*last_changes.iter().max()? as usize + 1, MOST_CELLS / (book.plans.len() * stages.len()));
        let depth = (room >= wanted.min(LEAST_DEPTH)).then_some(wanted.min(room))?;

        let (mut cells, mut rows, mut known) =
            (vec![0; book.plans.len() * depth * stages.len()], Vec::new(), FxHashMap::default());
        for ((plan, cells), &last_change) in
            book.plans.iter().zip(cells.chunks_mut(depth * stages.len())).zip(&last_changes)
        {
            for (place, stage) in stages.iter().enumerate() {
                let (mut changes, mut cell) = (changes(plan, place)?.peekable(), 0);
                for (total, cells) in (0..).zip(cells.chunks_mut(stages.len())) {
                    if std::iter::from_fn(|| changes.next_if(|&from| from <= total)).count() > 0 {
                        let picks = plan.picks(State { stage: place, total, rolls: 0 });
                        let first = *known.entry((place, picks.as_ptr())).or_insert_with(|| {
                            let first = rows.len() as u32;
                            rows.extend(row(stage, picks));
                            first
                        });
                        let throws = *plan.holds[place].at(0, total) == Choice::Roll;
                        cell = first << ROW_AT | if stage.must_throw { MUST_THROW } else { u32::from(throws) * THROWS };
                    }
                    cells[place] = cell | if total as usize + 1 == depth && last_change > total { IS_CUT } else { 0 };
                }
            }
        }
        let firsts =
            book.turns.cells.iter().chain(&book.replies.cells).map(|&place| place * (depth * stages.len()) as u32);
        (rows.len() < MOST_CELLS).then(|| Self {
            layouts: [book.turns.layout, book.replies.layout],
            firsts: firsts.collect(),
            cells,
            depth: depth as u32,
            rows: chooses_dice.then_some(rows),
        })
    }
}

/// The totals at which a plan changes in one stage, rising. `None` if it counts rolls.
fn changes(plan: &Plan, stage: usize) -> Option<impl Iterator<Item = u32>> {
    let mut totals: Vec<u32> = plan.holds[stage].totals()?.changes().iter().map(|&(total, _)| total).collect();
    if let Some(keeps) = plan.keeps.get(stage) {
        totals.extend(keeps.totals()?.changes().iter().map(|&(total, _)| total));
    }
    totals.sort_unstable();
    Some(totals.into_iter())
}

fn last_change(plan: &Plan) -> Option<u32> {
    (0..plan.holds.len()).try_fold(0, |last, stage| Some(changes(plan, stage)?.fold(last, u32::max)))
}

//! A policy for any dice, in the form that the staged kernel reads.

use rustc_hash::FxHashMap;

use super::tag;
use crate::jeopardy::play::Choice;
use crate::jeopardy::policy::{Chart, Plan, Playbook, Policy, Steps, TurnState};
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
pub(super) enum Menu<'a> {
    /// Takes first options, and holds at a threshold for each stage. They may change with the throws made.
    Thresholds(Steps<Lookup>),
    Table {
        /// For turns and then for replies.
        layouts: [Layout; 2],
        /// Where the plan of each turn starts in `totals`, and then that of each reply.
        firsts: Vec<u32>,
        plans: &'a Lookups,
    },
}

/// All of a policy's plans. They take long to make, and so are kept with it.
#[derive(Debug)]
pub(crate) struct Lookups {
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

impl<'a> Menu<'a> {
    pub fn of(policy: &'a Policy) -> Option<Self> {
        let book = &*policy.book;
        if !super::games::fits(book) {
            return None;
        }
        let simple = book.only_plan().filter(|plan| !plan.gambles() && policy.takes_first_options());
        if let Some(thresholds) = simple.and_then(|plan| thresholds(book, plan)) {
            return Some(Self::Thresholds(thresholds));
        }
        let plans = policy.lookups.get_or_init(|| Lookups::of(policy)).as_ref()?;
        let firsts = book.turns.cells.iter().chain(&book.replies.cells).map(|&place| place * plans.depth);
        Some(Self::Table { layouts: [book.turns.layout, book.replies.layout], firsts: firsts.collect(), plans })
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
    fn of(policy: &Policy) -> Option<Self> {
        let (plans, stages) = (&policy.book.plans, policy.rules().stages());
        if plans.iter().any(|plan| plan.counts_rolls() || plan.gambles()) {
            return None;
        }
        let last_change = plans.iter().flat_map(|plan| changes(plan)).map(|(total, _)| total).max()?;
        let (wanted, room) = (last_change as usize + 1, MOST_CELLS / plans.len());
        let depth = (room >= wanted.min(LEAST_DEPTH)).then_some(wanted.min(room))?;

        let (mut totals, mut cells, mut rows) = (Vec::with_capacity(plans.len() * depth), Vec::new(), Vec::new());
        let mut known_rows = FxHashMap::default();
        let mut known_runs = FxHashMap::default();
        let mut first_of = |run: &Vec<u32>, cells: &mut Vec<u32>| match known_runs.get(run) {
            Some(&first) => first,
            None => *known_runs.entry(run.clone()).or_insert(append(cells, run.iter().copied())),
        };
        let mut run = vec![0; stages.len()];
        for plan in plans {
            let (start, mut first) = (totals.len(), 0);
            let mut changes: Vec<(u32, usize)> = changes(plan).collect();
            changes.sort_unstable();
            let within = changes.partition_point(|&(total, _)| (total as usize) < depth);
            for together in changes[..within].chunk_by(|a, b| a.0 == b.0) {
                totals.resize(start + together[0].0 as usize, first);
                for &(total, stage) in together {
                    let picks = plan.picks(TurnState { stage, total, rolls: 0 }).map_or(&[][..], |it| &it.options);
                    let known = known_rows.entry((stage, picks.as_ptr()));
                    let row = *known.or_insert_with(|| append(&mut rows, row(&stages[stage], picks)));
                    let throws = u32::from(*plan.holds[stage].at(0, total) == Choice::Roll) * THROWS;
                    run[stage] = row << ROW_AT | if stages[stage].must_throw { MUST_THROW } else { throws };
                }
                first = first_of(&run, &mut cells);
            }
            totals.resize(start + depth, first);
            if within < changes.len() {
                totals[start + depth - 1] = first_of(&run.iter().map(|cell| cell | IS_CUT).collect(), &mut cells);
            }
            if rows.len().max(cells.len()) > MOST_CELLS {
                return None;
            }
        }
        let rows = (!policy.takes_first_options()).then_some(rows);
        Some(Self { totals, cells: Lookup::new(cells), depth: depth as u32, rows })
    }
}

/// Returns the place of the first that it appends.
fn append(table: &mut Vec<u32>, entries: impl Iterator<Item = u32>) -> u32 {
    let first = table.len() as u32;
    table.extend(entries);
    first
}

/// Each total at which a plan changes, from 0, with the stage in which it does. It must not count rolls.
fn changes(plan: &Plan) -> impl Iterator<Item = (u32, usize)> {
    fn of<T: Clone + PartialEq>(charts: &[Chart<T>]) -> impl Iterator<Item = (u32, usize)> {
        let steps = charts.iter().filter_map(Chart::totals).enumerate();
        steps.flat_map(|(stage, steps)| steps.changes().iter().map(move |&(total, _)| (total, stage)))
    }
    of(&plan.holds).chain(of(&plan.keeps))
}

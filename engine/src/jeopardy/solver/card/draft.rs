//! A card as the search handles it: in units, and counted from the lowest score.

use super::Card;
use crate::jeopardy::play::PastGoal;
use crate::jeopardy::policy::{Plan, Playbook, Policy};
use crate::jeopardy::rules::{Detail, Rules, Spot};

/// The threshold that no turn reaches before it wins.
pub const WIN: u32 = u32::MAX;

/// A threshold for each of a [`Form`]'s stages.
pub type Cell = Vec<u32>;

/// What the cards of a game have room for.
#[derive(Clone)]
pub struct Form {
    pub rules: Rules,
    /// The numbers of dice and strikes at which a turn can hold.
    pub stages: Vec<(u8, u8)>,
    /// How many scores the mover can have, and how many of the opponent's a card tells apart.
    pub rows: usize,
    pub columns: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// Where each band starts. The first is 0.
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    /// Row by row.
    pub cells: Vec<Cell>,
}

impl Form {
    pub fn new(rules: &Rules) -> Self {
        // A turn is back at its first stage only if it has scored with all its dice.
        let all = rules.stages();
        let is_reached = |place: usize| all.iter().flat_map(|stage| stage.options()).any(|option| option.next == place);
        let choosing = all.iter().enumerate().filter(|&(place, stage)| !stage.must_throw && is_reached(place));
        let mut stages: Vec<(u8, u8)> = choosing.map(|(_, stage)| (stage.dice, stage.strikes)).collect();
        stages.sort_by_key(|&(dice, strikes)| (strikes, dice));
        stages.dedup();
        stages.extend(stages.is_empty().then_some((all[0].dice, all[0].strikes)));
        let [rows, columns, _] = rules.grid.layout(Detail::Both).sizes.map(|size| size as usize);
        Self { rules: rules.clone(), columns: if stages.len() == 1 { columns } else { 1 }, stages, rows }
    }

    pub fn row(&self, spot: Spot) -> usize {
        (spot.mine - self.rules.grid.lowest()) as usize
    }

    pub fn column(&self, spot: Spot) -> usize {
        if self.columns > 1 { spot.theirs as usize } else { 0 }
    }

    /// A turn in this row. All of them have the same limits.
    pub fn spot(&self, row: usize) -> Spot {
        let grid = &self.rules.grid;
        let layout = grid.layout(Detail::Both);
        layout.spot(grid, row * layout.sizes[1] as usize)
    }

    pub fn plan(&self, cell: &Cell) -> Plan {
        let place = |dice, strikes| self.stages.iter().position(|&stage| stage == (dice, strikes));
        Plan::of_thresholds(
            self.rules.stages().iter().map(|it| place(it.dice, it.strikes).map_or(WIN, |place| cell[place])),
        )
    }

    pub fn policy(&self, draft: &Draft) -> Policy {
        let mut book = Playbook::new(&self.rules, PastGoal::Holds, Detail::Both, self.plan(&draft.cells[0]));
        book.plans = draft.cells.iter().map(|cell| self.plan(cell).into()).collect();
        for spot in book.turns.layout.spots(self.rules.grid) {
            let place =
                band(&draft.rows, self.row(spot)) * draft.columns.len() + band(&draft.columns, self.column(spot));
            book.turns.set(spot, place as u32);
        }
        Policy::of(book)
    }

    /// The same play, with no threshold at which holding is forbidden. The start may need a band of its own for that.
    pub fn legal(&self, draft: &Draft) -> Draft {
        let start = self.row(Spot { mine: 0, theirs: 0, reply: false });
        let mut rows = draft.rows.clone();
        rows.extend([start, start + 1].into_iter().filter(|&row| row < self.rows));
        rows.sort_unstable();
        rows.dedup();
        let line = |row: usize| -> Vec<Cell> {
            let least = self.rules.grid.limits(self.spot(row), false).least;
            let cells = &draft.cells[band(&draft.rows, row) * draft.columns.len()..][..draft.columns.len()];
            cells.iter().map(|cell| cell.iter().map(|&threshold| threshold.max(least)).collect()).collect()
        };
        rows.dedup_by(|&mut row, &mut before| !draft.rows.contains(&row) && line(row) == line(before));
        Draft { cells: rows.iter().flat_map(|&row| line(row)).collect(), rows, columns: draft.columns.clone() }
    }

    /// A band that says the same as the one before it is left out.
    pub fn card(&self, draft: &Draft) -> Card {
        let (rules, grid) = (&self.rules, &self.rules.grid);
        let line = |(cells, &row): (&[Cell], &usize)| -> Vec<Option<u32>> {
            let most = grid.limits(self.spot(row), false).most;
            cells.iter().flatten().map(|&units| (units < most).then(|| units * rules.unit())).collect()
        };
        let lines = draft.cells.chunks(draft.columns.len()).zip(&draft.rows).map(line);
        let mut rows: Vec<_> = draft.rows.iter().map(|&row| rules.score(self.spot(row).mine)).zip(lines).collect();
        rows.dedup_by(|row, before| row.1 == before.1);

        let is_new = |column: usize| {
            column == 0 || self.stages.len() > 1 || rows.iter().any(|(_, it)| it[column] != it[column - 1])
        };
        let kept = |line: &[Option<u32>]| {
            (0..line.len()).filter(|&column| is_new(column)).map(|column| line[column]).collect()
        };
        let opponents = (0..draft.columns.len()).filter(|&column| is_new(column));
        Card {
            scores: rows.iter().map(|&(score, _)| score).collect(),
            opponents: opponents.map(|column| rules.score(grid.lowest() + draft.columns[column] as i32)).collect(),
            stages: self.stages.clone(),
            thresholds: rows.iter().map(|(_, line)| kept(line)).collect(),
            bonuses: Vec::new(),
        }
    }
}

fn band(starts: &[usize], at: usize) -> usize {
    starts.partition_point(|&start| start <= at) - 1
}

/// A small change to a draft.
#[derive(Clone, Copy, Debug)]
pub enum Change {
    Threshold { cell: usize, stage: usize, by: i32 },
    Row { band: usize, by: isize },
    Column { band: usize, by: isize },
}

impl Draft {
    /// Every change by one or two.
    pub fn changes(&self) -> Vec<Change> {
        let mut changes = Vec::new();
        for by in [-1, 1, -2, 2] {
            for (cell, thresholds) in self.cells.iter().enumerate() {
                changes.extend((0..thresholds.len()).map(|stage| Change::Threshold { cell, stage, by: by as i32 }));
            }
            changes.extend((1..self.rows.len()).map(|band| Change::Row { band, by }));
            changes.extend((1..self.columns.len()).map(|band| Change::Column { band, by }));
        }
        changes
    }

    /// `None` if that makes no card.
    pub fn with(&self, change: Change, form: &Form) -> Option<Self> {
        let mut draft = self.clone();
        let shift = |starts: &mut [usize], band: usize, by: isize, end: usize| {
            let room = starts[band - 1] + 1..starts.get(band + 1).copied().unwrap_or(end);
            starts[band].checked_add_signed(by).filter(|start| room.contains(start)).map(|start| starts[band] = start)
        };
        match change {
            Change::Threshold { cell, stage, by } => {
                let threshold = Some(&mut draft.cells[cell][stage]).filter(|threshold| **threshold != WIN)?;
                *threshold = threshold.checked_add_signed(by).filter(|&changed| changed > 0)?;
            }
            Change::Row { band, by } => shift(&mut draft.rows, band, by, form.rows)?,
            Change::Column { band, by } => shift(&mut draft.columns, band, by, form.columns)?,
        }
        Some(draft)
    }
}

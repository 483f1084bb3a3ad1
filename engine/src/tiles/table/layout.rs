//! The layouts in which people save their moves.

use super::notation::numbers;
use crate::guest::sheet::{self, Column, Found, Header, Miss, Role, heading};
use crate::tiles::{DiceCount, Game, Rules, Throw};

pub(super) struct Layout {
    /// Its role says whether it has the open tiles, the shut ones, or either.
    pub board: Column,
    pub moves: Moves,
}

pub(super) enum Moves {
    /// A row for each throw.
    Rows { throw: Column, choice: Column },
    /// A column for each throw.
    Columns(Vec<(Throw, Column)>),
}

impl Layout {
    pub fn recognise(rules: &Rules, header: &Header) -> Result<Found<Self>, Miss> {
        let mut roles = [Role::Open, Role::Shut, Role::Board];
        roles.sort_by_key(|&role| header.columns.get(role).is_none());
        let board = roles.into_iter().find_map(|role| header.find(role).transpose()).transpose()?;
        let is_data = board.as_ref().map_or(Ok(false), |board| header.is_data(board))?;
        let (throw, choice) = (header.find(Role::Throw)?, header.find(Role::Choice)?);
        let lacks = [("open", board.is_none()), ("throw", throw.is_none()), ("choice", choice.is_none())];
        let lacks: Vec<&str> = lacks.into_iter().filter(|&(_, lacks)| lacks).map(|(name, _)| name).collect();
        let moves = match (header.columns.get(Role::Throws), throw.zip(choice)) {
            (Some(range), _) => Some(Moves::Columns(given_throws(rules, header, range, is_data)?)),
            (None, Some((throw, choice))) => Some(Moves::Rows { throw, choice }),
            (None, None) if is_data || board.is_none() => None,
            (None, None) => Some(headed_throws(rules, header, 0..header.cells.len()))
                .filter(|throws| throws.len() > 1)
                .map(Moves::Columns),
        };
        let Some((board, moves)) = board.zip(moves) else {
            let nearness = 3 - lacks.len();
            let lacks = if nearness > 0 { format!("; it lacks {}", lacks.join(", ")) } else { String::new() };
            let example = rules.name_throw(Throw::Two(1, 2));
            let reason = format!(
                "a policy table for this game needs the columns open, throw, choice, or open and one for each throw, such as \
                 `{example}`{lacks}. Say which are which by heading or number, as in --columns open=1,throw=2,choice=3 or \
                 --columns shut=1,throws=3..13"
            );
            return Err(Miss { nearness, reason });
        };
        let layout = Self { board, moves };
        Ok(Found { places: layout.columns().map(|column| column.place).collect(), layout, is_data })
    }

    fn columns(&self) -> impl Iterator<Item = &Column> {
        let moves: Vec<&Column> = match &self.moves {
            Moves::Rows { throw, choice } => vec![throw, choice],
            Moves::Columns(throws) => throws.iter().map(|(_, column)| column).collect(),
        };
        [&self.board].into_iter().chain(moves)
    }

    /// Whether it has the very columns that `sim` writes.
    pub fn is_own(&self) -> bool {
        self.board.role == Role::Open && sheet::describe(self.columns()).is_empty()
    }

    pub fn describe(&self, rules: &Rules) -> String {
        match &self.moves {
            Moves::Rows { throw, choice } => format!("a row for each throw{}", sheet::describe([throw, choice])),
            Moves::Columns(throws) => {
                let [first, last] = [0, throws.len() - 1].map(|place| rules.name_throw(throws[place].0));
                format!("a column for each throw from {first} to {last}")
            }
        }
    }
}

/// The throw that a cell names: two faces, or in Shut the Box a total.
pub(super) fn throw(rules: &Rules, cell: &str) -> Option<Throw> {
    let sides = rules.die().sides();
    let throw = match (rules.game(), &numbers(cell)?[..]) {
        (_, &[a, b]) => Throw::Two(a, b),
        (Game::ShutTheBox, &[total]) if total <= sides => Throw::One(total),
        (Game::ShutTheBox, &[total]) => Throw::Two(sides, total - sides),
        _ => return None,
    };
    rules.kind_of(throw).and(Some(throw))
}

/// The columns among `places` whose headings are throws, such as `7`, `Roll 7` or `2+5`.
fn headed_throws(rules: &Rules, header: &Header, places: impl Iterator<Item = usize>) -> Vec<(Throw, Column)> {
    let headed = places.filter_map(|place| {
        let cell = &header.cells[place];
        let name = heading(cell);
        let bare = ["roll", "throw", "dice", "sum", "total", "move"].iter().find_map(|word| name.strip_prefix(word));
        Some((throw(rules, &bare.map_or(cell.clone(), |bare| bare.replace('_', " ")))?, choices(place)))
    });
    headed.collect()
}

/// The columns in a range such as `3..13`. Where they have no headings, they are the totals, rising.
fn given_throws(rules: &Rules, header: &Header, range: &str, is_data: bool) -> Result<Vec<(Throw, Column)>, Miss> {
    let (first, last) = range
        .split_once("..")
        .ok_or_else(|| Miss::doubt("--columns needs a range for throws, such as throws=3..13".into()))?;
    let places = header.place(first)?..header.place(last)? + 1;
    let headed = if is_data { Vec::new() } else { headed_throws(rules, header, places.clone()) };
    if !headed.is_empty() && headed.len() == places.len() {
        return Ok(headed);
    }
    let sides = usize::from(rules.die().sides());
    let highest = if rules.forced_dice(rules.board().open()) == Some(DiceCount::One) && places.len() <= sides {
        sides
    } else {
        2 * sides
    };
    let totals =
        (places.len() == highest || places.len() + 1 == 2 * sides).then(|| highest + 1 - places.len()..=highest);
    let throws = totals.and_then(|totals| {
        totals
            .zip(places.clone())
            .map(|(total, place)| Some((throw(rules, &total.to_string())?, choices(place))))
            .collect()
    });
    throws.ok_or_else(|| {
        Miss::doubt(match rules.game() {
            Game::Elimination => {
                "in this game each column of moves needs both faces as its heading, such as 2+3".into()
            }
            _ => format!(
                "throws={range} is {} columns, but the totals from 2 to {} need {}",
                places.len(),
                2 * sides,
                2 * sides - 1
            ),
        })
    })
}

fn choices(place: usize) -> Column {
    Column { role: Role::Choice, place, name: format!("column {}", place + 1) }
}

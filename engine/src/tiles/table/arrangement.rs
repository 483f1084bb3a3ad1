//! The layouts in which people save their moves.

use super::notation::numbers;
use crate::guest::sheet::{self, COLUMNS, Column, Found, Header, Miss, Places, Role, plain_name};
use crate::message;
use crate::tiles::{DiceCount, Game, Rules, Throw};

pub(super) struct Arrangement {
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

impl Arrangement {
    pub fn recognise(rules: &Rules, header: &Header) -> Result<Found<Self>, Miss> {
        let mut roles = [Role::OPEN, Role::SHUT, Role::BOARD];
        roles.sort_by_key(|&role| header.columns.get(role).is_none());
        let board = roles.into_iter().find_map(|role| header.find(role).transpose()).transpose()?;
        let is_data = board.as_ref().map_or(Ok(false), |board| header.is_data(board))?;
        let throw = header.find(Role::THROW)?;
        let choice = header.find(Role::CHOICE)?;
        let lacks = [("open", board.is_none()), ("throw", throw.is_none()), ("choice", choice.is_none())];
        let lacks: Vec<&str> = lacks.into_iter().filter(|&(_, lacks)| lacks).map(|(name, _)| name).collect();
        let moves = match (header.columns.get(Role::THROWS), throw.zip(choice)) {
            (Some(range), _) => Some(Moves::Columns(given_throws(rules, header, range, is_data)?)),
            (None, Some((throw, choice))) => Some(Moves::Rows { throw, choice }),
            (None, None) if is_data || board.is_none() => None,
            (None, None) => Some(headed_throws(rules, header, 0..header.cells.len()))
                .filter(|throws| throws.len() > 1)
                .map(Moves::Columns),
        };
        let Some((board, moves)) = board.zip(moves) else {
            let nearness = 3 - lacks.len();
            let example = rules.name_throw(Throw::Two(1, 2));
            let needs = format!("open, throw, choice, or open and one for each throw, such as `{example}`");
            let proposals =
                if nearness > 0 || header.cells.is_empty() { super::proposals::of(rules, header) } else { Vec::new() };
            return Err(Miss::lacks(&needs, nearness, &lacks.join(", "), proposals));
        };
        let layout = Self { board, moves };
        let mut position: Vec<usize> = layout.columns().map(|column| column.place).collect();
        let verdict = position.split_off(if matches!(layout.moves, Moves::Rows { .. }) { 2 } else { 1 });
        Ok(Found { layout, places: Places { position, verdict, is_data } })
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
        self.board.role == Role::OPEN && sheet::describe(self.columns()).is_empty()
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
    let headed =
        |place: usize| Some((throw(rules, &bare(&header.cells[place]))?, Column::numbered(Role::CHOICE, place)));
    places.filter_map(headed).collect()
}

/// A heading without any word in front of its throw.
fn bare(heading: &str) -> String {
    let name = plain_name(heading);
    let bare = ["roll", "throw", "dice", "sum", "total", "move"].iter().find_map(|word| name.strip_prefix(word));
    bare.map_or(heading.to_owned(), |bare| bare.replace('_', " "))
}

/// A warning, if there are columns for throws that are beyond the game's dice.
pub(super) fn other_dice(rules: &Rules, header: &Header) -> Option<String> {
    let sides = rules.die().sides();
    let is_beyond = |heading: &&String| match numbers(&bare(heading)).as_deref() {
        Some(&[total]) => u16::from(total) > 2 * u16::from(sides),
        Some(faces) => faces.len() > 2 || faces.iter().any(|&face| face > sides),
        None => false,
    };
    let beyond: Vec<&String> = header.cells.iter().filter(is_beyond).collect();
    let columns = match beyond[..] {
        [] => return None,
        [only] => format!("its column {} is", sheet::excerpt(only)),
        [first, .., last] => format!("its columns {} to {} are", sheet::excerpt(first), sheet::excerpt(last)),
    };
    Some(format!("{columns} passed over, since two {sides}-sided dice cannot throw that: it may be for other dice"))
}

/// The columns in a range such as `3..13`. Where they have no headings, they are the totals, rising.
fn given_throws(rules: &Rules, header: &Header, range: &str, is_data: bool) -> Result<Vec<(Throw, Column)>, Miss> {
    let (first, last) = range
        .split_once("..")
        .ok_or_else(|| Miss::doubt(message!(COLUMNS, " needs a range for throws, as in throws=FIRST..LAST")))?;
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
            .map(|(total, place)| Some((throw(rules, &total.to_string())?, Column::numbered(Role::CHOICE, place))))
            .collect()
    });
    throws.ok_or_else(|| {
        Miss::doubt(match rules.game() {
            Game::Elimination => {
                "in this game each column of moves needs both faces as its heading, such as 2+3".to_owned()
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

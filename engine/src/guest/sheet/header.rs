//! A row that may be a table's header.

use super::{COLUMNS, Columns, Proposal, Role, excerpt, is_void, plain_name};
use crate::{Message, message};

/// Roles are proposed for no columns beyond these.
const MOST_PROPOSED: usize = 12;

/// A row that is tried as the header. Where columns go by number, it may be the first row of data.
pub(crate) struct Header<'a> {
    pub cells: &'a [String],
    /// The row below it.
    pub next: &'a [String],
    pub columns: &'a Columns,
}

/// A column that has been found.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub role: Role,
    pub place: usize,
    /// For messages: its heading in quotes, or its number.
    pub name: String,
    /// How [`Columns`] can name it.
    pub key: String,
}

impl Column {
    /// One of many alike, which goes by its number.
    pub fn numbered(role: Role, place: usize) -> Self {
        Self { role, place, name: format!("column {}", place + 1), key: (place + 1).to_string() }
    }
}

/// Why a row is not the header. Of all such reasons, the nearest miss is reported.
pub(crate) struct Miss {
    pub nearness: usize,
    pub reason: Message,
    pub proposals: Vec<Proposal>,
}

impl Miss {
    pub fn new(nearness: usize, reason: impl Into<Message>) -> Self {
        Self { nearness, reason: reason.into(), proposals: Vec::new() }
    }

    /// The row is surely the header, but could mean two things.
    pub fn doubt(reason: impl Into<Message>) -> Self {
        Self::new(usize::MAX, reason)
    }

    /// The row has `nearness` of the columns that a table `needs`.
    pub fn lacks(needs: &str, nearness: usize, lacks: &str, proposals: Vec<Proposal>) -> Self {
        let lacks = if nearness > 0 { format!("; it lacks {lacks}") } else { String::new() };
        let reason = message!(
            "a policy table for this game needs the columns {needs}{lacks}. ",
            COLUMNS,
            " says which are which, as ROLE=NAME, by heading or number"
        );
        Self { nearness, reason, proposals }
    }
}

impl Header<'_> {
    /// The column with this role, if there is one.
    pub fn find(&self, role: Role) -> Result<Option<Column>, Miss> {
        if let Some(name) = self.columns.get(role) {
            return Ok(Some(self.column(role, self.place(name)?)));
        }
        let free = self.cells.iter().enumerate().filter(|&(place, _)| !self.is_given(place));
        let mut fits: Vec<(u8, usize)> = free.filter_map(|(place, cell)| Some((role.fit(cell)?, place))).collect();
        fits.sort();
        match fits[..] {
            [(best, a), (second, b), ..] if best == second => {
                let [a_hint, b_hint] = [a, b].map(|place| self.columns.with(role, self.key(place)).hint());
                let [a, b] = [a, b].map(|place| excerpt(&self.cells[place]));
                let doubt = format!("two columns could be `{role}`, {a} and {b}: say which, with ");
                Err(Miss::doubt(message!(doubt, a_hint, " or ", b_hint)))
            }
            _ => Ok(fits.first().map(|&(_, place)| self.column(role, place))),
        }
    }

    /// The place of the column that the user calls `name`.
    pub fn place(&self, name: &str) -> Result<usize, Miss> {
        let number = name.parse::<usize>().ok().filter(|number| (1..=self.cells.len()).contains(number));
        // In a row of data, a cell that happens to hold the number is no heading.
        let is_heading = || !name.parse::<usize>().is_ok_and(|it| it > 0) || !self.cells.iter().all(|it| is_data(it));
        let is_called =
            |cell: &String| cell == name || !plain_name(name).is_empty() && plain_name(cell) == plain_name(name);
        let by_heading = || self.cells.iter().position(is_called).filter(|_| is_heading());
        number.map(|number| number - 1).or_else(by_heading).ok_or_else(|| {
            let cells: Vec<String> = self.cells.iter().take(8).map(|cell| excerpt(cell)).collect();
            let reason =
                message!(COLUMNS, " names a column ", excerpt(name), ", but the table's are ", cells.join(", "));
            Miss::new(self.cells.len(), reason)
        })
    }

    pub fn column(&self, role: Role, place: usize) -> Column {
        if is_data(&self.cells[place]) || self.columns.width() > 0 {
            return Column::numbered(role, place);
        }
        Column { role, place, name: excerpt(&self.cells[place]), key: self.key(place) }
    }

    /// A column's heading if that finds it, and otherwise its number.
    fn key(&self, place: usize) -> String {
        let heading = self.cells.get(place).filter(|cell| !is_data(cell)).map(|cell| plain_name(cell));
        let is_clear = |heading: &String| self.place(heading).is_ok_and(|found| found == place);
        heading.filter(is_clear).unwrap_or_else(|| (place + 1).to_string())
    }

    fn is_given(&self, place: usize) -> bool {
        self.columns.iter().any(|(_, name)| self.place(name).is_ok_and(|given| given == place))
    }

    /// The places of the columns that have no role yet. Where there is no header, any of the first few.
    pub fn spare_places(&self, found: &[&Column]) -> Vec<usize> {
        let width = if self.cells.is_empty() { MOST_PROPOSED } else { self.cells.len().min(MOST_PROPOSED) };
        (0..width).filter(|&place| !self.is_given(place) && found.iter().all(|it| it.place != place)).collect()
    }

    /// Gives the `roles` to the first of the `places`, if there are enough.
    pub fn propose(&self, roles: &[Role], places: &[usize]) -> Option<Proposal> {
        let mut columns = self.columns.clone();
        let mut supposes = Vec::new();
        for (role, &place) in roles.iter().zip(places.get(..roles.len())?) {
            columns = columns.with(*role, self.key(place));
            supposes.push(format!("column {} is `{role}`", place + 1));
        }
        Some(Proposal { columns, supposes: supposes.join(" and ") })
    }

    /// Whether this row is data itself, to judge by a column of positions. It is a miss if the next
    /// row is not, since this one is then a title.
    pub fn is_data(&self, position: &Column) -> Result<bool, Miss> {
        let is_data_in = |row: &[String]| row.get(position.place).is_some_and(|cell| is_data(cell));
        let is_numbered = self.columns.get(position.role).is_some_and(|name| name.parse::<usize>().is_ok());
        if is_numbered && !is_data_in(self.cells) && !is_data_in(self.next) {
            return Err(Miss::new(1, format!("{} holds no positions", position.name)));
        }
        Ok(is_numbered && is_data_in(self.cells))
    }
}

pub(super) fn is_data(cell: &str) -> bool {
    is_void(cell) || cell.starts_with("0b") || super::real_number(cell).is_some() || !cell.contains(char::is_alphabetic)
}

/// Says which columns have which roles, leaving out what is plain: `score = `i`, total = `k``.
pub(crate) fn describe<'a>(columns: impl IntoIterator<Item = &'a Column>) -> String {
    let renamed = columns.into_iter().filter(|column| plain_name(&column.name) != column.role.name());
    let pairs: Vec<String> = renamed.map(|column| format!("{} from {}", column.role, column.name)).collect();
    if pairs.is_empty() { String::new() } else { format!(" ({})", pairs.join(", ")) }
}

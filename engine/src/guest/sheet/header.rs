//! A row that may be a table's header.

use super::{Columns, Role, excerpt, heading, is_void};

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
}

/// Why a row is not the header. Of all such reasons, the nearest miss is reported.
pub(crate) struct Miss {
    pub nearness: usize,
    pub reason: String,
}

impl Miss {
    /// The row is surely the header, but could mean two things.
    pub fn doubt(reason: String) -> Self {
        Self { nearness: usize::MAX, reason }
    }
}

impl Header<'_> {
    /// The column with this role, if there is one.
    pub fn find(&self, role: Role) -> Result<Option<Column>, Miss> {
        if let Some(name) = self.columns.get(role) {
            return Ok(Some(self.column(role, self.place(name)?)));
        }
        let is_taken = |place| self.columns.iter().any(|(_, name)| self.place(name).is_ok_and(|taken| taken == place));
        let free = self.cells.iter().enumerate().filter(|&(place, _)| !is_taken(place));
        let mut fits: Vec<(u8, usize)> =
            free.filter_map(|(place, cell)| Some((role.fit(&heading(cell))?, place))).collect();
        fits.sort();
        match fits[..] {
            [(best, a), (second, b), ..] if best == second => Err(Miss::doubt(format!(
                "two columns could be `{role}`, {} and {}: say which, with --columns {role}={} or {role}={}",
                excerpt(&self.cells[a]),
                excerpt(&self.cells[b]),
                a + 1,
                b + 1
            ))),
            _ => Ok(fits.first().map(|&(_, place)| self.column(role, place))),
        }
    }

    /// The place of the column that the user calls `name`.
    pub fn place(&self, name: &str) -> Result<usize, Miss> {
        let number = name.parse::<usize>().ok().filter(|number| (1..=self.cells.len()).contains(number));
        let by_heading = || {
            self.cells
                .iter()
                .position(|cell| cell == name || !heading(name).is_empty() && heading(cell) == heading(name))
        };
        number.map(|number| number - 1).or_else(by_heading).ok_or_else(|| {
            let cells: Vec<String> = self.cells.iter().take(8).map(|cell| excerpt(cell)).collect();
            let reason =
                format!("--columns names a column {}, but the table's are {}", excerpt(name), cells.join(", "));
            Miss { nearness: self.cells.len(), reason }
        })
    }

    pub fn column(&self, role: Role, place: usize) -> Column {
        let is_named = self.cells.iter().take(place + 1).any(|cell| !is_data(cell)) && !is_data(&self.cells[place]);
        let name = if is_named && self.columns.width() == 0 {
            excerpt(&self.cells[place])
        } else {
            format!("column {}", place + 1)
        };
        Column { role, place, name }
    }

    /// Whether this row is data itself, to judge by a column of positions. It is a miss if the next
    /// row is not, since this one is then a title.
    pub fn is_data(&self, position: &Column) -> Result<bool, Miss> {
        let is_data_in = |row: &[String]| row.get(position.place).is_some_and(|cell| is_data(cell));
        let is_numbered = self.columns.get(position.role).is_some_and(|name| name.parse::<usize>().is_ok());
        if is_numbered && !is_data_in(self.cells) && !is_data_in(self.next) {
            return Err(Miss { nearness: 1, reason: format!("{} holds no positions", position.name) });
        }
        Ok(is_numbered && is_data_in(self.cells))
    }
}

fn is_data(cell: &str) -> bool {
    is_void(cell) || cell.starts_with("0b") || super::real_number(cell).is_some() || !cell.contains(char::is_alphabetic)
}

/// Says which columns have which roles, leaving out what is plain: `score = `i`, total = `k``.
pub(crate) fn describe<'a>(columns: impl IntoIterator<Item = &'a Column>) -> String {
    let renamed = columns.into_iter().filter(|column| heading(&column.name) != column.role.name());
    let pairs: Vec<String> = renamed.map(|column| format!("{} from {}", column.role, column.name)).collect();
    if pairs.is_empty() { String::new() } else { format!(" ({})", pairs.join(", ")) }
}

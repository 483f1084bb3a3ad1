//! The layouts in which people save when to hold.

use super::says::{Said, Says, Verdict};
use super::{grid, proposals};
use crate::Message;
use crate::guest::sheet::{self, Column, Found, Header, Miss, Places, Role, Row};
use crate::guest::{Field, FieldSet, TurnView};
use crate::jeopardy::rules::Rules;

#[expect(clippy::large_enum_variant, reason = "a table has only one")]
pub(super) enum Arrangement {
    Rows {
        position: Vec<(Field, Column)>,
        says: Says,
    },
    /// Thresholds, with one score down the side and the other across the top.
    Grid {
        down: Field,
        across: Vec<(i32, Column)>,
        labels: Option<Column>,
    },
}

/// The fields that a table may have columns for, besides the total.
pub(super) fn position_fields(rules: &Rules) -> impl Iterator<Item = Field> {
    rules.fields().filter(|&field| field != Field::Total && rules.varies(field))
}

impl Arrangement {
    pub fn recognise(rules: &Rules, header: &Header) -> Result<Found<Self>, Miss> {
        if let Some(grid) = grid::recognise(rules, header)? {
            return Ok(grid);
        }
        let mut position = Vec::new();
        for field in position_fields(rules) {
            position.extend(header.find(Role::of(field))?.map(|column| (field, column)));
        }
        let has = |field| position.iter().any(|&(other, _)| other == field);
        let says = Says::recognise(header)?;
        let mut lacks = Vec::new();
        if ![Field::Score, Field::Dice, Field::Strikes].into_iter().any(has) {
            lacks.push("score");
        }
        // Only `sim` writes ranges, and never without this column.
        if matches!(says, Ok(Says::Range { .. })) && rules.varies(Field::Opponent) && !has(Field::Opponent) {
            lacks.push("opponent");
        }
        match says {
            Ok(says) if lacks.is_empty() => {
                let places = Places {
                    position: position.iter().map(|(_, column)| column.place).collect(),
                    verdict: says.columns().iter().map(|column| column.place).collect(),
                    is_data: header.is_data(&position[0].1)?,
                };
                Ok(Found { layout: Self::Rows { position, says }, places })
            }
            _ => {
                let nearness = position.len() + usize::from(says.is_ok());
                let is_worth_proposing = nearness > 0 || header.cells.is_empty();
                let proposals = if is_worth_proposing { proposals::of(rules, header) } else { Vec::new() };
                lacks.extend(says.err());
                let needs = "score, opponent, and either hold_at or total and choice";
                Err(Miss::lacks(needs, nearness, &lacks.join(" and "), proposals))
            }
        }
    }

    /// The fields that tell one position from another.
    pub fn fields(&self) -> FieldSet {
        match self {
            Self::Rows { position, .. } => position.iter().map(|&(field, _)| field).collect(),
            Self::Grid { .. } => [Field::Score, Field::Opponent].into_iter().collect(),
        }
    }

    /// Whether this is the layout that `sim` writes.
    pub fn is_ranges(&self) -> bool {
        matches!(self, Self::Rows { says: Says::Range { .. }, .. })
    }

    /// Adds what a row says. In a grid with no labels, it is the row for the score `unlabelled`.
    pub fn read(&self, row: &Row, unlabelled: i32, said: &mut Said) -> Result<(), Message> {
        match self {
            Self::Rows { position, says } => {
                let mut at = TurnView::default();
                for (field, column) in position {
                    let value = if field.is_truth() {
                        sheet::truth(row.text(column)).ok_or_else(|| row.wrong(column, "true or false"))?.into()
                    } else {
                        row.number(column)?
                    };
                    at = at.with(*field, value);
                }
                says.read(row, at, said)
            }
            Self::Grid { down, across, labels } => {
                let label = labels.as_ref().map_or(Ok(unlabelled), |labels| row.number(labels))?;
                let other = if *down == Field::Score { Field::Opponent } else { Field::Score };
                let at = TurnView::default().with(*down, label);
                Ok(across.iter().try_for_each(|(score, column)| said.threshold(row, column, at.with(other, *score)))?)
            }
        }
    }

    pub fn describe(&self, has_opponent: bool) -> String {
        let (position, says) = match self {
            Self::Grid { down, .. } => {
                let [down, across] = if *down == Field::Score { ["score", "opponent"] } else { ["opponent", "score"] };
                return format!("a grid of thresholds, with the {down} down the side and the {across} across");
            }
            Self::Rows { position, says } => (position, says),
        };
        let columns = sheet::describe(position.iter().map(|(_, column)| column).chain(says.columns()));
        let (what, verdict) = match says {
            Says::Threshold(_) => ("a threshold", None),
            Says::Range { verdict, .. } => ("a range of totals", Some(verdict)),
            Says::Total { verdict, .. } => ("a position", Some(verdict)),
        };
        let how = match verdict {
            Some(Verdict::Truth(_, choice)) => format!(", where true or 1 means {choice}"),
            Some(Verdict::Values { are_turns: false, .. }) => ", playing the greater value".into(),
            Some(Verdict::Values { .. }) => ", playing the fewer turns".into(),
            _ => String::new(),
        };
        let whom = if self.fields().contains(Field::Opponent) || !has_opponent { "" } else { ", for every opponent" };
        format!("{what} in each row{columns}{how}{whom}")
    }
}

//! The layouts in which people save when to hold.

use super::says::{Ruling, Says, Verdict, threshold};
use crate::guest::sheet::{self, Column, Found, Header, Miss, Role, Row};
use crate::guest::{Field, FieldSet, TurnView};
use crate::jeopardy::rules::Rules;

const POSITION: [(Role, Field); 5] = [
    (Role::Score, Field::Score),
    (Role::Opponent, Field::Opponent),
    (Role::Dice, Field::Dice),
    (Role::Strikes, Field::Strikes),
    (Role::Reply, Field::Reply),
];

pub(super) enum Layout {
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

impl Layout {
    pub fn recognise(rules: &Rules, header: &Header) -> Result<Found<Self>, Miss> {
        let mut position = Vec::new();
        for (role, field) in POSITION.into_iter().filter(|&(_, field)| rules.varies(field)) {
            position.extend(header.find(role)?.map(|column| (field, column)));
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
            Ok(mut says) if lacks.is_empty() => {
                if rules.players() == 1
                    && let Says::Total { verdict: Verdict::Values { are_turns, .. }, .. } = &mut says
                {
                    *are_turns = true;
                }
                let is_data = header.is_data(&position[0].1)?;
                let places = position
                    .iter()
                    .map(|(_, column)| column)
                    .chain(says.columns())
                    .map(|column| column.place)
                    .collect();
                Ok(Found { layout: Self::Rows { position, says }, places, is_data })
            }
            _ => {
                let nearness = position.len() + usize::from(says.is_ok());
                lacks.extend(says.err());
                let lacks = if nearness > 0 { format!("; it lacks {}", lacks.join(" and ")) } else { String::new() };
                let reason = format!(
                    "a policy table for this game needs the columns score, opponent, and either hold_at or total and \
                     choice{lacks}. Say which are which by heading or number, as in --columns score=1,opponent=2,hold_at=3 \
                     or --columns score=1,opponent=2,total=3,roll=4, or for a grid --columns score=rows"
                );
                Err(Miss { nearness, reason })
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
    pub fn read(&self, row: &Row, unlabelled: i32, rulings: &mut Vec<Ruling>) -> Result<(), String> {
        match self {
            Self::Rows { position, says } => {
                let mut at = TurnView::default();
                for (field, column) in position {
                    let value = match field {
                        Field::Reply => {
                            sheet::truth(row.text(column)).ok_or_else(|| row.wrong(column, "true or false"))?.into()
                        }
                        _ => row.number(column)?,
                    };
                    at = at.with(*field, value);
                }
                says.read(row, at, rulings)
            }
            Self::Grid { down, across, labels } => {
                let label = labels.as_ref().map_or(Ok(unlabelled), |labels| row.number(labels))?;
                let other = if *down == Field::Score { Field::Opponent } else { Field::Score };
                let at = TurnView::default().with(*down, label);
                across.iter().try_for_each(|(score, column)| threshold(row, column, at.with(other, *score), rulings))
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

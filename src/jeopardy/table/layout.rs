//! The layouts in which people save when to hold, and what one row of each says.

use crate::guest::{Field, FieldSet, TurnView};
use crate::jeopardy::{Choice, Rules};
use crate::sheet::{
    self, Column, Found, Header, Miss, Role, Row, could_be_thousands, excerpt, heading, is_void, real_number,
};

/// The highest total, for a range that has no end.
pub(super) const ENDLESS: u32 = i32::MAX as u32;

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

/// What a row says of its position.
pub(super) enum Says {
    Threshold(Column),
    Range { from: Column, to: Column, verdict: Verdict },
    Total { total: Column, verdict: Verdict },
}

pub(super) enum Verdict {
    /// `roll` or `hold`.
    Word(Column),
    /// True for this choice.
    Truth(Column, Choice),
    /// The value of each choice. With one player it is a number of turns, and less is better.
    Values { roll: Column, hold: Column, are_turns: bool },
}

/// At a position, these totals get this choice.
pub(super) type Ruling = (TurnView, std::ops::RangeInclusive<u32>, Choice);

impl Layout {
    pub fn recognise(rules: &Rules, header: &Header) -> Result<Found<Self>, Miss> {
        if let Some(grid) = super::grid::recognise(rules, header)? {
            return Ok(grid);
        }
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

impl Says {
    /// The inner error names what the header lacks.
    fn recognise(header: &Header) -> Result<Result<Self, &'static str>, Miss> {
        let is_given = |role| header.columns.get(role).is_some();
        if let Some(column) = is_given(Role::HoldAt).then(|| header.find(Role::HoldAt)).transpose()?.flatten() {
            return Ok(Ok(Self::Threshold(column)));
        }
        let range =
            if is_given(Role::Total) { None } else { header.find(Role::TotalFrom)?.zip(header.find(Role::TotalTo)?) };
        let total = if range.is_some() { None } else { header.find(Role::Total)? };
        let verdict = if range.is_some() || total.is_some() { Verdict::recognise(header)? } else { None };
        Ok(match (range, total, verdict) {
            (Some((from, to)), _, Some(verdict)) => Ok(Self::Range { from, to, verdict }),
            (_, Some(total), Some(verdict)) => Ok(Self::Total { total, verdict }),
            (range, total, _) => {
                header.find(Role::HoldAt)?.map(Self::Threshold).ok_or(match range.is_some() || total.is_some() {
                    true => "choice",
                    false => "hold_at or total",
                })
            }
        })
    }

    fn columns(&self) -> Vec<&Column> {
        let (mut columns, verdict) = match self {
            Self::Threshold(column) => return vec![column],
            Self::Range { from, to, verdict } => (vec![from, to], verdict),
            Self::Total { total, verdict } => (vec![total], verdict),
        };
        match verdict {
            Verdict::Word(column) | Verdict::Truth(column, _) => columns.push(column),
            Verdict::Values { roll, hold, .. } => columns.extend([roll, hold]),
        }
        columns
    }

    fn read(&self, row: &Row, at: TurnView, rulings: &mut Vec<Ruling>) -> Result<(), String> {
        let (from, to, verdict) = match self {
            Self::Threshold(column) => return threshold(row, column, at, rulings),
            Self::Range { from, to, verdict } => (row.number(from)?, row.number(to)?, verdict),
            Self::Total { total, verdict } => (row.number(total)?, row.number(total)?, verdict),
        };
        if from < 0 || from > to {
            return Err(format!("the totals {from} to {to} are no range: they must rise, from 0 or more"));
        }
        rulings.extend(verdict.read(row)?.map(|choice| (at, from as u32..=to as u32, choice)));
        Ok(())
    }
}

impl Verdict {
    fn recognise(header: &Header) -> Result<Option<Self>, Miss> {
        // What the user names comes before what the header suggests, and a word before a number.
        let is_given = |role| header.columns.get(role).is_some();
        let any_is_given = [Role::Choice, Role::Roll, Role::Hold].into_iter().any(is_given);
        let find = |role| if any_is_given && !is_given(role) { Ok(None) } else { header.find(role) };
        if let Some(word) = find(Role::Choice)? {
            return Ok(Some(Self::Word(word)));
        }
        Ok(match (find(Role::Roll)?, find(Role::Hold)?) {
            (Some(roll), Some(hold)) => Some(Self::Values { roll, hold, are_turns: false }),
            (Some(roll), None) => Some(Self::Truth(roll, Choice::Roll)),
            (None, Some(hold)) => Some(Self::Truth(hold, Choice::Hold)),
            (None, None) => None,
        })
    }

    /// `None` where the row makes no choice.
    fn read(&self, row: &Row) -> Result<Option<Choice>, String> {
        let (column, if_true) = match self {
            Self::Word(column) => (column, None),
            Self::Truth(column, choice) => (column, Some(*choice)),
            Self::Values { roll, hold, are_turns } => {
                let merit = |column| value(row, column).map(|value| value.map(|it| if *are_turns { -it } else { it }));
                let (roll, hold) = (merit(roll)?, merit(hold)?);
                return Ok(roll.or(hold).map(|_| Choice::hold_if(hold >= roll)));
            }
        };
        let cell = row.text(column);
        let is_any_of = |words: &[&str]| words.iter().any(|word| cell.eq_ignore_ascii_case(word));
        if is_any_of(&["roll", "r"]) || is_any_of(&["hold", "h"]) {
            return Ok(Some(Choice::hold_if(is_any_of(&["hold", "h"]))));
        }
        match (sheet::truth(cell), if_true) {
            (Some(truth), Some(choice)) => Ok(Some(Choice::hold_if(truth == (choice == Choice::Hold)))),
            (Some(_), None) => {
                let name =
                    if column.name.starts_with('`') { heading(&column.name) } else { (column.place + 1).to_string() };
                Err(format!(
                    "{} under {} could mean roll or hold: say --columns roll={name} if 1 or true means roll, or --columns hold={name}",
                    excerpt(cell),
                    column.name
                ))
            }
            _ if is_void(cell) => Ok(None),
            (None, Some(_)) => Err(row.wrong(column, "true or false, or 1 or 0")),
            (None, None) => Err(row.wrong(column, "roll or hold")),
        }
    }
}

fn value(row: &Row, column: &Column) -> Result<Option<f64>, String> {
    let cell = row.text(column);
    let number = real_number(cell.trim_end_matches('%').trim_end()).or_else(|| sheet::truth(cell).map(f64::from));
    if is_void(cell) { Ok(None) } else { number.map(Some).ok_or_else(|| row.wrong(column, "a number")) }
}

fn threshold(row: &Row, column: &Column, at: TurnView, rulings: &mut Vec<Ruling>) -> Result<(), String> {
    let cell = row.text(column);
    if is_void(cell) {
        return Ok(());
    }
    let least = real_number(cell).filter(|&least| least >= 0.0 && !could_be_thousands(cell));
    let least =
        least.ok_or_else(|| row.wrong(column, "a plain total to hold at"))?.ceil().clamp(1.0, ENDLESS.into()) as u32;
    rulings.extend([(at, 0..=least - 1, Choice::Roll), (at, least..=ENDLESS, Choice::Hold)]);
    Ok(())
}

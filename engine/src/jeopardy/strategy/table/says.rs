//! What one row of a table says about when to hold.

use std::ops::RangeInclusive;

use crate::guest::sheet::{
    self, Column, Columns, Header, Miss, Role, Row, could_be_thousands, excerpt, is_void, real_number,
};
use crate::guest::{Field, TurnView};
use crate::jeopardy::play::Choice;
use crate::{Message, message};

/// The highest total, for a range that has no end.
pub(super) const ENDLESS: u32 = i32::MAX as u32;

/// At a position, these totals get this choice.
pub(super) type Ruling = (TurnView, RangeInclusive<u32>, Choice);

/// What the rows have said.
#[derive(Default)]
pub(super) struct Said {
    /// Those that have not been taken yet.
    pub rulings: Vec<Ruling>,
    /// The lowest and the highest of all the thresholds.
    extremes: Option<(f64, f64)>,
    pub has_fractions: bool,
    /// For each row with the values of both choices: the score that holding leads to, and the value of that.
    held: Vec<(f64, f64)>,
    has_negative_values: bool,
}

impl Said {
    /// Whether the thresholds are really chances, or marks of true and false.
    pub fn is_values(&self) -> bool {
        self.extremes.is_some_and(|(lowest, highest)| lowest < 1.0 && highest < 2.0 && highest > 0.0)
    }

    /// Whether the values cannot be numbers of turns, which are never negative and fall as the score rises.
    pub fn has_rewards(&self) -> bool {
        let Some(&(_, first)) = self.held.first() else { return self.has_negative_values };
        let mean_score = self.held.iter().map(|(score, _)| score).sum::<f64>() / self.held.len() as f64;
        let rise: f64 = self.held.iter().map(|(score, value)| (score - mean_score) * (value - first)).sum();
        self.has_negative_values || rise > 0.0
    }

    pub fn threshold(&mut self, row: &Row, column: &Column, at: TurnView) -> Result<(), String> {
        let cell = row.text(column);
        if is_void(cell) {
            return Ok(());
        }
        let least = real_number(cell).filter(|&least| least >= 0.0 && !could_be_thousands(cell));
        let least = least.ok_or_else(|| row.wrong(column, "a plain total to hold at"))?;
        let (lowest, highest) = self.extremes.unwrap_or((least, least));
        self.extremes = Some((lowest.min(least), highest.max(least)));
        self.has_fractions |= least.ceil() != least;
        let least = least.ceil().clamp(1.0, ENDLESS.into()) as u32;
        self.rulings.extend([(at, 0..=least - 1, Choice::Roll), (at, least..=ENDLESS, Choice::Hold)]);
        Ok(())
    }
}

/// What a row says of its position.
pub(super) enum Says {
    Threshold(Column),
    Range { from: Column, to: Column, verdict: Verdict },
    Total { total: Column, verdict: Verdict },
}

pub(super) enum Verdict {
    /// `roll` or `hold`. The user's columns are kept for a hint, should it have 1 and 0.
    Word(Column, Columns),
    /// True for this choice.
    Truth(Column, Choice),
    /// The value of each choice. With one player it may be a number of turns, so that less is better.
    Values { roll: Column, hold: Column, are_turns: bool },
}

impl Says {
    /// The inner error names what the header lacks.
    pub fn recognise(header: &Header) -> Result<Result<Self, &'static str>, Miss> {
        let is_given = |role| header.columns.get(role).is_some();
        if let Some(column) = is_given(Role::HOLD_AT).then(|| header.find(Role::HOLD_AT)).transpose()?.flatten() {
            return Ok(Ok(Self::Threshold(column)));
        }
        let range = if is_given(Role::of(Field::Total)) {
            None
        } else {
            header.find(Role::TOTAL_FROM)?.zip(header.find(Role::TOTAL_TO)?)
        };
        let total = if range.is_some() { None } else { header.find(Role::of(Field::Total))? };
        let verdict = if range.is_some() || total.is_some() { Verdict::recognise(header)? } else { None };
        Ok(match (range, total, verdict) {
            (Some((from, to)), _, Some(verdict)) => Ok(Self::Range { from, to, verdict }),
            (_, Some(total), Some(verdict)) => Ok(Self::Total { total, verdict }),
            (range, total, _) => {
                header.find(Role::HOLD_AT)?.map(Self::Threshold).ok_or(match range.is_some() || total.is_some() {
                    true => "choice",
                    false => "hold_at or total",
                })
            }
        })
    }

    pub fn take_values_as_turns(&mut self) {
        if let Self::Total { verdict: Verdict::Values { are_turns, .. }, .. } = self {
            *are_turns = true;
        }
    }

    pub fn columns(&self) -> Vec<&Column> {
        let (mut columns, verdict) = match self {
            Self::Threshold(column) => return vec![column],
            Self::Range { from, to, verdict } => (vec![from, to], verdict),
            Self::Total { total, verdict } => (vec![total], verdict),
        };
        match verdict {
            Verdict::Word(column, _) | Verdict::Truth(column, _) => columns.push(column),
            Verdict::Values { roll, hold, .. } => columns.extend([roll, hold]),
        }
        columns
    }

    pub fn read(&self, row: &Row, at: TurnView, said: &mut Said) -> Result<(), Message> {
        let (from, to, verdict) = match self {
            Self::Threshold(column) => return Ok(said.threshold(row, column, at)?),
            Self::Range { from, to, verdict } => (row.number(from)?, row.number(to)?, verdict),
            Self::Total { total, verdict } => (row.number(total)?, row.number(total)?, verdict),
        };
        if from < 0 || from > to {
            return Err(format!("the totals {from} to {to} are no range: they must rise, from 0 or more").into());
        }
        if let Verdict::Values { roll, hold, are_turns: true } = verdict {
            let (roll, hold) = (value(row, roll)?, value(row, hold)?);
            said.has_negative_values |= roll.into_iter().chain(hold).any(|value| value < 0.0);
            said.held.extend(hold.map(|hold| (f64::from(at.get(Field::Score)) + f64::from(from), hold)));
        }
        said.rulings.extend(verdict.read(row)?.map(|choice| (at, from as u32..=to as u32, choice)));
        Ok(())
    }
}

impl Verdict {
    fn recognise(header: &Header) -> Result<Option<Self>, Miss> {
        // What the user names comes before what the header suggests, and a word before a number.
        let is_given = |role| header.columns.get(role).is_some();
        let any_is_given = [Role::CHOICE, Role::ROLL, Role::HOLD].into_iter().any(is_given);
        let find = |role| if any_is_given && !is_given(role) { Ok(None) } else { header.find(role) };
        if let Some(word) = find(Role::CHOICE)? {
            return Ok(Some(Self::Word(word, header.columns.without(Role::CHOICE))));
        }
        Ok(match (find(Role::ROLL)?, find(Role::HOLD)?) {
            (Some(roll), Some(hold)) => Some(Self::Values { roll, hold, are_turns: false }),
            (Some(roll), None) => Some(Self::Truth(roll, Choice::Roll)),
            (None, Some(hold)) => Some(Self::Truth(hold, Choice::Hold)),
            (None, None) => None,
        })
    }

    /// `None` where the row makes no choice.
    fn read(&self, row: &Row) -> Result<Option<Choice>, Message> {
        let column = match self {
            Self::Word(column, _) | Self::Truth(column, _) => column,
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
        match (sheet::truth(cell), self) {
            (Some(truth), Self::Truth(_, choice)) => Ok(Some(Choice::hold_if(truth == (*choice == Choice::Hold)))),
            (Some(_), Self::Word(_, others)) => {
                let [roll, hold] = [Role::ROLL, Role::HOLD].map(|role| others.with(role, &column.key).hint());
                let doubt = format!("{} under {} could mean roll or hold", excerpt(cell), column.name);
                Err(message!("{doubt}: say ", roll, " if 1 or true means roll, or ", hold))
            }
            _ if is_void(cell) => Ok(None),
            (_, Self::Truth(..)) => Err(row.wrong(column, "true or false, or 1 or 0").into()),
            _ => Err(row.wrong(column, "roll or hold").into()),
        }
    }
}

fn value(row: &Row, column: &Column) -> Result<Option<f64>, String> {
    let cell = row.text(column);
    let number = real_number(cell.trim_end_matches('%').trim_end()).or_else(|| sheet::truth(cell).map(f64::from));
    if is_void(cell) { Ok(None) } else { number.map(Some).ok_or_else(|| row.wrong(column, "a number")) }
}

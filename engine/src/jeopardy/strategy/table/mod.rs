//! Policy tables: a strategy's choices as CSV, for people and spreadsheets.

mod arrangement;
mod grid;
mod patched;
mod proposals;
mod says;
mod write;

use std::collections::HashSet;

use rustc_hash::FxHashMap;

use self::arrangement::Arrangement;
pub use self::patched::Patched;
use self::says::{ENDLESS, Ruling, Said};
use super::Strategy;
use crate::guest::sheet::{NoRow, Refusal, Sheet};
use crate::guest::{Field, FieldSet, TurnView};
use crate::jeopardy::play::{Choice, PastGoal, Turn};
use crate::jeopardy::rules::{Position, Rules};
use crate::{Answer, Columns, Error, Remark, Result};

const HOLDS_VALUES: &str = "it holds values from 0 to 1, such as chances of winning, and no choices. A table that \
                            lacks choices cannot play: give the total to hold at, or for each total a choice or the \
                            values of both choices";

/// A run of turn totals with one choice.
#[derive(Clone, Copy, Debug)]
struct Span {
    from: u32,
    to: u32,
    choice: Choice,
    line: u64,
}

/// A strategy read from a policy table. It fails where the table is silent.
#[derive(Clone, Debug)]
pub struct Table {
    rules: Rules,
    /// The fields that it has columns for, besides the total.
    fields: FieldSet,
    /// By those fields, in rising order with no overlap.
    spans: FxHashMap<TurnView, Vec<Span>>,
    past_goal: PastGoal,
    remarks: Vec<Remark>,
}

impl Table {
    /// Reads a table for these rules from the bytes of a file, in any layout that its header makes plain.
    pub fn read(rules: &Rules, csv: &[u8], columns: &Columns) -> Result<Self> {
        let refusal = match Self::read_as(rules, csv, columns) {
            Ok((_, said)) if said.is_values() => return Err(Error::in_text(None, HOLDS_VALUES)),
            Ok((table, _)) => return Ok(table),
            Err(refusal) => refusal,
        };
        let mut may_be_values = false;
        let fault = refusal.explain(&mut |proposed| {
            let Ok((table, said)) = Self::read_as(rules, csv, proposed) else { return false };
            may_be_values |= said.is_values() && said.has_fractions && table.is_dense();
            may_be_values || !said.has_fractions && table.is_dense() && table.opens_by_rolling()
        });
        Err(if may_be_values { Error::in_text(None, HOLDS_VALUES) } else { fault })
    }

    fn read_as(rules: &Rules, csv: &[u8], columns: &Columns) -> Result<(Self, Said), Refusal> {
        match Self::read_once(rules, csv, columns, rules.players() == 1)? {
            (_, said) if said.has_rewards() => Self::read_once(rules, csv, columns, false),
            read => Ok(read),
        }
    }

    fn read_once(rules: &Rules, csv: &[u8], columns: &Columns, has_turns: bool) -> Result<(Self, Said), Refusal> {
        let (sheet, mut layout) = Sheet::open(csv, columns, &|header| Arrangement::recognise(rules, header))?;
        if let (Arrangement::Rows { says, .. }, true) = (&mut layout, has_turns) {
            says.take_values_as_turns();
        }
        let mut table = Self {
            rules: rules.clone(),
            fields: layout.fields(),
            spans: FxHashMap::default(),
            past_goal: PastGoal::Holds,
            remarks: Vec::new(),
        };
        let mut said = Said::default();
        let mut unlabelled = rules.start();
        let mut passed_over = 0;
        let mut highest = rules.goal();
        let read = sheet.read(rules.name(), &rules.settings(), &mut |row| {
            layout.read(row, unlabelled, &mut said)?;
            unlabelled += rules.unit() as i32;
            let mut is_used = false;
            for ruling in said.rulings.drain(..) {
                highest = highest.max(ruling.0.get(Field::Score));
                match table.check_scores(ruling.0) {
                    Ok(()) => is_used |= table.add(ruling, row.line)?,
                    Err(why) if layout.is_ranges() => {
                        return Err(format!("the table is for other rules, or mistyped: {why}").into());
                    }
                    Err(_) => {}
                }
            }
            passed_over += usize::from(!is_used);
            Ok(())
        });
        if let Err(refusal) = read {
            // Rows may seem to disagree only because a column was not recognised.
            let lacks_a_field = arrangement::position_fields(rules).any(|field| !table.fields.contains(field));
            let proposals = if lacks_a_field { proposals::of(rules, &sheet.header(columns)) } else { Vec::new() };
            return Err(Refusal { proposals, ..refusal });
        }

        let rounding = if said.has_fractions { ", with fractions rounded up" } else { "" };
        let layout = layout.describe(rules.varies(Field::Opponent));
        table.remarks.push(Remark::Reading(format!("read as {layout}{rounding}{}", sheet.left_out(passed_over))));
        if highest > rules.goal() {
            let warning =
                format!("it has scores up to {highest}, so it may be for a higher goal than {}", rules.goal());
            table.remarks.push(Remark::Warning(warning));
        }
        let most_dice = rules.stages().iter().map(|stage| stage.dice.into()).max().unwrap_or(0);
        if let Some(dice) = table.values(Field::Dice).into_iter().max().filter(|&dice| dice > most_dice) {
            let warning = format!("it has rows for {dice} dice, so it may be for more dice than {most_dice}");
            table.remarks.push(Remark::Warning(warning));
        }
        Ok((table, said))
    }

    fn values(&self, field: Field) -> HashSet<i32> {
        self.spans.keys().map(|at| at.get(field)).collect()
    }

    /// Whether it has a good part of the pairs of its scores, unlike a column of row numbers beside one of scores.
    fn is_dense(&self) -> bool {
        let pairs = self.values(Field::Score).len() * self.values(Field::Opponent).len();
        self.rules.steals() || 3 * self.spans.len() >= pairs
    }

    /// Whether it rolls on the lowest total of the game's first turn, as any real strategy does.
    fn opens_by_rolling(&self) -> bool {
        let opening = Turn::new(&self.rules, self.rules.opening(), 0, 0).view().only(self.fields);
        self.spans.get(&opening).and_then(|spans| spans.first()).is_some_and(|span| span.choice == Choice::Roll)
    }

    /// How it was read, and any warnings.
    pub fn remarks(&self) -> Vec<Remark> {
        self.remarks.clone()
    }

    fn check_scores(&self, at: TurnView) -> Result<(), String> {
        let rules = &self.rules;
        let score = if self.fields.contains(Field::Score) { at.get(Field::Score) } else { rules.start() };
        let any_opponent = if rules.steals() { (2 * rules.start()).saturating_sub(score) } else { rules.start() };
        let opponent = if self.fields.contains(Field::Opponent) { at.get(Field::Opponent) } else { any_opponent };
        rules.check_scores(Position { score, opponent })
    }

    /// Says whether the ruling covers any real choice.
    fn add(&mut self, (at, totals, choice): Ruling, line: u64) -> Result<bool, String> {
        // A total of 0 and one that wins outright are no real choice, whatever the row says of them.
        let has_score = self.fields.contains(Field::Score);
        let need =
            if has_score { self.rules.need(Position { score: at.get(Field::Score), opponent: 0 }) } else { ENDLESS };
        let may_be_answered =
            self.rules.varies(Field::Reply) && (!self.fields.contains(Field::Reply) || at.get(Field::Reply) == 1);
        let highest = if may_be_answered { ENDLESS } else { need - 1 };
        let mut new = Span { from: (*totals.start()).max(1), to: highest.min(*totals.end()), choice, line };
        if new.from > new.to {
            return Ok(false);
        }
        if has_score && new.to >= need && choice == Choice::Roll {
            self.past_goal = PastGoal::AskedBeforeReply;
        }
        let spans = self.spans.entry(at).or_default();
        let met = spans.partition_point(|span| span.to < new.from)..spans.partition_point(|span| span.from <= new.to);
        for old in &spans[met.clone()] {
            if old.choice != choice {
                let place: String =
                    self.fields.iter().map(|field| format!("{} {}, ", field.name(), at.get(field))).collect();
                let total = old.from.max(*totals.start());
                return Err(format!(
                    "this says {choice} at {place}total {total}, but line {} says {}",
                    old.line, old.choice
                ));
            }
            new = Span { from: new.from.min(old.from), to: new.to.max(old.to), ..*old };
        }
        spans.splice(met, [new]);
        Ok(true)
    }

    /// The last span that starts at or below the turn's total.
    fn span_below(&self, turn: &Turn) -> Option<&Span> {
        turn.note(self.fields.with(Field::Total));
        let spans = self.spans.get(&turn.view().only(self.fields))?;
        spans[..spans.partition_point(|span| span.from <= turn.total)].last()
    }

    fn look_up(&self, turn: &Turn) -> Option<Choice> {
        let choice = self.span_below(turn).filter(|span| turn.total <= span.to).map(|span| span.choice);
        let has_won = || self.past_goal != PastGoal::Holds && turn.total >= self.rules.need(turn.position);
        choice.or_else(|| has_won().then_some(Choice::Hold))
    }
}

impl Strategy for Table {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        let Some(choice) = self.look_up(turn) else {
            // So that only a hole that play reaches counts.
            turn.note(FieldSet::default().with(Field::Score));
            return Err(NoRow.into());
        };
        Ok(choice)
    }

    fn past_goal(&self) -> PastGoal {
        self.past_goal
    }
}

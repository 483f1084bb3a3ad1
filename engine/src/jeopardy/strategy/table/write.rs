//! Writing a strategy as a table.

use super::{Span, Table};
use crate::error::if_answered;
use crate::guest::Field;
use crate::jeopardy::play::{Choice, Turn};
use crate::jeopardy::policy::Policy;
use crate::jeopardy::rules::{HIGHEST_TOTAL, Rules, Spot};
use crate::jeopardy::strategy::Strategy;
use crate::run::try_map;
use crate::{Error, Key, Message, Result, RowSink, cells, message};

impl Table {
    /// Writes the choices of `strategy` in every position, even those that its own play avoids, so
    /// that the table can be edited. Those that it fails to answer are left out. It is an error if
    /// it counts rolls, leaves a choice to chance, or keeps other dice than a throw's first option.
    pub fn write(rules: &Rules, strategy: &dyn Strategy, out: &mut dyn RowSink) -> Result<()> {
        rules.check_table()?;
        if rules.has_options() && !Policy::new(rules, strategy)?.takes_first_options() {
            return Err(cannot_hold("chooses which dice to keep, since a table always takes the most points"));
        }
        let fields: Vec<Field> = rules.fields().filter(|&field| field != Field::Total).collect();
        let header =
            fields.iter().map(|field| field.name()).chain(["total_from", "total_to", "choice", "game", "rules"]);
        out.header(&header.collect::<Vec<_>>())?;

        let made_for = cells![rules.name(), rules.settings()];
        for spots in rules.layout().spots(rules.grid).collect::<Vec<_>>().chunks(4096) {
            let ask = |&spot: &Spot| {
                turns(rules, spot).map(|turn| Ok((turn.view(), spans(turn, strategy)?))).collect::<Result<Vec<_>>>()
            };
            for (view, spans) in try_map(spots, ask)?.into_iter().flatten() {
                for Span { from, to, choice, .. } in spans {
                    let position = fields.iter().map(|&field| field.cell(view.get(field)));
                    let row = position.chain(cells![from, to, choice.to_string()]).chain(made_for.clone());
                    out.row(&row.collect::<Vec<_>>())?;
                }
            }
        }
        Ok(())
    }
}

/// The turn at `spot`, in each stage that allows a choice.
fn turns(rules: &Rules, spot: Spot) -> impl Iterator<Item = Turn<'_>> {
    let stages = (0..rules.stages().len()).filter(|&stage| !rules.stages()[stage].must_throw);
    stages.map(move |stage| {
        let mut turn = Turn::at(rules, spot);
        turn.stage = stage;
        turn.rolls = 1;
        turn
    })
}

fn spans(mut turn: Turn, strategy: &dyn Strategy) -> Result<Vec<Span>> {
    let rules = turn.rules();
    let unit = rules.unit();
    let need = rules.grid.need(turn.spot());
    let throws_on = strategy.past_goal().is_asked(turn.reply);
    let mut spans = Vec::<Span>::new();
    // Past the goal, it goes as far as one more throw could lead.
    let mut end = if throws_on { need + rules.stages.widest + rules.stages.forced_run } else { need };
    for units in 1..HIGHEST_TOTAL.max(need) {
        if units >= end {
            break;
        }
        turn.total = units * unit;
        let Some(choice) = if_answered(turn.ask(strategy))? else { continue };
        if turn.take_read().contains(Field::Rolls) || matches!(choice, Choice::HoldWith(_)) {
            return Err(cannot_hold("counts rolls or plays by chance"));
        }
        if units >= need && choice == Choice::Roll {
            if !turn.reply && turn.may_hold() {
                return Err(cannot_hold(message!(
                    "rolls on after it has won: mend it, or set ",
                    Key::Option("as_written"),
                    "=false"
                )));
            }
            end = end.max(units + 1 + rules.stages.widest + rules.stages.forced_run);
        }
        match spans.last_mut() {
            Some(last) if last.choice == choice && last.to + unit == turn.total => last.to = turn.total,
            _ => spans.push(Span { from: turn.total, to: turn.total, choice, line: 0 }),
        }
    }
    Ok(spans)
}

fn cannot_hold(does: impl Into<Message>) -> Error {
    Error::setting(message!("a policy table cannot hold a strategy that ", does.into()))
}

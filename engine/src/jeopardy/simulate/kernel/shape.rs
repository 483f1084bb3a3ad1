//! A policy for a simple die, in the form that the kernel reads fastest.

use crate::Chance;
use crate::jeopardy::play::Choice;
use crate::jeopardy::policy::{Chart, Plan, Playbook, Steps};
use crate::jeopardy::rules::Layout;

/// Above any turn total, or number of rolls.
pub(super) const NEVER: u16 = i16::MAX as u16;

#[derive(Debug)]
pub(super) enum Shape {
    /// Holds at this total or more.
    Threshold(u16),
    /// Holds after this many rolls.
    Rolls(u16),
    /// Holds with this chance after every roll.
    Gamble(Chance),
    /// For each cell of the layout: the first total that holds, and in the high half the next that does something
    /// else. A turn that stops between the two is settled. The rest are played again by the plain game.
    Table { stops: Vec<u32>, layout: Layout },
}

impl Shape {
    pub fn of(book: &Playbook) -> Option<Self> {
        let (grid, first_total) = (book.rules.grid, book.rules.stages()[0].outcomes[0].options[0].units);
        // The count of rolls and the luck of a gamble would both have to pause while holding is forbidden.
        let holds_freely = grid.opening == 1 && !grid.has_replies();
        let only = book.only_plan().map(|plan| &plan.holds[0]);
        let shape = match (only.and_then(Chart::totals).map(Steps::changes), only.and_then(roll_count)) {
            (Some([(_, Choice::Roll)]), _) => Self::Threshold(NEVER),
            (Some(&[(total, Choice::Hold)] | &[(_, Choice::Roll), (total, Choice::Hold)]), _) => {
                Self::Threshold(total as u16)
            }
            // The kernel tosses until a game holds, even past a bust, which takes too long at a small chance.
            (Some(&[(_, Choice::Roll), (total, Choice::HoldWith(chance))]), _)
                if holds_freely && total == first_total && chance.probability() >= 0.1 =>
            {
                Self::Gamble(chance)
            }
            (_, Some(rolls)) if holds_freely => Self::Rolls(rolls as u16),
            _ => {
                let stops: Vec<[u16; 2]> = book.plans.iter().map(|plan| first_stop(plan)).collect();
                let stops = book.turns.cells.iter().map(|&place| stops[place as usize]);
                // Replaying most turns would be slower than playing them plainly in the first place.
                let unsettled = stops.clone().filter(|&[hold, other]| hold < NEVER && other <= hold + 1).count();
                let stops: Vec<u32> = stops.map(|[hold, other]| u32::from(hold) | u32::from(other) << 16).collect();
                (2 * unsettled < stops.len()).then_some(Self::Table { stops, layout: book.turns.layout })?
            }
        };
        super::games::fits(book).then_some(shape)
    }
}

/// The rolls after which a chart holds, if they alone decide.
fn roll_count(chart: &Chart<Choice>) -> Option<u32> {
    let [(_, before), (rolls, after)] = chart.0.changes() else { return None };
    (before.changes() == [(0, Choice::Roll)] && after.changes() == [(0, Choice::Hold)]).then_some(*rolls)
}

fn first_stop(plan: &Plan) -> [u16; 2] {
    let Some(totals) = plan.holds[0].totals() else { return [0, 0] };
    let mut changes = totals.changes().iter().skip_while(|(_, choice)| *choice == Choice::Roll);
    match (changes.next(), changes.next()) {
        (None, _) => [NEVER, NEVER],
        (Some(&(hold, Choice::Hold)), other) => [hold as u16, other.map_or(NEVER, |&(total, _)| total as u16)],
        (Some(&(gamble, _)), _) => [gamble as u16; 2],
    }
}

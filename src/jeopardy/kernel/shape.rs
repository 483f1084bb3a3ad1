//! A policy in the form that the kernel reads fastest.

use crate::Chance;
use crate::jeopardy::plan::Plan;
use crate::jeopardy::{Choice, Policy, Rules};

/// Above any turn total, or number of rolls.
pub(super) const NEVER: u16 = i16::MAX as u16;

pub(super) enum Shape {
    /// Holds at this total or more.
    Threshold(u16),
    /// Holds after this many rolls.
    Rolls(u16),
    /// Holds with this chance after every roll.
    Gamble(Chance),
    /// A pair for each position: the first total that holds, and the next that does something else.
    /// A turn that stops between the two is settled. The rest are played again by the plain game.
    /// The pair's place is the mover's need, plus `stride` times the waiter's.
    Table { stops: Vec<u16>, stride: u32 },
    /// Left to the plain game.
    Other,
}

impl Shape {
    pub fn of(policy: &Policy) -> Self {
        let rules = policy.rules();
        let Some(plan) = policy.only_plan() else { return Self::table(policy, rules) };
        let first_total = rules.safe_faces().next().unwrap_or(1);
        match (plan.totals().map(|totals| &totals.changes()[1..]), plan.roll_count()) {
            (Some([]), _) => Self::Threshold(NEVER),
            (Some(&[(total, Choice::Hold)]), _) => Self::Threshold(total as u16),
            // The kernel tosses until every game has held, which takes too long at a small chance.
            (Some(&[(total, Choice::HoldWith(chance))]), _) if total == first_total && chance.probability() >= 0.1 => {
                Self::Gamble(chance)
            }
            (_, Some(rolls)) => Self::Rolls(rolls as u16),
            (Some(_), _) if rules.positions().len() <= 1 << 20 => Self::table(policy, rules),
            _ => Self::Other,
        }
    }

    fn table(policy: &Policy, rules: &Rules) -> Self {
        // Where points are stolen, one need gives the other.
        let stride = if rules.steals() { 0 } else { rules.span() + 1 };
        let mut stops = vec![0; 2 * ((rules.most_need() + 1) * stride.max(1)) as usize];
        for position in rules.positions() {
            let place = rules.need(position) + stride * rules.need(position.swapped());
            stops[2 * place as usize..][..2].copy_from_slice(&first_stop(policy.plan(position)));
        }
        Self::Table { stops, stride }
    }
}

fn first_stop(plan: &Plan) -> [u16; 2] {
    match plan.totals().map(|totals| &totals.changes()[1..]) {
        Some([]) => [NEVER, NEVER],
        Some(&[(hold, Choice::Hold)]) => [hold as u16, NEVER],
        Some(&[(hold, Choice::Hold), (other, _), ..]) => [hold as u16, other as u16],
        _ => [0, 0],
    }
}

//! What exact work will take, known before it starts.
//!
//! The times are rounded timings. No clock is read, so what is worked out unasked is the same on every machine.

use super::asked;
use super::layout::Layout;
use crate::scorecard::{Player, Policy, Rules, Scorecard};
use crate::{Error, Expense, Payoff, Result};

const MOST_BYTES: u64 = 4_000_000_000;
const FLOAT: u64 = size_of::<f64>() as u64;

/// That of solving the whole game, or an error if it is too large.
pub fn solving_expense(rules: &Rules) -> Result<Expense> {
    of_solving(rules, &Layout::whole(rules))
}

/// That of playing for a payoff from this card. It takes a moment to find, unless it is plainly past `most` nanoseconds.
pub fn payoff_expense(rules: &Rules, card: Scorecard, payoff: &Payoff, most: u64) -> Result<Expense> {
    let least = of_solving(rules, &Layout::new(rules, card.filled))?;
    if least.nanoseconds > most { Ok(least) } else { of_solving(rules, &Layout::with_scores(rules, card, payoff)) }
}

/// That of [`final_scores`](super::final_scores).
pub fn final_scores_expense(rules: &Rules, card: Scorecard) -> Result<Expense> {
    of_distribution(rules, &Layout::new(rules, card.filled))
}

/// That of [`evaluate`](super::evaluate), or an error if it is too large.
pub fn evaluation_expense(policy: &Policy) -> Result<Expense> {
    match &policy.player {
        Player::Own(strategy) => asked::expense(policy.rules(), &**strategy),
        _ => of_evaluating(policy.rules(), &policy.layout()),
    }
}

/// That of [`distribution`](super::distribution()), or an error if it is too large.
pub fn distribution_expense(rules: &Rules) -> Result<Expense> {
    of_distribution(rules, &Layout::whole(rules))
}

/// The positions that can follow from a card, unless even the cards are too many.
pub(super) fn layout(rules: &Rules, card: Scorecard, payoff: Option<&Payoff>) -> Result<Layout> {
    let cards = Layout::new(rules, card.filled);
    of_solving(rules, &cards)?;
    Ok(payoff.map_or(cards, |payoff| Layout::with_scores(rules, card, payoff)))
}

pub(super) fn of_solving(rules: &Rules, layout: &Layout) -> Result<Expense> {
    let bytes = FLOAT * (layout.size() + layout.widest());
    checked("solving this game", layout.size() * planning(rules), bytes)
}

pub(super) fn of_evaluating(rules: &Rules, layout: &Layout) -> Result<Expense> {
    let bytes = FLOAT * (layout.size() + 4 * layout.widest());
    checked("working out the exact figures", layout.size() * 2 * planning(rules), bytes)
}

pub(super) fn of_distribution(rules: &Rules, layout: &Layout) -> Result<Expense> {
    let scores = u64::from(rules.most_score()) / 12;
    let steps = rules.marks().all.len() as u64 / 3;
    let bytes = FLOAT * (layout.size() + layout.widest() * (scores + 4 * steps));
    let nanoseconds = layout.size() * (2 * planning(rules) + steps * (50 + scores / 2));
    checked("working out the exact distribution", nanoseconds, bytes)
}

/// The nanoseconds that one card's turn takes.
fn planning(rules: &Rules) -> u64 {
    let lattice = rules.lattice();
    let passes = 2 * usize::from(rules.rolls() - 1) * lattice.throws.start * lattice.sides;
    100 + (passes + lattice.throws.len() * rules.boxes() / 2) as u64 / 6
}

fn checked(work: &'static str, nanoseconds: u64, bytes: u64) -> Result<Expense> {
    if bytes > MOST_BYTES {
        let [needed, most] = [bytes, MOST_BYTES].map(|bytes| bytes.div_ceil(1_000_000_000));
        let remedy = "Fewer boxes or a lower `bonus_at` take less, and a simulation needs little";
        return Err(Error::too_large(format!(
            "{work} would take {needed} GB of memory, and the limit is {most}. {remedy}"
        )));
    }
    Ok(Expense { work, nanoseconds, bytes })
}

//! A card that chooses its dice: a threshold and a bonus for each number of dice left, whatever the scores.

use super::Card;
use super::search::{ROUNDING, Search};
use super::worth::Worth;
use crate::jeopardy::policy::Policy;
use crate::run::try_map;
use crate::{Error, Result};

/// Each round tunes every number, for the visits that the card of the round before makes.
const ROUNDS: u64 = 4;

pub fn search(search: &Search) -> Result<Card> {
    let (form, rules) = (&search.form, &search.form.rules);
    let mut dice: Vec<u8> = rules.stages().iter().map(|stage| stage.dice).collect();
    dice.sort_unstable();
    let mut card = Card {
        scores: vec![rules.score(rules.grid.lowest())],
        opponents: vec![rules.score(rules.grid.lowest())],
        stages: form.stages.clone(),
        thresholds: vec![vec![Some(rules.break_even().max(rules.grid.least * rules.unit())); form.stages.len()]],
        bonuses: dice.into_iter().map(|dice| (dice, 0)).collect(),
    };
    let mut visits = search.visits(&search.flow(&search.yardstick.policy)?);
    let mut best = (f64::MIN, card.clone());
    for round in 1..=ROUNDS {
        card = tune(search, &Worth::new(form, &search.yardstick.values, &visits), card, round == 1)?;
        let Some(flow) = search.flow_if_ending(&Policy::new(rules, &card)?)? else { break };
        let merit = search.merit(Some(&flow));
        if merit <= best.0 + ROUNDING {
            break;
        }
        best = (merit, card.clone());
        visits = search.visits(&flow);
        search.watcher.progress(round, ROUNDS);
    }
    Ok(best.1)
}

/// One of a card's numbers, by its place.
#[derive(Clone, Copy)]
enum Number {
    Threshold(usize),
    Bonus(usize),
}

/// Moves each number in turn for as long as that gains, by strides that halve.
fn tune(search: &Search, worth: &Worth, mut card: Card, is_rough: bool) -> Result<Card> {
    let rules = &search.form.rules;
    let rate = |card: &Card| -> Result<f64> {
        let policy = Policy::new(rules, card)?;
        Ok(worth.of(policy.book.plan(rules.grid.widest_spot()), 0..search.form.rows).iter().flatten().sum())
    };
    let (unit, need) = (rules.unit(), rules.grid.need(rules.grid.widest_spot()));
    let mut best = rate(&card)?;
    let thresholds = (0..card.stages.len()).map(Number::Threshold);
    for number in thresholds.chain((0..card.bonuses.len()).map(Number::Bonus)) {
        let mut value = match number {
            Number::Threshold(place) => card.thresholds[0][place].map_or(need, |points| points / unit),
            Number::Bonus(place) => card.bonuses[place].1 / unit,
        };
        let mut stride = if is_rough { rules.break_even() / unit / 2 } else { value / 8 }.max(1);
        while stride > 0 {
            if search.watcher.should_stop() {
                return Err(Error::Stopped);
            }
            let tried = try_map(&[value.saturating_sub(stride), (value + stride).min(need)], |&value| {
                let mut card = card.clone();
                match number {
                    Number::Threshold(place) => {
                        card.thresholds[0][place] = (value < need).then(|| value.max(rules.grid.least) * unit);
                    }
                    Number::Bonus(place) => card.bonuses[place].1 = value * unit,
                }
                rate(&card).map(|worth| (worth, value, card))
            })?;
            match tried.into_iter().find(|&(worth, ..)| worth > best + ROUNDING) {
                // A threshold for many dice can be far off, so a stride that gains grows.
                Some(better) => ((best, value, card), stride) = (better, stride + stride / 2),
                None => stride /= 2,
            }
        }
    }
    Ok(card)
}

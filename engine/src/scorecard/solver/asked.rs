//! The exact results of a strategy that has to be asked, on a card that is small enough to ask about every position.
//!
//! Such a strategy sees its score, so cards that the solver takes as one are kept apart here.

use std::collections::{BTreeMap, BTreeSet};

use super::Exact;
use crate::scorecard::{Choice, Faces, Player, Policy, Rules, Scorecard, State, Strategy};
use crate::{Distribution, Error, Expense, Figures, Measure, Result, Watcher};

const MOST_QUESTIONS: usize = 5_000_000;
const QUESTIONS_AT_ONCE: usize = 20_000;
/// In nanoseconds: the time of an ordinary answer, and the time past which a strategy counts as slow.
const USUAL_ANSWER: u64 = 3_000;
const SLOW_ANSWER: u64 = 100_000;

type Chances<T> = BTreeMap<T, f64>;

/// All that asking about every position has shown.
#[derive(Debug)]
pub struct Asked {
    pub exact: Exact,
    pub scores: Distribution<f64>,
}

/// What that takes at most, or an error if the card is too large.
pub fn expense(rules: &Rules, strategy: &dyn Strategy) -> Result<Expense> {
    let per_card = rules.lattice().throws.len() * usize::from(rules.rolls());
    let cards = count_cards(rules, MOST_QUESTIONS / per_card).ok_or_else(|| {
        Error::too_large(
            "this card has too many positions to ask a strategy about them all, so it has no exact figures. \
             Simulate it, or review it for its gap to perfect play",
        )
    })?;
    let measured = strategy.time_per_answer().as_nanos() as u64;
    let answer = if measured > SLOW_ANSWER { measured } else { USUAL_ANSWER };
    Ok(Expense { work: "asking about every position", nanoseconds: (cards * per_card) as u64 * answer, bytes: 0 })
}

/// How many cards any play can come to before its last turn is over, unless that is more than `most`.
fn count_cards(rules: &Rules, most: usize) -> Option<usize> {
    let mut cards = BTreeSet::from([rules.blank()]);
    let mut count = 1;
    for _ in 1..rules.boxes() {
        let mut next = BTreeSet::new();
        for card in cards {
            for throw in rules.lattice().all_throws() {
                next.extend(rules.allowed(card, throw).map(|place| rules.with_throw(card, throw, place)));
            }
            if count + next.len() > most {
                return None;
            }
        }
        count += next.len();
        cards = next;
    }
    Some(count)
}

/// Follows the chance of every card from the first turn to the last.
pub fn ask_everywhere(policy: &Policy, watcher: &dyn Watcher) -> Result<Asked> {
    let Player::Own(strategy) = &policy.player else { return Err(Error::setting("this policy needs no asking")) };
    let rules = policy.rules();
    watcher.expect(expense(rules, &**strategy)?);
    let mut boxes = vec![Figures::from([(Measure::MeanScore, 0.0), (Measure::ZeroRate, 0.0)]); rules.boxes()];
    let mut cards = Chances::from([(rules.blank(), 1.0)]);
    for turn in 0..rules.boxes() {
        watcher.progress(turn as u64, rules.boxes() as u64);
        let starts: Vec<(Scorecard, f64)> = std::mem::take(&mut cards).into_iter().collect();
        for starts in starts.chunks(QUESTIONS_AT_ONCE.div_ceil(rules.lattice().throws.len())) {
            if watcher.should_stop() {
                return Err(Error::Stopped);
            }
            for (state, place, chance) in play_turn(policy, &**strategy, starts)? {
                let points = rules.mark(state.card, state.dice, place).points;
                *boxes[place].entry(Measure::MeanScore).or_default() += chance * f64::from(points);
                *boxes[place].entry(Measure::ZeroRate).or_default() += if points == 0 { chance } else { 0.0 };
                *cards.entry(rules.with_throw(state.card, state.dice, place)).or_default() += chance;
            }
        }
    }
    Ok(sum_up(rules, &cards, boxes))
}

/// Each way in which the turns from these cards end: the last throw, the box that it fills, and its chance.
fn play_turn(
    policy: &Policy,
    strategy: &dyn Strategy,
    starts: &[(Scorecard, f64)],
) -> Result<Vec<(State, usize, f64)>> {
    let rules = policy.rules();
    let mut kept: Chances<(Scorecard, Faces)> =
        starts.iter().map(|&(card, chance)| ((card, Faces::NONE), chance)).collect();
    let mut stopped = Chances::new();
    let mut ends = Vec::new();
    for rolls_left in (0..rules.rolls()).rev() {
        let mut thrown = if rolls_left == 0 { std::mem::take(&mut stopped) } else { Chances::new() };
        for ((card, dice), chance) in std::mem::take(&mut kept) {
            let outcomes = rules.lattice().outcomes(dice);
            for &throw in outcomes {
                *thrown.entry((card, throw)).or_default() += chance / outcomes.len() as f64;
            }
        }
        let states: Vec<State> = thrown.keys().map(|&(card, dice)| State { card, dice, rolls_left }).collect();
        let choices = policy.ask(strategy, &states)?;
        for ((state, choice), chance) in states.into_iter().zip(choices).zip(thrown.into_values()) {
            match choice {
                Choice::Keep(dice) if dice == state.dice => *stopped.entry((state.card, dice)).or_default() += chance,
                Choice::Keep(dice) => *kept.entry((state.card, dice)).or_default() += chance,
                Choice::Fill(place) => ends.push((state, place, chance)),
            }
        }
    }
    Ok(ends)
}

fn sum_up(rules: &Rules, cards: &Chances<Scorecard>, boxes: Vec<Figures<f64>>) -> Asked {
    let mut scores = Chances::new();
    let mut bonus_rate = 0.0;
    for (&card, &chance) in cards {
        *scores.entry(card.score.into()).or_default() += chance;
        bonus_rate += if rules.has_bonus(card) { chance } else { 0.0 };
    }
    let scores = Distribution::new(scores);
    let mut figures = Figures::from([(Measure::MeanScore, scores.mean())]);
    figures.extend(rules.target().map(|target| (Measure::TargetRate, target.mean(&scores))));
    if rules.bonus().is_some() {
        figures.insert(Measure::BonusRate, f64::min(bonus_rate, 1.0));
    }
    Asked { exact: Exact { figures, spread: scores.spread(), boxes }, scores }
}

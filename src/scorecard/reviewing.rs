//! Where a strategy for a scorecard game loses, in words.

use super::{Choice, Gist, Mistake, MistakeGroup, Policy, Rules, Solution, State, words};
use crate::family::{Losses, SampledLosses};
use crate::report::{Cell, cells};
use crate::study::{Action, Finding, Habit, Loss, Place};
use crate::{Error, Measure, Result, Run};

pub const COLUMNS: [&str; 5] = ["dice", "rolls_left", "upper", "score", "open"];

pub fn losses(policy: &Policy, best: &Solution, run: &Run) -> Result<Losses> {
    let rules = policy.rules();
    let review = super::review(policy, best, run)?;
    let gap = review.gap.ok_or(Error::Stopped)?;
    let games = review.simulation.games;
    let loss = |mistake: &Mistake| loss(rules, mistake, games);
    let together = |group: &MistakeGroup| Loss {
        visits: group.count as f64 / games as f64,
        cost: group.cost() / group.count as f64,
        ..loss(&group.worst)
    };
    let mut findings: Vec<Finding> = Vec::new();
    for group in &review.groups {
        let worst = loss(&group.worst);
        let words = finding(rules, group);
        let place = findings.iter().take_while(|finding| finding.words != words).count();
        if place == findings.len() {
            findings.push(Finding { words, loss: 0.0, worst });
        }
        let finding = &mut findings[place];
        finding.loss += group.cost() / games as f64;
        finding.worst = if worst.cost > finding.worst.cost { worst } else { finding.worst };
    }
    findings.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    let result = review.simulation.figures[&Measure::MeanScore];
    let sampled = SampledLosses { games, result, gap, groups: review.groups.iter().map(together).collect() };
    Ok(Losses { positions: review.costliest.iter().map(loss).collect(), findings, sampled: Some(sampled) })
}

fn loss(rules: &Rules, &Mistake { state, made, best, cost, count, .. }: &Mistake, games: u64) -> Loss {
    let habit = match (made, best) {
        (Choice::Fill(_), _) => "fills the wrong box",
        (_, Choice::Fill(_)) => "throws again too often",
        (Choice::Keep(kept), _) if kept == state.dice() => "stops too early",
        _ => "keeps the wrong dice",
    };
    let action = |choice| match choice {
        Choice::Keep(kept) => Action::keeping(rules.faces(kept)),
        Choice::Fill(place) => Action::Fill(rules.name(place)),
    };
    let visits = count as f64 / games as f64;
    Loss { place: Place::Scorecard(state), choice: action(made), best: action(best), visits, cost, habit: Habit(habit) }
}

/// What the strategy does, as in "keeps a pair where it should keep one die".
fn finding(rules: &Rules, &MistakeGroup { made, best, .. }: &MistakeGroup) -> String {
    match (made, best) {
        (Gist::Score(place), Gist::Zero(_)) => format!("scores in {} where it should take a 0", rules.name(place)),
        (Gist::Score(place), _) => format!("scores in {} where another box is better", rules.name(place)),
        (Gist::Zero(place), _) => format!("takes a 0 in {} where another box is better", rules.name(place)),
        (Gist::Stop, _) => "stops where it should throw again".into(),
        (_, Gist::Stop) => "throws again where it should stop and score".into(),
        _ if made == best => format!("keeps {} where other faces are better", kept(made)),
        _ => format!("keeps {} where it should keep {}", kept(made), kept(best)),
    }
}

fn kept(gist: Gist) -> &'static str {
    match gist {
        Gist::Nothing => "nothing",
        Gist::Alike(1) => "one die",
        Gist::Alike(2) => "a pair",
        Gist::Alike(_) => "three or more alike",
        Gist::Pairs => "two pairs",
        Gist::Different => "a few unlike dice",
        _ => "like dice with odd ones",
    }
}

fn state(place: Place) -> Option<State> {
    if let Place::Scorecard(state) = place { Some(state) } else { None }
}

/// A cell for each of the [`COLUMNS`].
pub fn cells(rules: &Rules, place: Place) -> Vec<Cell> {
    let Some(state) = state(place) else { return Vec::new() };
    let card = state.card();
    let open = rules.open_names(card).join(" ");
    cells![words::dice(rules, state.dice()), state.rolls_left(), card.upper(), card.score(), open].into()
}

/// A position as a sentence begins with it.
pub fn situation(rules: &Rules, place: Place) -> Option<String> {
    state(place).map(|state| super::advice::Standpoint { rules: rules.clone(), state }.to_string())
}

#[cfg(feature = "plot")]
pub fn bearings(rules: &Rules) -> [crate::report::Bearing; 2] {
    use crate::report::Bearing;

    let turn = Bearing {
        name: "Turn",
        read: |place| state(place).map_or(0, |state| state.card().turns_taken() as i64 + 1),
        at_least: vec![1, rules.boxes() as i64],
        step: 1,
    };
    let throws = Bearing {
        name: "Throws left",
        read: |place| state(place).map_or(0, |state| state.rolls_left().into()),
        at_least: vec![0, i64::from(rules.rolls()) - 1],
        step: 1,
    };
    [turn, throws]
}

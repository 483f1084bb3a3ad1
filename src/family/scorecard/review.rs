//! Where a strategy for a scorecard game loses, in words.

use std::collections::BTreeMap;
use std::sync::Arc;

use sim_engine::scorecard::{self as engine, Choice, Gist, Mistake, MistakeGroup, Policy, Rules, Solution};

use super::advice::CardPosition;
use super::words;
use crate::family::owned;
use crate::model::{Finding, LazyList, Loss, LossMap, Losses, MapAxis, MapPoint, SampledLosses, Weight};
use crate::{Error, Result, Run, cells};

pub fn losses(policy: &Policy, best: &Solution, run: &Run) -> Result<Losses> {
    let rules = policy.rules().clone();
    let review = engine::review(policy, best, run)?;
    let games = review.simulation.games;
    let result = review.simulation.figures[&best.measure()];
    Ok(Losses {
        columns: owned(["dice", "rolls_left", "upper", "score", "open"]).into(),
        findings: findings(&rules, &review.groups, games),
        map: map(&rules, review.groups, games),
        positions: LazyList::new(&Arc::new(review.costliest), move |mistake| loss(&rules, mistake, games)),
        sampled: Some(SampledLosses {
            games,
            scores: review.simulation.scores,
            result,
            gap: review.gap.ok_or(Error::Stopped)?,
        }),
    })
}

fn loss(rules: &Rules, &Mistake { state, made, best, cost, count }: &Mistake, games: u64) -> Loss {
    let card = state.card();
    let open = rules.open_names(card).join(" ");
    Loss {
        position: cells![words::dice(rules, state.dice()), state.rolls_left(), card.upper(), card.score(), open].into(),
        situation: Some(CardPosition::new(rules, state).to_string()),
        choice: words::choice(rules, made),
        best: words::choice(rules, best),
        weight: Weight { visits: count as f64 / games as f64, cost },
    }
}

fn habit(mistake: &Mistake) -> &'static str {
    match (mistake.made, mistake.best) {
        (Choice::Fill(_), _) => "fills the wrong box",
        (_, Choice::Fill(_)) => "throws again too often",
        (Choice::Keep(kept), _) if kept == mistake.state.dice() => "stops too early",
        _ => "keeps the wrong dice",
    }
}

/// Like mistakes are taken together, at the position of their costliest.
fn map(rules: &Rules, groups: Vec<MistakeGroup>, games: u64) -> LossMap {
    let point = move |group: &MistakeGroup| {
        let state = group.worst.state;
        let at = [state.card().turns_taken() as i64 + 1, state.rolls_left().into()];
        let weight = Weight { visits: group.count as f64 / games as f64, cost: group.cost() / group.count as f64 };
        MapPoint { at, habit: habit(&group.worst), loss: weight.loss() }
    };
    let axes = [
        MapAxis { name: "Turn".into(), at_least: vec![1, rules.boxes() as i64], step: 1 },
        MapAxis { name: "Throws left".into(), at_least: vec![0, i64::from(rules.rolls()) - 1], step: 1 },
    ];
    LossMap { axes, points: LazyList::new(&Arc::new(groups), point) }
}

fn findings(rules: &Rules, groups: &[MistakeGroup], games: u64) -> Vec<Finding> {
    let mut kinds: BTreeMap<_, Vec<&MistakeGroup>> = BTreeMap::new();
    for group in groups {
        kinds.entry((deed(rules, group), habit(&group.worst))).or_default().push(group);
    }
    let finding = |((deed, habit), groups): ((String, &str), Vec<&MistakeGroup>)| {
        let example = typical(&groups);
        let loss_in_all: f64 = groups.iter().map(|group| group.cost()).sum();
        Finding {
            habit: habit.into(),
            words: deed,
            loss: loss_in_all / games as f64,
            example: loss(rules, &example.worst, games),
        }
    };
    let mut findings: Vec<Finding> = kinds.into_iter().map(finding).collect();
    findings.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    findings
}

/// Of the groups whose cost is of the middle size, that which comes up most. There must be some.
fn typical<'a>(groups: &[&'a MistakeGroup]) -> &'a MistakeGroup {
    let count = |most: u32| groups.iter().filter(|it| it.worst.size() <= most).map(|it| it.count).sum::<u64>();
    let middle = (0..u64::BITS).find(|&size| 2 * count(size) >= count(u64::BITS));
    let of_that_size = groups.iter().copied().filter(|it| Some(it.worst.size()) == middle);
    of_that_size.max_by_key(|it| it.count).unwrap_or(groups[0])
}

/// What the strategy does, as in "keeps a pair where other dice are better".
fn deed(rules: &Rules, &MistakeGroup { made, best, .. }: &MistakeGroup) -> String {
    let name = |place| if rules.is_upper(place) { "an upper box" } else { rules.name(place) };
    match (made, best) {
        (Gist::Score(_), Gist::Zero(_)) => "scores where it should take a 0".into(),
        (Gist::Score(place), _) => format!("scores in {} where another box is better", name(place)),
        (Gist::Zero(_), _) => "takes a 0 where another box is better".into(),
        (Gist::Stop, _) => "stops where it should throw again".into(),
        (_, Gist::Stop) => "throws again where it should stop and score".into(),
        _ => format!("keeps {} where other dice are better", kept(made)),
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

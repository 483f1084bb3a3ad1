//! Where a strategy for a tile game loses, in words.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use sim_engine::tiles::{Decision, Departure, DiceCount, Removal, Rules};

use super::advice::throw_name;
use crate::family::owned;
use crate::model::{LazyList, Loss, LossMap, Losses, MapAxis, MapPoint, Weight};

pub fn losses(rules: &Rules, mut departures: Vec<Departure>) -> Losses {
    departures.sort_by(|a, b| weight(b).loss().total_cmp(&weight(a).loss()));
    let departures = Arc::new(departures);
    let [of_losses, of_points] = [rules.clone(), rules.clone()];
    let positions = LazyList::new(&departures, move |it| loss(&of_losses, it));
    let points = LazyList::new(&departures, move |it| point(&of_points, it));
    let map = LossMap { axes: axes(rules, &departures), points };
    Losses::by_zone(owned(["open", "throw"]).into(), positions, map, departures.iter().map(Zone::of))
}

fn weight(departure: &Departure) -> Weight {
    Weight { visits: departure.chance, cost: departure.made.cost }
}

fn loss(rules: &Rules, departure: &Departure) -> Loss {
    Loss {
        position: vec![departure.open.to_string().into(), throw_name(rules, departure.throw).into()],
        situation: None,
        choice: departure.made.decision.to_string(),
        best: departure.best.to_string(),
        weight: weight(departure),
    }
}

fn point(rules: &Rules, departure: &Departure) -> MapPoint {
    let at = [Zone::of(departure).0.into(), departure.open.len() as i64];
    MapPoint { at, habit: habit(rules, departure), loss: weight(departure).loss() }
}

fn habit(rules: &Rules, departure: &Departure) -> &'static str {
    match (departure.made.decision, departure.best) {
        (Decision::Take(taken), Decision::Take(best)) => {
            match (departure.throw.and_then(|throw| rules.letter(throw, taken)), taken.len().cmp(&best.len())) {
                (Some(Removal::Sum), _) => "takes the sum where the faces are better",
                (Some(Removal::Double), _) => "takes the faces where the sum is better",
                (_, Ordering::Less) => "takes too few tiles",
                (_, Ordering::Greater) => "takes too many tiles",
                _ if taken > best => "takes too high a tile",
                _ => "takes too low a tile",
            }
        }
        (Decision::Throw(DiceCount::One), _) => "throws one die where two are better",
        _ => "throws two dice where one is better",
    }
}

fn axes(rules: &Rules, departures: &[Departure]) -> [MapAxis; 2] {
    let has_before = departures.iter().any(|departure| departure.throw.is_none());
    let throw = if has_before { "Throw (0 is before it)" } else { "Throw" };
    [
        MapAxis { name: throw.into(), at_least: vec![2, 2 * i64::from(rules.die().sides())], step: 1 },
        MapAxis { name: "Tiles open".into(), at_least: vec![1, rules.board().size().into()], step: 1 },
    ]
}

/// The total of the throw, which is 0 before it.
#[derive(PartialEq, Eq, Hash)]
struct Zone(u32);

impl Zone {
    fn of(departure: &Departure) -> Self {
        Self(departure.throw.map_or(0, |throw| throw.total()))
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0 { Ok(()) } else { write!(f, " on a throw of {}", self.0) }
    }
}

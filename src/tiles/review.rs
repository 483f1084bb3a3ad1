//! Where a strategy for a tile game loses, in words.

use std::cmp::Ordering;
use std::fmt;

use super::{Decision, Departure, DiceCount, Removal, Rules};
use crate::study::{Action, Finding, Habit, Loss, Place, gather};

pub fn loss(rules: &Rules, departure: &Departure) -> Loss {
    let Departure { open, throw, best, chance, ref made, .. } = *departure;
    let habit = match (made.decision, best) {
        (Decision::Take(taken), Decision::Take(best)) => {
            match (throw.and_then(|throw| rules.letter(throw, taken)), taken.len().cmp(&best.len())) {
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
    };
    Loss {
        place: Place::Tiles { open, throw },
        choice: Action::Tiles(made.decision),
        best: Action::Tiles(best),
        visits: chance,
        cost: made.cost,
        habit: Habit(habit),
    }
}

/// The total of the throw, which is 0 before it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Zone(u32);

impl Zone {
    fn of(place: Place) -> Self {
        if let Place::Tiles { throw: Some(throw), .. } = place { Self(throw.total()) } else { Self(0) }
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0 { Ok(()) } else { write!(f, " on a throw of {}", self.0) }
    }
}

pub fn findings(losses: &[Loss]) -> Vec<Finding> {
    gather(losses, Zone::of)
}

#[cfg(feature = "plot")]
pub fn bearings(rules: &Rules, losses: &[Loss]) -> [crate::report::Bearing; 2] {
    use crate::report::Bearing;

    let has_before = losses.iter().any(|loss| Zone::of(loss.place) == Zone(0));
    let throw = Bearing {
        name: if has_before { "Throw (0 is before it)" } else { "Throw" },
        read: |place| Zone::of(place).0.into(),
        at_least: vec![2, 2 * i64::from(rules.die().sides())],
        step: 1,
    };
    let open = Bearing {
        name: "Tiles open",
        read: |place| if let Place::Tiles { open, .. } = place { open.len() as i64 } else { 0 },
        at_least: vec![1, rules.board().size().into()],
        step: 1,
    };
    [throw, open]
}

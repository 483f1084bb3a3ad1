//! Where a strategy for a roll-or-hold game loses, in words.

use std::fmt;

use super::{Mistake, Moment, Rules, Slip};
use crate::study::{Action, Finding, Habit, Loss, Place, gather};
use crate::words::{counted, dice_count, grouped};

pub fn loss(Mistake { moment, slip, visits, cost, .. }: Mistake) -> Loss {
    let (choice, best, habit) = match slip {
        Slip::Holds => (Action::Hold, Action::Roll, "holds too early"),
        Slip::Rolls => (Action::Roll, Action::Hold, "rolls too long"),
        Slip::KeepsMore => (Action::KeepMore, Action::KeepFewer, "sets too many dice aside"),
        Slip::KeepsFewer => (Action::KeepFewer, Action::KeepMore, "sets too few dice aside"),
        Slip::KeepsOthers => (Action::KeepPoorer, Action::KeepRicher, "sets the wrong dice aside"),
    };
    Loss { place: Place::Turn(moment), choice, best, visits, cost, habit: Habit(habit) }
}

pub fn findings(rules: &Rules, losses: &[Loss]) -> Vec<Finding> {
    let cuts = Cuts::new(*rules, losses);
    gather(losses, |place| if let Place::Turn(moment) = place { cuts.zone(moment) } else { Zone::Level })
}

#[cfg(feature = "plot")]
pub fn bearings(rules: &Rules) -> [crate::report::Bearing; 2] {
    use crate::Field;

    fn get(place: Place, field: Field) -> i64 {
        if let Place::Turn(moment) = place { moment.get(field).unwrap_or(0).into() } else { 0 }
    }
    let bearing = |name, read, at_least| crate::report::Bearing { name, read, at_least, step: rules.unit().into() };
    let scores = || vec![rules.start().into(), i64::from(rules.goal()) - 1];
    let up = match rules.steals() || rules.players() == 1 {
        true => bearing("Turn total", (|place| get(place, Field::Total)) as fn(Place) -> i64, Vec::new()),
        false => bearing("The opponent's score", |place| get(place, Field::Opponent), scores()),
    };
    [bearing("Its score", |place| get(place, Field::Score), scores()), up]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Zone {
    OpponentLate(i32),
    /// With the cut that the opponent is under, where that does not go without saying.
    Late(i32, Option<i32>),
    /// The rest come before either of the two above.
    Stage {
        dice: Option<u8>,
        strikes: Option<u8>,
    },
    Behind(i32),
    Ahead(i32),
    Level,
    Under(i32),
}

/// Where the end of a game begins, and what counts as a lead.
struct Cuts {
    rules: Rules,
    opponent_late: i32,
    late: i32,
    lead: i32,
}

impl Cuts {
    /// The end begins at the round score past which the loss is most out of proportion to the way left.
    fn new(rules: Rules, losses: &[Loss]) -> Self {
        let span = rules.goal() - rules.start();
        let grain = 10_i32.pow((span / 10).max(1).ilog10());
        let tenths = |tenths: i32| (span * tenths / 10 / grain * grain).max(1);
        let whole: f64 = losses.iter().map(Loss::loss).sum();
        let late = |score: fn(&Moment) -> i32| {
            let excess = |cut: i32| {
                let is_past = |loss: &&Loss| matches!(&loss.place, Place::Turn(place) if score(place) >= cut);
                losses.iter().filter(is_past).map(Loss::loss).sum::<f64>()
                    - whole * f64::from(rules.goal() - cut) / f64::from(span)
            };
            let cuts = (6..=9).map(|part| rules.start() + tenths(part)).map(|cut| (excess(cut), cut));
            cuts.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(rules.goal(), |(_, cut)| cut)
        };
        Self { rules, opponent_late: late(|place| place.opponent), late: late(|place| place.score), lead: tenths(1) }
    }

    fn zone(&self, Moment { score, opponent, dice, strikes, .. }: Moment) -> Zone {
        match self.rules.players() > 1 {
            true if opponent >= self.opponent_late => Zone::OpponentLate(self.opponent_late),
            _ if score >= self.late => {
                Zone::Late(self.late, (self.rules.players() > 1 && !self.rules.steals()).then_some(self.opponent_late))
            }
            _ if dice.is_some() || strikes.is_some() => Zone::Stage { dice, strikes },
            false => Zone::Under(self.late),
            true if opponent - score >= self.lead => Zone::Behind(self.lead),
            true if score - opponent >= self.lead => Zone::Ahead(self.lead),
            true => Zone::Level,
        }
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OpponentLate(score) => write!(f, " once the opponent has {} or more", grouped(score)),
            Self::Late(score, None) => write!(f, " once it has {} or more", grouped(score)),
            Self::Late(score, Some(opponent)) => {
                write!(f, " once it has {} or more, and the opponent under {}", grouped(score), grouped(opponent))
            }
            Self::Stage { dice, strikes } => {
                let dice = dice.map(|dice| format!("{} to throw", dice_count(dice)));
                let parts: Vec<String> =
                    dice.into_iter().chain(strikes.map(|it| counted(it.into(), "strike"))).collect();
                write!(f, " with {}, before the endgame", parts.join(" and "))
            }
            Self::Behind(lead) => write!(f, " when {} or more behind, before the endgame", grouped(lead)),
            Self::Ahead(lead) => write!(f, " when {} or more ahead, before the endgame", grouped(lead)),
            Self::Level => f.write_str(" when about level, before the endgame"),
            Self::Under(score) => write!(f, " while it has under {}", grouped(score)),
        }
    }
}

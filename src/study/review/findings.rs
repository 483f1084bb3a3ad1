//! Thousands of losses, gathered into a few plain statements.
//!
//! The positions are cut into zones that do not overlap, and a finding is one kind of fault in one
//! zone. So every loss is in just one finding, and the findings too add up to the gap.

use std::collections::HashMap;
use std::fmt;

use super::loss::{Fault, Loss, Place};
use crate::jeopardy::{self, Moment};
use crate::words::{counted, dice_count, grouped, sort_by};

/// A kind of mistake, and what it costs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What the strategy does wrong and when, as in "holds too early once the opponent has 80 or more".
    pub words: String,
    /// What that costs in the average game.
    pub loss: f64,
    /// The costliest case of it.
    pub worst: Loss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Zone {
    BeforeThrow,
    Throw(u32),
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
    rules: jeopardy::Rules,
    opponent_late: i32,
    late: i32,
    lead: i32,
}

/// The costliest first. `losses` must be in that order too.
pub fn findings(losses: &[Loss], rules: Option<jeopardy::Rules>) -> Vec<Finding> {
    let cuts = rules.map(|rules| Cuts::new(rules, losses));
    let (mut places, mut findings) = (HashMap::<(Fault, Zone), usize>::new(), Vec::new());
    for loss in losses {
        let zone = match (loss.place, &cuts) {
            (Place::Turn(place), Some(cuts)) => cuts.zone(place),
            (Place::Tiles { throw: Some(throw), .. }, _) => Zone::Throw(throw.total()),
            _ => Zone::BeforeThrow,
        };
        let place = *places.entry((loss.fault, zone)).or_insert_with(|| {
            findings.push(Finding { words: format!("{}{zone}", loss.fault), loss: 0.0, worst: *loss });
            findings.len() - 1
        });
        findings[place].loss += loss.loss();
    }
    sort_by(&mut findings, |a, b| b.loss.total_cmp(&a.loss));
    findings
}

impl Cuts {
    /// The end begins at the round score past which the loss is most out of proportion to the way left.
    fn new(rules: jeopardy::Rules, losses: &[Loss]) -> Self {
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
    /// Follows a fault, with its own space in front.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BeforeThrow => Ok(()),
            Self::Throw(total) => write!(f, " on a throw of {total}"),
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

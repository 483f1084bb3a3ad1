//! Where a strategy for a roll-or-hold game loses, in words.

use std::fmt;
use std::sync::Arc;

use sim_engine::Field;
use sim_engine::jeopardy::{Mistake, Moment, Rules, Slip};

use super::advice;
use crate::model::{LazyList, Loss, LossMap, Losses, MapAxis, MapPoint, Weight};
use crate::words::{counted, dice_count, grouped};

pub fn losses(rules: &Rules, mut mistakes: Vec<Mistake>) -> Losses {
    mistakes.sort_by(|a, b| weight(b).loss().total_cmp(&weight(a).loss()));
    let mistakes = Arc::new(mistakes);
    let columns = rules.fields().map(|field| Field::name(field).into()).collect();
    let cuts = Cuts::new(rules, &mistakes);
    let zones = mistakes.iter().map(|mistake| match mistake.slip {
        Slip::HoldsFarTooEarly | Slip::RollsFarTooLong | Slip::RollsOnAWin => Zone::Anywhere,
        _ => cuts.zone(mistake.moment),
    });
    Losses::by_zone(columns, LazyList::new(&mistakes, loss), map(rules, &mistakes), zones)
}

fn weight(mistake: &Mistake) -> Weight {
    Weight { visits: mistake.visits, cost: mistake.cost }
}

/// What the strategy does, what is best, and the habit that this shows.
fn words(slip: Slip) -> [&'static str; 3] {
    match slip {
        Slip::Holds => ["hold", "roll", "holds too early"],
        Slip::Rolls => ["roll", "hold", "rolls too long"],
        Slip::HoldsFarTooEarly => ["hold", "roll", "holds far too early"],
        Slip::RollsFarTooLong => ["roll", "hold", "rolls far too long"],
        Slip::RollsOnAWin => ["roll", "hold", "rolls on after it has won"],
        Slip::KeepsMore => ["keep more dice", "keep fewer dice", "sets too many dice aside"],
        Slip::KeepsFewer => ["keep fewer dice", "keep more dice", "sets too few dice aside"],
        Slip::KeepsOthers => ["keep fewer points", "keep more points", "sets the wrong dice aside"],
    }
}

fn loss(mistake: &Mistake) -> Loss {
    let [choice, best, _] = words(mistake.slip);
    let position = advice::cells(mistake.moment).collect();
    Loss { position, situation: None, choice: choice.into(), best: best.into(), weight: weight(mistake) }
}

fn map(rules: &Rules, mistakes: &Arc<Vec<Mistake>>) -> LossMap {
    let is_by_total = rules.steals() || rules.players() == 1;
    let axis = |name: &str, at_least| MapAxis { name: name.into(), at_least, step: rules.unit().into() };
    let scores = || vec![rules.start().into(), i64::from(rules.goal()) - 1];
    let up = if is_by_total { axis("Turn total", Vec::new()) } else { axis("The opponent's score", scores()) };
    let point = move |mistake: &Mistake| {
        let Moment { score, opponent, total, .. } = mistake.moment;
        let [.., habit] = words(mistake.slip);
        let up = if is_by_total { total.into() } else { opponent.into() };
        MapPoint { at: [score.into(), up], habit, loss: weight(mistake).loss() }
    };
    LossMap { axes: [axis("Its score", scores()), up], points: LazyList::new(mistakes, point) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Zone {
    Anywhere,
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
struct Cuts<'a> {
    rules: &'a Rules,
    opponent_late: i32,
    late: i32,
    lead: i32,
}

impl<'a> Cuts<'a> {
    /// The end begins at the round score past which the loss is most out of proportion to the way left.
    fn new(rules: &'a Rules, mistakes: &[Mistake]) -> Self {
        let span = rules.goal() - rules.start();
        let grain = 10_i32.pow((span / 10).max(1).ilog10());
        let tenths = |tenths: i32| (span * tenths / 10 / grain * grain).max(1);
        let whole: f64 = mistakes.iter().map(|it| weight(it).loss()).sum();
        let late = |score: fn(&Moment) -> i32| {
            let excess = |cut: i32| {
                let past = mistakes.iter().filter(|mistake| score(&mistake.moment) >= cut);
                past.map(|it| weight(it).loss()).sum::<f64>() - whole * f64::from(rules.goal() - cut) / f64::from(span)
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
            Self::Anywhere => Ok(()),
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

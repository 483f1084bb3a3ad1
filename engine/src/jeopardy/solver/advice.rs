//! What a solution says about one position.

use std::sync::Arc;

use super::layers::Node;
use super::optimal::Solution;
use super::sweep::{Odds, Sweep, beats};
use crate::jeopardy::play::{Choice, PastGoal, Pick, Turn};
use crate::jeopardy::policy::{Playbook, TurnState};
use crate::jeopardy::rules::{HIGHEST_TOTAL, Keep, Position, Seat};
use crate::jeopardy::strategy::Strategy;
use crate::{Answer, Error, Field, FieldSet, Measure, Result};

/// Where a choice leads, with the solution's play after it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outlook {
    /// What is done.
    pub choice: Choice,
    /// The chance of winning, which is 1 for a player who is alone.
    pub win_rate: f64,
    /// What it leads to in [`Solution::measure`].
    pub value: f64,
    /// What it gives up in that measure, against the best choice.
    pub cost: f64,
}

/// Where an option of a throw leads, with the solution's play after it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct KeepOutlook {
    /// What is kept.
    pub option: Keep,
    /// The best choice after that.
    pub then: Choice,
    /// What it leads to in [`Solution::measure`].
    pub value: f64,
    /// What it gives up in that measure, against the best option.
    pub cost: f64,
}

impl Solution {
    /// What it plays for: the win rate, or for one player the turns still to come, this one included.
    pub fn measure(&self) -> Measure {
        if self.rules().players() == 1 { Measure::MeanTurns } else { Measure::WinRate }
    }

    /// Rates rolling and holding at a turn total, which may be 0 or enough to win. The best is first.
    pub fn advise(&self, position: Position, total: u32) -> Result<[Outlook; 2]> {
        self.rules().check_scores(position).map_err(Error::Position)?;
        self.rate(&Turn::new(self.rules(), position, total, 1))
    }

    /// Rates the choices that the rules leave in a turn: rolling, and holding where that is allowed. The best is first.
    pub fn advise_turn(&self, turn: &Turn) -> Result<Vec<Outlook>> {
        let (mut rated, rules) = (self.rate(turn)?.to_vec(), self.rules());
        let may_hold = turn.may_hold() && (!turn.is_reply() || turn.total >= rules.need(turn.position));
        rated.retain(|it| if it.choice == Choice::Hold { may_hold } else { !may_hold || !turn.is_reply() });
        rated[0].cost = 0.0;
        Ok(rated)
    }

    /// Rates the `options` of the throw just made, whose points are not yet in the total. The best is first.
    pub fn advise_keep(&self, turn: &Turn, options: &[Keep]) -> Result<Vec<KeepOutlook>> {
        let (sweep, _, at) = self.swept(turn)?;
        if !turn.standing().outcomes.iter().any(|outcome| outcome.options == options) {
            return Err(Error::Position("no throw of this turn has those options".into()));
        }
        let mut rated: Vec<(Keep, Odds)> = options.iter().map(|option| (*option, sweep.take(at, option))).collect();
        let best = rated.iter().map(|it| it.1).reduce(|best, odds| if beats(odds, best) { odds } else { best });
        let cost = |odds| best.map_or(0.0, |best| shortfall(best, odds));
        rated.sort_by(|a, b| cost(a.1).total_cmp(&cost(b.1)));
        let outlook = |(option, odds): (Keep, Odds)| KeepOutlook {
            option,
            then: Choice::hold_if(sweep.holds(TurnState { stage: option.next, total: at.total + option.units, ..at })),
            value: self.value(odds),
            cost: cost(odds),
        };
        Ok(rated.into_iter().map(outlook).collect())
    }

    pub(super) fn value(&self, [wins, losses]: Odds) -> f64 {
        if self.measure() == Measure::WinRate { wins / (wins + losses) } else { 1.0 + losses }
    }

    fn rate(&self, turn: &Turn) -> Result<[Outlook; 2]> {
        let (mut sweep, node, at) = self.swept(turn)?;
        let (roll, hold) = (sweep.roll(at), self.values.after(node, at.total, None));
        let mut rated = [(Choice::Roll, roll), (Choice::Hold, hold)];
        rated.rotate_left(if at.total == 0 { beats(hold, roll) } else { sweep.holds(at) }.into());
        let best = rated[0].1;
        Ok(rated.map(|(choice, odds)| Outlook {
            choice,
            win_rate: if self.measure() == Measure::WinRate { self.value(odds) } else { 1.0 },
            value: self.value(odds),
            cost: shortfall(best, odds),
        }))
    }

    fn swept(&self, turn: &Turn) -> Result<(Sweep, Node, TurnState)> {
        self.check(turn)?;
        let (node, mut sweep) = (Node { seat: Seat::Player, spot: turn.spot() }, Sweep::new(self.rules()));
        // Totals past the one at which it must hold are all alike.
        let most = self.book.limits(node.spot).most;
        if most > HIGHEST_TOTAL {
            return Err(Error::Position("no reply could catch up with such a lead".into()));
        }
        let at = TurnState { stage: turn.stage, total: turn.units().min(most), rolls: turn.rolls };
        self.values.sweep(&mut sweep, node, at.total, None);
        Ok((sweep, node, at))
    }

    fn check(&self, turn: &Turn) -> Result<()> {
        turn.note(FieldSet::SPOT.with(Field::Total).with(Field::Dice).with(Field::Strikes));
        if turn.rules().stages != self.rules().stages && !(turn.rules().is_simple() && self.rules().is_simple()) {
            return Err(Error::Setting("the solution was made for other rules".into()));
        }
        self.rules().check_turn_start(turn.position).map_err(Error::Position)
    }
}

/// How much worse `odds` are than the `best`: a difference of chances, or of turns.
pub(super) fn shortfall(best: Odds, odds: Odds) -> f64 {
    if beats(best, odds) { best[0] * odds[1] - odds[0] * best[1] } else { 0.0 }
}

impl Strategy for Solution {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        self.check(turn)?;
        Ok(self.book.choice(turn)?)
    }

    fn keep(&self, turn: &Turn, options: &[Keep]) -> Answer<Pick> {
        let best = self.advise_keep(turn, options)?[0].option;
        Ok(Pick::Option(options.iter().take_while(|&&option| option != best).count()))
    }

    fn past_goal(&self) -> PastGoal {
        PastGoal::AskedBeforeReply
    }

    fn playbook(&self) -> Option<Arc<Playbook>> {
        self.rules().has_options().then(|| Arc::clone(&self.book))
    }
}

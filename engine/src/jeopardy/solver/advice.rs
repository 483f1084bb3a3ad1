//! What a solution says about one position.

use super::layers::Node;
use super::optimal::{Floor, Solution};
use super::turn_solver::SolvedTurn;
use crate::jeopardy::play::{Choice, PastGoal, Pick, Turn};
use crate::jeopardy::policy::{Policy, TurnState};
use crate::jeopardy::rules::{HIGHEST_TOTAL, Keep, Position, Seat};
use crate::jeopardy::strategy::Strategy;
use crate::{Answer, Error, Field, FieldSet, Measure, Result};

/// Where a choice leads, with the solution's play after it.
#[derive(Clone, Copy, Debug, PartialEq)]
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
        self.with_solved(turn, &|solved, node, at| {
            if !turn.standing().outcomes.iter().any(|outcome| outcome.options == options) {
                return Err(Error::Position("no throw of this turn has those options".into()));
            }
            let best = options.iter().map(|option| solved.take(at, option)).fold(f64::MIN, f64::max);
            let outlook = |option: &Keep| KeepOutlook {
                option: *option,
                then: Choice::hold_if(solved.holds(TurnState {
                    stage: option.next,
                    total: at.total + option.units,
                    ..at
                })),
                value: self.values.measured(node, solved.take(at, option)),
                cost: solved.shortfall(best, solved.take(at, option)),
            };
            let mut rated: Vec<KeepOutlook> = options.iter().map(outlook).collect();
            rated.sort_by(|a, b| a.cost.total_cmp(&b.cost));
            Ok(rated)
        })
    }

    fn rate(&self, turn: &Turn) -> Result<[Outlook; 2]> {
        self.with_solved(turn, &|solved, node, at| {
            let roll = solved.roll(at);
            let hold = self.values.held(node, at.total);
            let holds = if at.total == 0 { solved.shortfall(hold, roll) > 0.0 } else { solved.holds(at) };
            let mut rated = [(Choice::Roll, roll), (Choice::Hold, hold)];
            rated.rotate_left(holds.into());
            Ok(rated.map(|(choice, worth)| {
                let value = self.values.measured(node, worth);
                let win_rate = if self.measure() == Measure::WinRate { value } else { 1.0 };
                Outlook { choice, win_rate, value, cost: solved.shortfall(rated[0].1, worth) }
            }))
        })
    }

    fn with_solved<T>(&self, turn: &Turn, read: &dyn Fn(SolvedTurn, Node, TurnState) -> Result<T>) -> Result<T> {
        self.check(turn)?;
        let node = Node { seat: Seat::Player, spot: turn.spot() };
        // Totals past the one at which it must hold are all alike.
        let most = self.policy.book.limits(node.spot).most;
        if most > HIGHEST_TOTAL {
            return Err(Error::Position("no reply could catch up with such a lead".into()));
        }
        let at = TurnState { stage: turn.stage, total: turn.units().min(most), rolls: turn.rolls };
        self.values.solve_turns(&[node], at.total, |solver| read(solver.turn(0), node, at))
    }

    fn check(&self, turn: &Turn) -> Result<()> {
        turn.note(FieldSet::SPOT.with(Field::Total).with(Field::Dice).with(Field::Strikes));
        if turn.rules().stages != self.rules().stages && !(turn.rules().is_simple() && self.rules().is_simple()) {
            return Err(Error::setting("the solution was made for other rules"));
        }
        self.rules().check_turn_start(turn.position).map_err(Error::Position)?;
        if self.floor != Floor::NONE && !self.floor.admits(turn.spot()) {
            return Err(Error::setting("the solution was made only for higher scores"));
        }
        Ok(())
    }
}

impl Strategy for Solution {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        self.check(turn)?;
        Ok(self.policy.book.choice(turn)?)
    }

    fn keep(&self, turn: &Turn, options: &[Keep]) -> Answer<Pick> {
        let best = self.advise_keep(turn, options)?[0].option;
        Ok(Pick::Option(options.iter().take_while(|&&option| option != best).count()))
    }

    fn past_goal(&self) -> PastGoal {
        PastGoal::AskedBeforeReply
    }

    fn ready_policy(&self) -> Option<Policy> {
        (self.floor == Floor::NONE).then(|| self.policy.clone())
    }
}

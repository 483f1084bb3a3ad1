//! A roll-or-hold game as numbers.

use super::{Observed, Played, Step};
use crate::jeopardy::{Keep, Moment, Outcome, Pause, Policy, Rules, Seat, Stage, Stepped};
use crate::{Dice, Result, Watcher};

/// The actions that keep dice come after these.
const CHOICES: [&str; 2] = ["roll", "hold"];

#[derive(Clone)]
pub struct Table {
    rules: Rules,
    opponent: Option<Policy>,
    max_turns: u32,
    options: usize,
    game: Stepped,
}

impl Table {
    pub fn new(rules: Rules, opponent: Option<Policy>, max_turns: u32) -> Self {
        let game = Stepped::new(rules, None, max_turns, Dice::new(0, 0));
        Self { rules, opponent, max_turns, options: Stepped::most_options(&rules), game }
    }

    /// The turn, and then each option of the throw just made, which is all 0 where there is none.
    pub fn fields(&self) -> Vec<Observed> {
        let (rules, stages) = (&self.rules, self.rules.stages());
        let most = |part: fn(&Stage) -> u8| stages.iter().map(part).max().unwrap_or(0).into();
        let lowest = if rules.steals() { 2 * rules.start() - rules.goal() } else { rules.start() };
        let varied = Moment::opening(rules);
        // Before a reply, or with dice to keep, there are choices past the goal.
        let bound = |bound: i32| if varied.reply.is_some() || self.options > 0 { i32::MAX } else { bound };
        let parts = [
            Some(Observed::new("score", lowest, bound(rules.goal()))),
            Some(Observed::new("opponent", lowest, bound(rules.goal()))),
            Some(Observed::new("total", 0, bound(rules.goal() - lowest))),
            varied.dice.map(|_| Observed::new("dice", 0, most(|stage| stage.dice))),
            varied.strikes.map(|_| Observed::new("strikes", 0, most(|stage| stage.strikes))),
            varied.reply.map(|_| Observed::new("reply", 0, 1)),
        ];
        let option = |place| {
            let kept = Observed::new(format!("option_{place}_kept"), 0, most(|stage| stage.dice));
            [Observed::new(format!("option_{place}_points"), 0, i32::MAX), kept]
        };
        parts.into_iter().flatten().chain((0..self.options).flat_map(option)).collect()
    }

    pub fn actions(&self) -> Vec<String> {
        let keeps = (0..self.options).map(|place| format!("keep option {place}"));
        CHOICES.into_iter().map(String::from).chain(keeps).collect()
    }

    pub fn begin(&mut self, dice: Dice) {
        self.game = Stepped::new(self.rules, self.opponent.clone(), self.max_turns, dice);
    }

    pub fn advance(&mut self, action: Option<usize>, watcher: &dyn Watcher) -> Result<Step> {
        let answer = action.map(|action| action.checked_sub(CHOICES.len()).unwrap_or(action));
        let (turn, options, allowed, outcome) = match self.game.advance(answer, watcher)? {
            Pause::Hold(turn) => (turn, Vec::new(), 0..CHOICES.len(), None),
            Pause::Keep(turn, options) => {
                let allowed = CHOICES.len()..CHOICES.len() + options.len();
                (turn, options, allowed, None)
            }
            Pause::Over(outcome @ Outcome { scores: [score, opponent], .. }) => {
                (Moment { score, opponent, ..Moment::opening(&self.rules) }, Vec::new(), 0..0, Some(outcome))
            }
        };
        let Moment { score, opponent, total, dice, strikes, reply } = turn;
        let varied = [dice, strikes, reply.map(u8::from)].into_iter().flatten().map(i32::from);
        let options = options.iter().map(|&Keep { points, kept, .. }| [points as i32, kept.into()]);
        let options = options.chain(std::iter::repeat([0, 0])).take(self.options).flatten();
        Ok(Step {
            observation: [score, opponent, total as i32].into_iter().chain(varied).chain(options).collect(),
            allowed: allowed.collect(),
            reward: outcome.map_or(0.0, |outcome| self.reward(outcome)),
            end: outcome.map(|outcome| Played::of(&self.rules, outcome)),
        })
    }

    fn reward(&self, outcome: Outcome) -> f64 {
        match outcome.winner {
            _ if self.rules.players() == 1 => -f64::from(outcome.turns),
            Some(Seat::Player) => 1.0,
            Some(Seat::Opponent) => -1.0,
            None => 0.0,
        }
    }
}

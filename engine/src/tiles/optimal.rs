//! Perfect play, worked out in integers so that a tie is a tie.

use ethnum::U256;

use super::exact::{denominator, visits};
use super::strategy::take;
use super::{DiceCount, Pick, Policy, Rules, Strategy, Throw, Tiles};
use crate::{Aim, Answer, Error, Figures, Measure, Result};

/// Something that a player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// Throw this many dice.
    Throw(DiceCount),
    /// Take these tiles.
    Take(Tiles),
}

impl std::fmt::Display for Decision {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Throw(count) => count.fmt(f),
            Self::Take(tiles) => tiles.fmt(f),
        }
    }
}

/// Where a decision leads, with perfect play after it.
#[derive(Clone, Debug, PartialEq)]
pub struct Outlook {
    /// What is done.
    pub decision: Decision,
    /// The mean final score and the chance of clearing the board.
    pub figures: Figures<f64>,
    /// How far it falls short of the best decision, in the measure of the [`Aim`].
    pub cost: f64,
}

/// A position in which a policy does worse than perfect play.
#[derive(Clone, Debug, PartialEq)]
pub struct Departure {
    /// The open tiles.
    pub open: Tiles,
    /// The throw, or `None` where the number of dice is being chosen.
    pub throw: Option<Throw>,
    /// What the policy does.
    pub made: Outlook,
    /// What perfect play does.
    pub best: Decision,
    /// The chance that one of the policy's games comes to this.
    pub chance: f64,
}

/// All that a policy does worse than perfect play.
#[derive(Clone, Debug, PartialEq)]
pub struct Departures {
    /// The mean number of real choices in a game.
    pub choices: f64,
    /// The costliest first, by chance times cost. Those products add up to the policy's whole loss.
    pub positions: Vec<Departure>,
}

/// A mean score and a chance of clearing, both times [`denominator`].
#[derive(Clone, Copy, Debug, Default)]
struct Value {
    score: U256,
    clear: u128,
}

impl Value {
    fn figures(self, rules: &Rules) -> Figures<f64> {
        let whole = denominator(rules) as f64;
        [(Measure::MeanScore, self.score.as_f64() / whole), (Measure::ClearRate, self.clear as f64 / whole)].into()
    }
}

/// Whether the player is after its [`Aim`], or keeps as far from it as it can.
#[derive(Clone, Copy, Debug)]
enum Intent {
    Best,
    Worst,
}

/// The value of every board under perfect play. As a [`Strategy`] it plays perfectly.
///
/// Each board's value follows from those of smaller boards, so nothing has to converge. Ties go to
/// [`Greedy`](super::Greedy)'s choice, and to two dice.
#[derive(Clone, Debug)]
pub struct Solution {
    rules: Rules,
    aim: Aim,
    intent: Intent,
    values: Vec<Value>,
}

impl Solution {
    /// Solves the game.
    pub fn optimal(rules: &Rules, aim: Aim) -> Self {
        Self::new(rules, aim, Intent::Best)
    }

    fn new(rules: &Rules, aim: Aim, intent: Intent) -> Self {
        let cleared = Value { score: U256::ZERO, clear: denominator(rules) };
        let mut solution = Self { rules: rules.clone(), aim, intent, values: vec![cleared] };
        for open in rules.all_boards().skip(1) {
            let values = rules.dice_counts(open).map(|count| solution.before_throw(open, count));
            let best = values.min_by_key(|&value| solution.rank(value));
            solution.values.push(best.unwrap_or_default());
        }
        solution
    }

    /// The rules that it is for.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The mean final score and the chance of clearing, before a throw with these tiles open.
    pub fn value(&self, open: Tiles) -> Result<Figures<f64>> {
        self.check(open)?;
        Ok(self.values[open.index()].figures(&self.rules))
    }

    /// Rates each legal move for a throw, or with no throw each number of dice. The best is first.
    pub fn advise(&self, open: Tiles, throw: Option<Throw>) -> Result<Vec<Outlook>> {
        self.check(open)?;
        let mut rated: Vec<(Decision, Value)> = match throw {
            Some(throw) => {
                self.rules.moves(open, throw).map(|tiles| (Decision::Take(tiles), self.after(open, tiles))).collect()
            }
            None if open.is_empty() => Vec::new(),
            None => self
                .rules
                .dice_counts(open)
                .map(|count| (Decision::Throw(count), self.before_throw(open, count)))
                .collect(),
        };
        rated.sort_by_key(|&(_, value)| self.rank(value));
        let whole = denominator(&self.rules) as f64;
        let outlook = |&(decision, value): &(Decision, Value)| Outlook {
            decision,
            figures: value.figures(&self.rules),
            cost: match self.aim {
                Aim::Mean => (value.score - rated[0].1.score).as_f64() / whole,
                Aim::Clear => (rated[0].1.clear - value.clear) as f64 / whole,
            },
        };
        Ok(rated.iter().map(outlook).collect())
    }

    /// Finds where `policy` loses ground to perfect play.
    pub fn departures(&self, policy: &Policy) -> Result<Departures> {
        let (rules, visits) = (&self.rules, visits(policy));
        if policy.rules() != rules {
            return Err(Error::setting("the policy was made for other rules"));
        }
        let mut found = Departures { choices: 0.0, positions: Vec::new() };
        let mut judge = |open, throw, decision, chance| -> Result<()> {
            let rated = self.advise(open, throw)?;
            found.choices += chance;
            let worse = rated.iter().find(|outlook| outlook.decision == decision && outlook.cost > 0.0);
            found.positions.extend(worse.map(|made| Departure {
                open,
                throw,
                made: made.clone(),
                best: rated[0].decision,
                chance,
            }));
            Ok(())
        };
        for row in policy.rows() {
            let (open, visit) = (row.open, visits[row.open.index()]);
            if rules.forced_dice(open).is_none() {
                judge(open, None, Decision::Throw(row.count), visit)?;
            }
            for (number, kind) in rules.kinds_with(row.count).filter(|(_, kind)| kind.moves(open).count() > 1) {
                let mut next = row.next(rules, number);
                let chance =
                    visit * f64::from(kind.ways(row.count)) / f64::from(rules.pairs()) / next.clone().count() as f64;
                next.try_for_each(|next| judge(open, Some(kind.example), Decision::Take(open.without(next)), chance))?;
            }
        }
        let loss = |departure: &Departure| departure.chance * departure.made.cost;
        found.positions.sort_by(|a, b| loss(b).total_cmp(&loss(a)));
        Ok(found)
    }

    fn check(&self, open: Tiles) -> Result<()> {
        Ok(self.rules.board().take(open)?)
    }

    /// The lowest is chosen. Inverting a number's bits turns its order round.
    fn rank(&self, value: Value) -> (u128, U256) {
        let clear = if self.aim == Aim::Clear { value.clear } else { 0 };
        match self.intent {
            Intent::Best => (!clear, value.score),
            Intent::Worst => (clear, !value.score),
        }
    }

    fn after(&self, open: Tiles, tiles: Tiles) -> Value {
        self.values[open.without(tiles).index()]
    }

    fn before_throw(&self, open: Tiles, count: DiceCount) -> Value {
        let stuck = Value { score: U256::from(self.rules.score(open)) * denominator(&self.rules), clear: 0 };
        let mut sum = Value::default();
        for (_, kind) in self.rules.kinds_with(count) {
            let best = kind.moves(open).map(|tiles| self.after(open, tiles)).min_by_key(|&value| self.rank(value));
            let (Value { score, clear }, ways) = (best.unwrap_or(stuck), u128::from(kind.ways(count)));
            sum = Value { score: sum.score + score * ways, clear: sum.clear + clear * ways };
        }
        let pairs = u128::from(self.rules.pairs());
        Value { score: sum.score / pairs, clear: sum.clear / pairs }
    }
}

impl Strategy for Solution {
    fn choose(&self, open: Tiles, moves: &[Tiles]) -> Answer<Pick> {
        self.check(open)?;
        take(moves.iter().min_by_key(|&&tiles| self.rank(self.after(open, tiles))))
    }

    fn dice(&self, open: Tiles) -> Answer<Option<DiceCount>> {
        self.check(open)?;
        Ok(self.rules.dice_counts(open).min_by_key(|&count| self.rank(self.before_throw(open, count))))
    }
}

/// The worst play that the rules allow, which shows how much skill matters.
///
/// For [`Aim::Mean`] it has the highest mean score. For [`Aim::Clear`] it has the least chance of
/// clearing the board, and then the highest mean score. Ties go as in a [`Solution`].
#[derive(Clone, Debug)]
pub struct Worst(Solution);

impl Worst {
    /// Solves the game for it.
    pub fn new(rules: &Rules, aim: Aim) -> Self {
        Self(Solution::new(rules, aim, Intent::Worst))
    }
}

impl Strategy for Worst {
    fn choose(&self, open: Tiles, moves: &[Tiles]) -> Answer<Pick> {
        self.0.choose(open, moves)
    }

    fn dice(&self, open: Tiles) -> Answer<Option<DiceCount>> {
        self.0.dice(open)
    }
}

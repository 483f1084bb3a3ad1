//! Perfect play, worked out in integers so that a tie is a tie.

use std::collections::BTreeMap;

use ethnum::U256;

use super::exact::{denominator, visits};
use super::strategy::take;
use super::{DiceCount, Pick, Policy, Rules, Strategy, Throw, Tiles};
use crate::{Aim, Answer, Distribution, Error, Figures, Measure, Payoff, Result};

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
    /// The mean final score, the chance of clearing the board, and that of any target or of the win.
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

/// One thing that can follow a decision.
#[derive(Clone, Debug, PartialEq)]
pub struct Follows {
    /// The next throw, as the rules name it. There is none at a cleared board.
    pub throw: Option<String>,
    /// Its chance.
    pub chance: f64,
    /// What the decision then leads to, in [`Solution::measure`].
    pub value: f64,
}

/// A payoff is counted in whole units, of which this many make 1.
const WHOLE_PAYOFF: f64 = (1_u128 << 64) as f64;

/// A mean score, a chance of clearing and a mean payoff, all times [`denominator`].
#[derive(Clone, Copy, Debug, Default)]
struct Value {
    score: U256,
    clear: u128,
    payoff: U256,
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
    /// What [`Aim::Target`] stands for.
    payoff: Option<Payoff>,
    intent: Intent,
    values: Vec<Value>,
}

impl Solution {
    /// Solves the game.
    pub fn optimal(rules: &Rules, aim: Aim) -> Self {
        Self::new(rules, aim, rules.target(), Intent::Best)
    }

    /// Solves it for the best mean payoff, and then the least mean score.
    pub fn playing_for(rules: &Rules, payoff: Payoff) -> Self {
        Self::new(rules, Aim::Target, Some(payoff), Intent::Best)
    }

    /// Roughly the nanoseconds that either takes.
    pub fn cost(rules: &Rules) -> u64 {
        40 * (rules.board_count() * rules.kinds().len()) as u64
    }

    fn new(rules: &Rules, aim: Aim, payoff: Option<Payoff>, intent: Intent) -> Self {
        let mut solution = Self { rules: rules.clone(), aim, payoff, intent, values: Vec::new() };
        solution.values.push(solution.at_the_end(Tiles::default()));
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

    /// What it plays for.
    pub fn measure(&self) -> Measure {
        match &self.payoff {
            Some(payoff) if self.aim == Aim::Target => payoff.measure(),
            _ if self.aim == Aim::Clear => Measure::ClearRate,
            _ => Measure::MeanScore,
        }
    }

    /// The figures of a game that ends with these tiles open.
    pub fn ending(&self, open: Tiles) -> Figures<f64> {
        self.figures(self.at_the_end(open))
    }

    /// The figures before a throw with these tiles open.
    pub fn value(&self, open: Tiles) -> Result<Figures<f64>> {
        self.check(open)?;
        Ok(self.figures(self.values[open.index()]))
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
            figures: self.figures(value),
            cost: match self.aim {
                Aim::Mean => (value.score - rated[0].1.score).as_f64() / whole,
                Aim::Clear => (rated[0].1.clear - value.clear) as f64 / whole,
                Aim::Target => (rated[0].1.payoff - value.payoff).as_f64() / whole / WHOLE_PAYOFF,
            },
        };
        Ok(rated.iter().map(outlook).collect())
    }

    /// The throws that can follow a decision, each with the best move for it.
    pub fn follows(&self, open: Tiles, decision: Decision) -> Vec<Follows> {
        let value = |value| self.figures(value)[&self.measure()];
        let (open, count) = match decision {
            Decision::Throw(count) => (open, count),
            Decision::Take(tiles) => (open.without(tiles), self.best_count(open.without(tiles))),
        };
        if open.is_empty() {
            return vec![Follows { throw: None, chance: 1.0, value: value(self.at_the_end(open)) }];
        }
        let throws: Vec<Throw> = count.throws(self.rules.die()).collect();
        let mut all: Vec<Follows> = Vec::new();
        for &throw in &throws {
            let (name, chance) = (Some(self.rules.name_throw(throw)), 1.0 / throws.len() as f64);
            match all.iter_mut().find(|known| known.throw == name) {
                Some(known) => known.chance += chance,
                None => {
                    let next = self.best_move(open, self.rules.moves(open, throw));
                    let after = next.map_or_else(|| self.at_the_end(open), |tiles| self.after(open, tiles));
                    all.push(Follows { throw: name, chance, value: value(after) });
                }
            }
        }
        all
    }

    /// The chance of each final score under its play, before a throw with these tiles open.
    pub fn final_scores(&self, open: Tiles) -> Distribution<f64> {
        let rules = &self.rules;
        let mut boards = BTreeMap::from([(open.index(), (open, 1.0))]);
        let mut scores = BTreeMap::new();
        while let Some((_, (open, visit))) = boards.pop_last() {
            let count = self.best_count(open);
            for (_, kind) in rules.kinds_with(count) {
                let chance = visit * f64::from(kind.ways(count)) / f64::from(rules.pairs());
                match self.best_move(open, kind.moves(open)).map(|tiles| open.without(tiles)) {
                    Some(next) => boards.entry(next.index()).or_insert((next, 0.0)).1 += chance,
                    None => *scores.entry(rules.score(open) as i64).or_default() += chance,
                }
            }
        }
        Distribution::new(scores)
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
    fn rank(&self, value: Value) -> (U256, U256) {
        let chance = match self.aim {
            Aim::Mean => U256::ZERO,
            Aim::Clear => value.clear.into(),
            Aim::Target => value.payoff,
        };
        match self.intent {
            Intent::Best => (!chance, value.score),
            Intent::Worst => (chance, !value.score),
        }
    }

    fn figures(&self, Value { score, clear, payoff }: Value) -> Figures<f64> {
        let whole = denominator(&self.rules) as f64;
        let mut figures =
            Figures::from([(Measure::MeanScore, score.as_f64() / whole), (Measure::ClearRate, clear as f64 / whole)]);
        figures.extend(self.payoff.iter().map(|it| (it.measure(), payoff.as_f64() / whole / WHOLE_PAYOFF)));
        figures
    }

    fn best_move(&self, open: Tiles, moves: impl Iterator<Item = Tiles>) -> Option<Tiles> {
        moves.min_by_key(|&tiles| self.rank(self.after(open, tiles)))
    }

    fn best_count(&self, open: Tiles) -> DiceCount {
        let best = || self.rules.dice_counts(open).min_by_key(|&count| self.rank(self.before_throw(open, count)));
        self.rules.forced_dice(open).or_else(best).unwrap_or(DiceCount::Two)
    }

    fn at_the_end(&self, open: Tiles) -> Value {
        let (score, whole) = (self.rules.score(open), denominator(&self.rules));
        let payoff = self.payoff.as_ref().map_or(0.0, |payoff| payoff.at(score as i64) * WHOLE_PAYOFF);
        let clear = if open.is_empty() { whole } else { 0 };
        Value { score: U256::from(score) * whole, clear, payoff: U256::from(payoff as u128) * whole }
    }

    fn after(&self, open: Tiles, tiles: Tiles) -> Value {
        self.values[open.without(tiles).index()]
    }

    fn before_throw(&self, open: Tiles, count: DiceCount) -> Value {
        let stuck = self.at_the_end(open);
        let mut sum = Value::default();
        for (_, kind) in self.rules.kinds_with(count) {
            let best = self.best_move(open, kind.moves(open)).map(|tiles| self.after(open, tiles));
            let (value, ways) = (best.unwrap_or(stuck), u128::from(kind.ways(count)));
            sum.score += value.score * ways;
            sum.clear += value.clear * ways;
            sum.payoff += value.payoff * ways;
        }
        let pairs = u128::from(self.rules.pairs());
        Value { score: sum.score / pairs, clear: sum.clear / pairs, payoff: sum.payoff / pairs }
    }
}

impl Strategy for Solution {
    fn choose(&self, open: Tiles, moves: &[Tiles]) -> Answer<Pick> {
        self.check(open)?;
        take(self.best_move(open, moves.iter().copied()).as_ref())
    }

    fn dice(&self, open: Tiles) -> Answer<Option<DiceCount>> {
        self.check(open)?;
        Ok(Some(self.best_count(open)))
    }
}

/// The worst play that the rules allow, which shows how much skill matters.
///
/// For [`Aim::Mean`] it has the highest mean score. For another aim it has the least chance of
/// that, and then the highest mean score. Ties go as in a [`Solution`].
#[derive(Clone, Debug)]
pub struct Worst(Solution);

impl Worst {
    /// Solves the game for it.
    pub fn new(rules: &Rules, aim: Aim) -> Self {
        Self(Solution::new(rules, aim, rules.target(), Intent::Worst))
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

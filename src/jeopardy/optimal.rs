//! Perfect play, and the best response to a known opponent, by policy iteration.
//!
//! Each layer's plans are valued exactly by a linear solve, and then improved against those values,
//! until no turn can be played better. That is Bellman's condition, so the plans are then optimal.

use super::chain::{Chain, Pair, add_scaled};
use super::layers::{GainsOf, Next, Node, fill_layer, layer_count};
use super::plan::{Gains, NEGLIGIBLE, Plan, Steps};
use super::positions::MAX_PIG_SPAN;
use super::{Choice, Policy, Position, Rules, Seat, Strategy, Turn};
use crate::{Answer, Error, Result, Watcher};

/// The mover's chance to win, and to lose. Both are kept, since the smaller has the digits.
type Odds = Pair;

const WON: Odds = [1.0, 0.0];

/// Odds closer than this, relatively, differ by rounding alone.
const TIE: f64 = 1e-13;

/// Improving both sides at once is quickest, but could go round in circles. After this many
/// rounds the player waits for the opponent to settle, which always ends (Hoffman and Karp, 1966).
const EAGER_ROUNDS: u64 = 12;

const MOST_ROUNDS: u64 = 500;

fn beats([wins, losses]: Odds, [other_wins, other_losses]: Odds) -> bool {
    wins * other_losses > other_wins * losses * (1.0 + TIE) + NEGLIGIBLE
}

fn reversed([wins, losses]: Odds) -> Odds {
    [losses, wins]
}

/// Where a choice leads, with the solution's play after it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outlook {
    /// What is done.
    pub choice: Choice,
    /// The chance of winning.
    pub win_rate: f64,
    /// The chance of winning that it gives up against the best choice.
    pub cost: f64,
}

/// The best choice in every position. As a [`Strategy`] it plays them, and holds in a tie.
#[derive(Clone, Debug)]
pub struct Solution {
    rules: Rules,
    /// By [`Node::index`].
    odds: Vec<Odds>,
    /// The player's, by position.
    choices: Vec<Steps<Choice>>,
}

impl Solution {
    /// Solves the game for two perfect players.
    pub fn optimal(rules: &Rules, watcher: &dyn Watcher) -> Result<Self> {
        Self::solve(rules, None, watcher)
    }

    /// Finds the play with the best chance against `opponent`.
    pub fn best_response(opponent: &Policy, watcher: &dyn Watcher) -> Result<Self> {
        Self::solve(opponent.rules(), Some(opponent), watcher)
    }

    /// The rules that it solves.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Rates rolling and holding at a turn total, which may be 0 or enough to win. The best is first.
    pub fn advise(&self, position: Position, total: u32) -> Result<[Outlook; 2]> {
        self.rules.check_scores(position).map_err(Error::Position)?;
        let (node, need) = (Node { seat: Seat::Player, position }, self.rules.need(position));
        let mut sweep = Sweep::new(&self.rules);
        let choices = sweep.run(self, node);
        let (roll, hold) = (sweep.roll(total.min(need)), self.after(node, total.min(need)));
        let holds = total >= need || if total == 0 { beats(hold, roll) } else { *choices.at(total) == Choice::Hold };
        let mut rated = [(Choice::Roll, roll), (Choice::Hold, hold)];
        rated.rotate_left(holds.into());
        let best = rated[0].1;
        Ok(rated.map(|(choice, odds)| Outlook {
            choice,
            win_rate: odds[0] / (odds[0] + odds[1]),
            cost: if beats(best, odds) { best[0] * odds[1] - odds[0] * best[1] } else { 0.0 },
        }))
    }

    fn solve(rules: &Rules, opponent: Option<&Policy>, watcher: &dyn Watcher) -> Result<Self> {
        rules.check_size("perfect play", MAX_PIG_SPAN)?;
        let positions = rules.positions().len();
        let mut first_guess = Steps::new(Choice::Roll);
        first_guess.set(rules.break_even(), Choice::Hold);
        let mut solver = Solver {
            solution: Self {
                rules: *rules,
                odds: vec![[0.0; 2]; 2 * positions],
                choices: vec![first_guess.clone(); positions],
            },
            opponent: opponent.map(GainsOf::new),
            nodes: Vec::new(),
            plans: Vec::new(),
            chain: Chain::default(),
            sweep: Sweep::new(rules),
            gains: Gains::default(),
            values: Vec::new(),
        };
        let layers = layer_count(rules);
        for layer in (0..layers).rev() {
            fill_layer(rules, layer, &mut solver.nodes);
            // Between perfect players the seats are alike, so one layer also solves its mirror image.
            let Position { score, opponent: other } = solver.nodes[0].position;
            if layers > 1 && opponent.is_none() && score < other {
                continue;
            }
            // The plans that are left over from a neighbouring layer are a close guess.
            solver.plans.resize(solver.nodes.len(), Plan::by_total(first_guess.clone()));
            solver.solve_layer(|round| match layers {
                1 => watcher.progress(round, EAGER_ROUNDS.max(round + 1)),
                _ => watcher.progress((layers - layer) as u64, layers as u64),
            })?;
        }
        Ok(solver.solution)
    }

    /// The mover's odds once the turn ends with this gain.
    #[inline]
    fn after(&self, node: Node, gain: u32) -> Odds {
        let after = self.rules.after(node.position, gain);
        if self.rules.need(after) == 0 {
            return WON;
        }
        reversed(self.odds[Node { seat: node.seat.other(), position: after.swapped() }.index(&self.rules)])
    }
}

impl Strategy for Solution {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        let position = turn.position();
        self.rules.check_scores(position)?;
        Ok(*self.choices[self.rules.index(position)].at(turn.total()))
    }
}

struct Solver<'a> {
    solution: Solution,
    /// The opponent's play, where it is fixed.
    opponent: Option<GainsOf<'a>>,
    nodes: Vec<Node>,
    /// For each of `nodes`.
    plans: Vec<Plan>,
    chain: Chain,
    sweep: Sweep,
    gains: Gains,
    values: Vec<Odds>,
}

impl Solver<'_> {
    fn solve_layer(&mut self, progress: impl Fn(u64)) -> Result<()> {
        for round in 0..MOST_ROUNDS {
            progress(round);
            self.evaluate();
            let opponent_improved = self.opponent.is_none() && self.improve(Seat::Opponent);
            if opponent_improved && round >= EAGER_ROUNDS {
                continue;
            }
            if !self.improve(Seat::Player) && !opponent_improved {
                self.keep();
                return Ok(());
            }
        }
        Err(Error::BeyondPrecision)
    }

    /// Works out the odds that the layer's plans give.
    fn evaluate(&mut self) {
        let rules = &self.solution.rules;
        self.chain.reset(self.nodes.len());
        self.values.clear();
        for (&node, plan) in self.nodes.iter().zip(&self.plans) {
            let gains = match (&self.opponent, node.seat) {
                (Some(opponent), Seat::Opponent) => opponent.at(node.position, &mut self.gains),
                _ => {
                    plan.gains(rules, rules.need(node.position), &mut self.gains);
                    &self.gains
                }
            };
            let mut on_leaving = [0.0; 2];
            self.chain.push(gains.chances.iter().map(|&(gain, chance)| {
                let next = node.next(rules, gain);
                if !matches!(next, Next::Inside(_)) {
                    add_scaled(&mut on_leaving, chance, self.solution.after(node, gain));
                }
                (next.place(), chance)
            }));
            // The chain's values are all from the player's side.
            self.values.push(node.seat.orient(on_leaving));
        }
        self.chain.solve_values(&mut self.values);
        for (node, &values) in self.nodes.iter().zip(&self.values) {
            let odds = node.seat.orient(values).map(|chance| if chance < NEGLIGIBLE { 0.0 } else { chance });
            self.solution.odds[node.index(rules)] = odds;
        }
    }

    /// Gives `seat` the best plans against the present odds, and says whether that gained anything.
    fn improve(&mut self, seat: Seat) -> bool {
        let mut improved = false;
        for (&node, plan) in self.nodes.iter().zip(&mut self.plans).filter(|(node, _)| node.seat == seat) {
            let best = Plan::by_total(self.sweep.run(&self.solution, node));
            improved |=
                best != *plan && beats(self.sweep.roll(0), self.solution.odds[node.index(&self.solution.rules)]);
            *plan = best;
        }
        improved
    }

    fn keep(&mut self) {
        let Solution { rules, odds, choices } = &mut self.solution;
        for (&node, plan) in self.nodes.iter().zip(&self.plans) {
            if self.opponent.is_none() {
                odds[Node { seat: node.seat.other(), ..node }.index(rules)] = odds[node.index(rules)];
            } else if node.seat == Seat::Opponent {
                continue;
            }
            plan.totals().into_iter().for_each(|totals| choices[rules.index(node.position)].clone_from(totals));
        }
    }
}

/// Finds the best play in one turn, from the total that wins down to the first roll.
struct Sweep {
    /// Falling, so that the total found last is added last.
    faces: Vec<usize>,
    each_face: f64,
    bust: Odds,
    /// By total, with the best play from there.
    odds: Vec<Odds>,
    holds: Vec<bool>,
}

impl Sweep {
    fn new(rules: &Rules) -> Self {
        let faces = rules.safe_faces().rev().map(|face| face as usize).collect();
        Self { faces, each_face: 1.0 / f64::from(rules.die().sides()), bust: WON, odds: Vec::new(), holds: Vec::new() }
    }

    fn run(&mut self, solution: &Solution, node: Node) -> Steps<Choice> {
        let rules = &solution.rules;
        let (need, break_even) = (rules.need(node.position), rules.break_even());
        self.bust = solution.after(node, rules.bust_points());
        self.odds.resize(need as usize + self.faces[0] + 1, WON);
        self.odds[need as usize..].fill(WON);
        self.holds.resize(need as usize, false);
        for total in (1..need).rev() {
            let (roll, hold) = (self.roll(total), solution.after(node, total));
            // When the result is certain either way, holding at once could steal to and fro for ever.
            let dawdles =
                || rules.steals() && total < break_even && roll[0] * hold[1] <= 2.0 * NEGLIGIBLE && !beats(hold, roll);
            let holds = !beats(roll, hold) && !dawdles();
            self.holds[total as usize] = holds;
            self.odds[total as usize] = if holds { hold } else { roll };
        }
        let mut choices = Steps::new(Choice::Roll);
        (1..need).for_each(|total| choices.set(total, Choice::hold_if(self.holds[total as usize])));
        choices
    }

    /// The odds of rolling at `total`.
    #[inline]
    fn roll(&self, total: u32) -> Odds {
        let (onward, mut sum) = (&self.odds[total as usize..], self.bust);
        self.faces.iter().for_each(|&face| add_scaled(&mut sum, 1.0, onward[face]));
        sum.map(|sum| sum * self.each_face)
    }
}

//! Where a policy departs from a solution: how often it comes there, and what that costs.

use std::cmp::Ordering;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::flow::{Flow, first_chances};
use super::layers::Node;
use super::moment::Moment;
use super::optimal::Solution;
use super::turn_solver::SolvedTurn;
use crate::jeopardy::policy::{Plan, Policy, Trail, TurnState, Visit, Walker};
use crate::jeopardy::rules::{Rules, Seat};
use crate::run::{Portion, map_range_with};
use crate::simd::Floats;
use crate::{Error, Figures, Measure, Result, Watcher};

/// What a policy does where the solution does otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slip {
    /// It holds too early.
    Holds,
    /// It rolls too long.
    Rolls,
    /// It holds on a small part of what it should.
    HoldsFarTooEarly,
    /// It rolls on a multiple of what it should hold.
    RollsFarTooLong,
    /// It rolls although holding would win.
    RollsOnAWin,
    /// It sets too many dice aside. This and the next two are of the throw that follows, and gather all that it may show.
    KeepsMore,
    /// It sets too few aside.
    KeepsFewer,
    /// It sets as many aside, for fewer points.
    KeepsOthers,
}

impl Slip {
    const ALL: [Self; 8] = [
        Self::Holds,
        Self::Rolls,
        Self::HoldsFarTooEarly,
        Self::RollsFarTooLong,
        Self::RollsOnAWin,
        Self::KeepsMore,
        Self::KeepsFewer,
        Self::KeepsOthers,
    ];
}

/// One wrong choice in one position.
#[derive(Clone, Copy, Debug)]
pub struct Mistake {
    /// The position.
    pub moment: Moment,
    /// What is done wrong.
    pub slip: Slip,
    /// The mean number of times in a game.
    pub visits: f64,
    /// Of one visit, with the solution playing on.
    pub cost: f64,
}

impl Solution {
    /// Its win rates against the opponent that it was made for, or alone its mean number of turns.
    pub fn figures(&self) -> Figures<f64> {
        self.figures_under(self.rules())
    }

    /// The same under rules that differ from its own in the head starts alone.
    pub fn figures_under(&self, rules: &Rules) -> Figures<f64> {
        let odds = |seat: Seat| seat.orient(self.values.whole_odds(Node { seat, spot: rules.grid.first_spot() }));
        if rules.players() == 1 {
            return [(Measure::MeanTurns, odds(Seat::Player)[1])].into();
        }
        let [first, second] = [Seat::Player, Seat::Opponent].map(odds).map(|[wins, losses]| wins / (wins + losses));
        let chances = first_chances(rules);
        [
            (Measure::WinRate, chances[0] * first + chances[1] * second),
            (Measure::WinRateFirst, first),
            (Measure::WinRateSecond, second),
        ]
        .into()
    }

    /// Every mistake of the first policy, where this is the best play against the second.
    pub fn mistakes(&self, policies: [&Policy; 2], watcher: &dyn Watcher) -> Result<Vec<Mistake>> {
        let rules = self.rules();
        let flow = Flow::of(policies, &Portion::new(watcher, 0.0..0.2))?;
        let turns = flow.turns.layout.spots(rules.grid).map(|spot| Node { seat: Seat::Player, spot });
        let turns = turns.map(|node| (node, flow.visits[flow.turns.index(node)]));
        // In a reply, only the dice to keep are chosen.
        let replies = flow.replies().filter(|(node, _)| node.seat == Seat::Player && rules.has_options());
        let visited: Vec<(Node, f64)> =
            turns.chain(replies).map(|(node, it)| (node, flow.blend(it))).filter(|it| it.1 > 0.0).collect();

        let batches: Vec<&[(Node, f64)]> = visited.chunks(Floats::LANES).collect();
        let rating = Portion::new(watcher, 0.2..1.0);
        let done = AtomicU64::new(0);
        let of_batch = |walker: &mut Walker, at: usize| {
            rating.progress(done.fetch_add(1, Relaxed), batches.len() as u64);
            (!watcher.should_stop()).then(|| self.mistakes_in(batches[at], policies[0], walker))
        };
        let found = map_range_with(batches.len(), || Walker::new(rules), of_batch);
        Ok(found.into_iter().collect::<Option<Vec<_>>>().ok_or(Error::Stopped)?.into_iter().flatten().collect())
    }

    /// Those in some turns, each of which comes with its visits.
    fn mistakes_in(&self, turns: &[(Node, f64)], policy: &Policy, walker: &mut Walker) -> Vec<Mistake> {
        let rules = self.rules();
        let nodes: Vec<Node> = turns.iter().map(|&(node, _)| node).collect();
        let follow = |&Node { spot, .. }: &Node| {
            let (mut trail, _) = Trail::follow(&policy.book, spot, walker);
            trail.states.sort_by_key(|visit| (visit.at.total, visit.at.stage));
            trail
        };
        let trails: Vec<Trail> = nodes.iter().map(follow).collect();
        let throws = trails.iter().flat_map(|trail| &trail.states).filter(|visit| visit.hold < 1.0);
        let highest = throws.map(|visit| visit.at.total).max().unwrap_or(0);

        self.values.solve_turns(&nodes, highest, |solver| {
            let mut mistakes = Vec::new();
            for (lane, (&(node, visits), trail)) in turns.iter().zip(&trails).enumerate() {
                for state in trail.states.chunk_by(|a, b| (a.at.total, a.at.stage) == (b.at.total, b.at.stage)) {
                    let mut losses = Losses::default();
                    for visit in state {
                        self.rate_choice(node, solver.turn(lane), visit, &mut losses);
                        self.rate_picks(trail.plan(), solver.turn(lane), visit, &mut losses);
                    }
                    for (slip, (times, loss)) in Slip::ALL.into_iter().zip(losses.0) {
                        if visits * loss > 0.0 {
                            let moment = Moment::new(rules, node.spot, state[0].at);
                            mistakes.push(Mistake { moment, slip, visits: visits * times, cost: loss / times });
                        }
                    }
                }
            }
            mistakes
        })
    }

    fn rate_choice(&self, node: Node, solved: SolvedTurn, &Visit { at, times, hold }: &Visit, losses: &mut Losses) {
        let held = || self.values.held(node, at.total);
        match solved.holds(at) {
            true if hold < 1.0 => losses.add(
                self.late_slip(node, solved, at),
                times * (1.0 - hold),
                solved.shortfall(held(), solved.roll(at)),
            ),
            false if hold > 0.0 => {
                losses.add(self.early_slip(solved, at), times * hold, solved.shortfall(solved.roll(at), held()))
            }
            _ => {}
        }
    }

    fn late_slip(&self, Node { spot, .. }: Node, solved: SolvedTurn, at: TurnState) -> Slip {
        let rules = self.rules();
        if at.total >= rules.grid.need(spot) && !spot.reply {
            Slip::RollsOnAWin
        } else if at.total / 2 > rules.break_even() / rules.unit()
            && solved.holds(TurnState { total: at.total / 2, ..at })
        {
            Slip::RollsFarTooLong
        } else {
            Slip::Rolls
        }
    }

    fn early_slip(&self, solved: SolvedTurn, at: TurnState) -> Slip {
        let is_small = 2 * at.total < self.rules().break_even() / self.rules().unit();
        if is_small && !solved.holds(TurnState { total: 2 * at.total, ..at }) {
            Slip::HoldsFarTooEarly
        } else {
            Slip::Holds
        }
    }

    fn rate_picks(&self, plan: &Plan, solved: SolvedTurn, &Visit { at, times, hold }: &Visit, losses: &mut Losses) {
        let stage = &self.rules().stages()[at.stage];
        if hold == 1.0 || stage.forks == 0 {
            return;
        }
        let picks = plan.picks(at);
        let each_way = times * (1.0 - hold) / stage.ways;
        for (place, (fork, best)) in stage.forks().iter().zip(solved.best_picks(at)).enumerate() {
            let best = &fork.options[usize::from(best)];
            let taken = fork.taken(picks.map_or(0, |picks| picks.options[place]));
            for option in taken.iter().filter(|&option| !std::ptr::eq(option, best)) {
                let slip = match option.kept.cmp(&best.kept) {
                    Ordering::Less => Slip::KeepsFewer,
                    Ordering::Equal => Slip::KeepsOthers,
                    Ordering::Greater => Slip::KeepsMore,
                };
                let cost = solved.shortfall(solved.take(at, best), solved.take(at, option));
                losses.add(slip, each_way * fork.weight / taken.len() as f64, cost);
            }
        }
    }
}

/// For each [`Slip`] in one state: how often one turn makes it, and what that loses.
#[derive(Default)]
struct Losses([(f64, f64); Slip::ALL.len()]);

impl Losses {
    fn add(&mut self, slip: Slip, times: f64, cost: f64) {
        if cost > 0.0 {
            self.0[slip as usize].0 += times;
            self.0[slip as usize].1 += times * cost;
        }
    }
}

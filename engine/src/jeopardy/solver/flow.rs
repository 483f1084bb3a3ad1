//! Following the chances of a match forwards, from its first turn to its ends.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::chain::{Chain, Pair, add_scaled};
use super::layers::{Next, Node, Turns};
use super::wipes;
use crate::jeopardy::policy::{Gains, NEGLIGIBLE, Policy, ReplyLedger, shared_rules};
use crate::jeopardy::rules::{First, Rules, Seat, Spot};
use crate::jeopardy::simulate::Counts;
use crate::run::Portion;
use crate::{Error, Result, Watcher};

/// With wipes, about this share of the time goes on each of the two passes forwards.
const SPREADING: f64 = 0.1;

/// No figure can be further out than the chance of a turn that is not followed to its end.
const MOST_UNFOLLOWED: f64 = 1e-11;

/// Sums over all the ways a game can go. Each pair is by who moves first.
pub(super) struct Flow {
    pub turns: Turns,
    /// The mean number of times that a game is at each node.
    pub visits: Vec<Pair>,
    /// The chance of each reply, by the replier's seat, score and score to beat.
    pub replies: BTreeMap<(usize, i32, i32), Pair>,
    /// For each seat, by final score.
    pub scores: [Counts<Pair>; 2],
    pub wins: [Pair; 2],
    pub length: Pair,
    /// The chance of never ending.
    pub trapped: Pair,
    /// The chance that each seat moves first.
    weights: Pair,
    /// The chance of being wiped to each anchor.
    wiped: Vec<Pair>,
    /// The mean number of turns in a game whose end was only supposed.
    unfollowed: Pair,
    lossy: bool,
}

/// Refuses a match that has no exact answer, and returns its rules.
pub(super) fn solvable(policies: [&Policy; 2]) -> Result<&Rules> {
    let rules = shared_rules(policies)?;
    rules.check_exact()?;
    Ok(rules)
}

impl Flow {
    /// It is an error if the match can go on for ever.
    pub fn of(policies: [&Policy; 2], watcher: &dyn Watcher) -> Result<Self> {
        let flow = Self::even_if_endless(policies, watcher)?;
        if flow.blend(flow.trapped) > 0.0 { Err(Error::Endless) } else { Ok(flow) }
    }

    pub fn even_if_endless(policies: [&Policy; 2], watcher: &dyn Watcher) -> Result<Self> {
        let grid = solvable(policies)?.grid;
        let turns = Turns::new(grid);
        let mut arrivals = vec![[0.0; 2]; turns.len()];
        for &seat in turns.seats() {
            arrivals[turns.index(Node { seat, spot: grid.first_spot() })] = seat.orient([1.0, 0.0]);
        }
        Self::from_arrivals(policies, &arrivals, watcher)
    }

    /// The same sums, for as many games as `arrivals` start at each node.
    pub fn from_arrivals(policies: [&Policy; 2], arrivals: &[Pair], watcher: &dyn Watcher) -> Result<Self> {
        let rules = policies[0].rules();
        let gains = policies.map(Policy::gains);
        let gains = |seat: Seat, spot: Spot| gains[seat as usize](spot);
        let mut flow = Self::starting(rules, arrivals);
        let spreading = if rules.has_wipes() { SPREADING } else { 1.0 };
        flow.spread(gains, &Portion::new(watcher, 0.0..spreading))?;
        if rules.has_wipes() {
            // That pass went as far as the first wipe. The next starts from every wipe there will be.
            let chain = wipes::chain(&flow.turns, policies, &Portion::new(watcher, SPREADING..1.0 - SPREADING))?;
            let mut entries = flow.wiped;
            chain.solve_visits(&mut entries);
            flow = Self::starting(rules, arrivals);
            for (place, (anchor, entries)) in flow.turns.anchors().into_iter().zip(entries).enumerate() {
                add_scaled(&mut flow.visits[flow.turns.index(anchor)], 1.0, entries);
                add_scaled(&mut flow.trapped, if chain.is_trap(place) { 1.0 } else { 0.0 }, entries);
            }
            flow.spread(gains, &Portion::new(watcher, 1.0 - SPREADING..1.0))?;
        }
        flow.settle_replies(policies);
        flow.check()?;
        Ok(flow)
    }

    /// The mean of a pair over who moves first.
    pub fn blend(&self, pair: Pair) -> f64 {
        self.weights[0] * pair[0] + self.weights[1] * pair[1]
    }

    fn starting(rules: &Rules, arrivals: &[Pair]) -> Self {
        let turns = Turns::new(rules.grid);
        Self {
            turns,
            visits: arrivals.to_vec(),
            replies: BTreeMap::new(),
            scores: Default::default(),
            wins: [[0.0; 2]; 2],
            length: [0.0; 2],
            trapped: [0.0; 2],
            weights: first_chances(rules),
            wiped: vec![[0.0; 2]; if rules.has_wipes() { turns.anchors().len() } else { 0 }],
            unfollowed: [0.0; 2],
            lossy: false,
        }
    }

    /// Turns the chance of arriving at each node into the visits to it, layer by layer.
    fn spread<'a>(&mut self, gains_at: impl Fn(Seat, Spot) -> Cow<'a, Gains>, watcher: &dyn Watcher) -> Result<()> {
        let (turns, layers) = (self.turns, self.turns.layers());
        let (mut nodes, mut visits, mut gains, mut chain) = (Vec::new(), Vec::new(), Vec::new(), Chain::default());
        for layer in 0..layers {
            nodes.clear();
            nodes.extend(turns.nodes(layer));
            visits.clear();
            visits.extend(nodes.iter().map(|&node| self.visits[turns.index(node)]));
            if visits.iter().all(|&visits| visits == [0.0; 2]) {
                continue;
            }
            gains.clear();
            chain.reset(nodes.len());
            for (place, &node) in nodes.iter().enumerate() {
                gains.push(gains_at(node.seat, node.spot));
                chain.push(turns.moves(node, &gains[place]).map(|(next, chance)| (next.place(), chance)));
                if (layer + place) % 64 == 63 {
                    watcher.progress((layer * nodes.len() + place) as u64, (layers * nodes.len()) as u64);
                    if watcher.should_stop() {
                        return Err(Error::Stopped);
                    }
                }
            }
            chain.solve_visits(&mut visits);

            for (place, ((&node, gains), &visits)) in nodes.iter().zip(&gains).zip(&visits).enumerate() {
                self.visits[turns.index(node)] = visits;
                add_scaled(if chain.is_trap(place) { &mut self.trapped } else { &mut self.length }, 1.0, visits);
                add_scaled(&mut self.unfollowed, gains.unfollowed, visits);
                self.lossy |= gains.lossy && visits != [0.0; 2];
                turns.moves(node, gains).for_each(|(next, chance)| self.arrive(node.seat, next, chance, visits));
            }
        }
        Ok(())
    }

    #[inline]
    fn arrive(&mut self, mover: Seat, next: Next, chance: f64, visits: Pair) {
        let sum = match next {
            Next::Inside(..) => return,
            Next::Won(end) => return self.end(mover, end, chance, visits),
            Next::Outside(next) => &mut self.visits[self.turns.index(next)],
            Next::Back(next) => &mut self.wiped[self.turns.anchor(next)],
            Next::Reply(Node { seat, spot }) => {
                self.replies.entry((seat as usize, spot.mine, spot.theirs)).or_default()
            }
        };
        add_scaled(sum, chance, visits);
    }

    /// Counts games that `mover` ends with these scores.
    fn end(&mut self, mover: Seat, end: Spot, chance: f64, visits: Pair) {
        let winner = if end.mine > end.theirs { mover } else { mover.other() };
        add_scaled(&mut self.wins[winner as usize], chance, visits);
        for (scores, score) in self.scores.iter_mut().zip(mover.orient([end.mine, end.theirs])) {
            add_scaled(scores.at(score), chance, visits);
        }
    }

    pub fn replies(&self) -> impl Iterator<Item = (Node, Pair)> {
        self.replies.iter().map(|(&(seat, mine, theirs), &visits)| {
            (Node { seat: Seat::ALL[seat], spot: Spot { mine, theirs, reply: false } }, visits)
        })
    }

    fn settle_replies(&mut self, policies: [&Policy; 2]) {
        let mut ledgers = policies.map(|policy| ReplyLedger::new(&policy.book));
        for (Node { seat, spot }, visits) in self.replies().collect::<Vec<_>>() {
            let gains = ledgers[seat as usize].at(spot);
            add_scaled(&mut self.length, 1.0, visits);
            for &(gain, chance) in &gains.chances {
                self.end(seat, self.turns.grid.after(spot, gain), chance, visits);
            }
            self.end(seat, Spot { mine: 0, ..spot }, gains.wipe, visits);
        }
    }

    fn check(&self) -> Result<()> {
        // Each turn may have dropped chances of up to NEGLIGIBLE. Over the mean number of turns they must
        // stay far below the 10⁻¹⁶ to which a figure is rounded.
        let length = self.blend(self.length);
        let too_long = length * NEGLIGIBLE > 1e-20 || !length.is_finite();
        if too_long || self.lossy && self.blend(self.trapped) > 0.0 {
            return Err(Error::BeyondPrecision);
        }
        if self.blend(self.unfollowed) > MOST_UNFOLLOWED {
            return Err(Error::too_large("the result depends on turns that go on too long to be followed"));
        }
        Ok(())
    }
}

/// The chance that each seat moves first.
pub(super) fn first_chances(rules: &Rules) -> Pair {
    match rules.first() {
        First::Random if rules.players() > 1 => [0.5, 0.5],
        First::Opponent => [0.0, 1.0],
        _ => [1.0, 0.0],
    }
}

//! What the start of each turn is worth, and so what is at stake within one.

use rustc_hash::FxHashMap;

use super::layers::{Next, Node, Turns};
use super::sweep::{LOST, Odds, Stakes, Sweep, WON};
use crate::jeopardy::policy::{Binder, Places, Plan, Playbook, Policy, ReplyLedger, Walker};
use crate::jeopardy::rules::{Layout, Limits, Rules, Seat, Spot};
use crate::run::map_range_with;
use crate::{Error, Result, Watcher};

/// All odds are the mover's.
#[derive(Clone, Debug)]
pub(super) struct Values {
    pub rules: Rules,
    pub turns: Turns,
    /// By [`Turns::index`].
    pub odds: Vec<Odds>,
    /// What a wipe is taken to lead to, by [`Turns::anchor`].
    pub anchors: Vec<Odds>,
    /// By the seat that replies, and then by `reply_layout`.
    replies: [Vec<Odds>; 2],
    reply_layout: Layout,
    /// See [`Rules::beyond_goal`].
    beyond: u32,
    patient_below: u32,
}

impl Values {
    pub fn new(rules: &Rules) -> Result<Self> {
        let (turns, beyond) = (Turns::new(rules.grid), rules.beyond_goal()?);
        let anchors = if rules.has_wipes() { turns.anchors().len() } else { 0 };
        Ok(Self {
            rules: *rules,
            turns,
            odds: vec![[0.0; 2]; turns.len()],
            anchors: vec![if rules.players() == 1 { WON } else { [0.5; 2] }; anchors],
            replies: Default::default(),
            reply_layout: rules.grid.reply_layout(Some(beyond)),
            beyond,
            // When the result is certain either way, holding at once could steal to and fro for ever.
            patient_below: if rules.steals() { rules.break_even() / rules.unit() } else { 0 },
        })
    }

    /// The odds of the mover of `node` once its turn has led to `next`. While its layer is being solved, the
    /// odds of that `layer` are not yet among these.
    #[inline]
    pub fn of_next(&self, node: Node, next: Next, layer: Option<&[Odds]>) -> Odds {
        self.find(next, layer).map_or(WON, |(seat, table, place)| node.seat.orient(seat.orient(table[place])))
    }

    /// Who moves after `next`, and where their odds are.
    #[inline]
    fn find<'a>(&'a self, next: Next, layer: Option<&'a [Odds]>) -> Option<(Seat, &'a [Odds], usize)> {
        Some(match (next, layer) {
            (Next::Won(_), _) => return None,
            (Next::Reply(next), _) => {
                (next.seat, &self.replies[next.seat as usize], self.reply_layout.index(next.spot))
            }
            (Next::Inside(place, next), Some(layer)) => (next.seat, layer, place),
            (Next::Inside(_, next) | Next::Outside(next), _) => (next.seat, &self.odds, self.turns.index(next)),
            (Next::Back(next), _) => (next.seat, &self.anchors, self.turns.anchor(next)),
        })
    }

    /// The odds of ending the turn at `node` with a gain.
    #[inline]
    pub fn after(&self, node: Node, gain: u32, layer: Option<&[Odds]>) -> Odds {
        match self.turns.grid.is_replying(node.spot) {
            true if gain >= self.turns.grid.need(node.spot) => WON,
            true => LOST,
            false => self.of_next(node, self.turns.after(node, gain), layer),
        }
    }

    /// Fills `held` with the odds [`after`](Self::after) each gain from 0.
    fn fill(&self, node: Node, layer: Option<&[Odds]>, held: &mut [Odds]) {
        let (grid, mut known) = (&self.turns.grid, 0..0);
        let (need, find) = (grid.need(node.spot) as usize, |gain| self.find(self.turns.after(node, gain), layer));
        // Gains from 1 to the goal lead to evenly spaced places in one table.
        if need > 2
            && !grid.is_replying(node.spot)
            && let (Some((seat, table, first)), Some((_, _, second))) = (find(1), find(2))
        {
            known = 1..need.min(held.len());
            let (mut place, stride) = (first, second.wrapping_sub(first));
            for odds in &mut held[known.clone()] {
                (*odds, place) = (node.seat.orient(seat.orient(table[place])), place.wrapping_add(stride));
            }
        }
        for gain in (0..known.start).chain(known.end..held.len()) {
            held[gain] = self.after(node, gain as u32, layer);
        }
    }

    /// Finds the best play in the turn at `node`, for totals up to `highest` at least.
    pub fn sweep(&self, sweep: &mut Sweep, node: Node, highest: u32, layer: Option<&[Odds]>) {
        let (grid, hold) = (&self.turns.grid, |total| self.after(node, total, layer));
        let can_be_wiped = !self.anchors.is_empty() && !grid.is_replying(node.spot);
        let wipe = if can_be_wiped { self.of_next(node, self.turns.after_wipe(node), layer) } else { LOST };
        let (mut limits, bust) = (grid.limits(node.spot, false), hold(grid.bust));
        if node.spot.reply {
            // No throw is worth making once holding loses less often than the safest throw does at once.
            let stages = self.rules.stages().iter();
            let risk = stages.map(|it| (it.bust * bust[1] + it.wipe * wipe[1]) / it.ways).fold(1.0, f64::min);
            let last_risky = (limits.most..limits.most + self.beyond).rfind(|&total| hold(total)[1] > risk);
            limits.most = last_risky.map_or(limits.most, |total| total + 1);
        }
        sweep.run(Stakes { limits, bust, wipe, patient_below: self.patient_below }, highest, |held| {
            self.fill(node, layer, held)
        });
    }

    /// Works out the odds of every reply, and puts the player's best plans for them in `book`.
    pub fn solve_replies(
        &mut self,
        book: &mut Playbook,
        opponent: Option<&Policy>,
        watcher: &dyn Watcher,
    ) -> Result<()> {
        let (grid, rules) = (self.turns.grid, self.rules);
        let spots = self.reply_layout.spots(grid);
        // A reply depends only on the total that it must hold, and on whether a bust would do.
        let kind = |spot: Spot| -> (Limits, bool) { (grid.limits(spot, false), grid.bust >= grid.need(spot)) };
        let (mut kinds, mut examples) = (FxHashMap::default(), Vec::new());
        for spot in spots.clone() {
            kinds.entry(kind(spot)).or_insert_with(|| {
                examples.push(spot);
                examples.len() - 1
            });
        }
        let solve = |(sweep, walker): &mut (Sweep, Walker), at: usize| {
            self.sweep(sweep, Node { seat: Seat::Player, spot: examples[at] }, 0, None);
            (!watcher.should_stop()).then(|| (sweep.start(), sweep.plan(Some(walker))))
        };
        let solved = map_range_with(examples.len(), || (Sweep::new(&rules), Walker::new(&rules)), solve);
        let (odds, plans): (Vec<Odds>, Vec<Plan>) = solved.into_iter().collect::<Option<_>>().ok_or(Error::Stopped)?;

        if rules.has_options() {
            let mut binder = Binder::default();
            let places: Vec<u32> = plans.into_iter().map(|plan| binder.add(book, plan)).collect();
            let cells = spots.clone().map(|spot| places[kinds[&kind(spot)]]).collect();
            book.replies = Places { layout: self.reply_layout, cells };
        }
        let best: Vec<Odds> = spots.clone().map(|spot| odds[kinds[&kind(spot)]]).collect();
        let theirs = opponent.map(|opponent| {
            let mut ledger = ReplyLedger::new(&opponent.book);
            let reply = |spot| {
                let gains = ledger.at(spot);
                let mut odds = [0.0, gains.wipe];
                gains.chances.iter().for_each(|&(gain, chance)| odds[usize::from(gain < grid.need(spot))] += chance);
                odds
            };
            spots.map(reply).collect()
        });
        self.replies = [best.clone(), theirs.unwrap_or(best)];
        Ok(())
    }
}

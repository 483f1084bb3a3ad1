//! The last turns of a game in which reaching the goal gives the opponent a reply.

use rustc_hash::FxHashMap;

use super::layers::Node;
use super::odds::Odds;
use super::plans::Cover;
use super::values::Values;
use crate::jeopardy::policy::{Binder, Places, Playbook, Policy, ReplyLedger};
use crate::jeopardy::rules::{Layout, Rules, Seat, Spot};
use crate::{Result, Watcher};

/// The replier's odds.
#[derive(Clone, Debug)]
pub(super) struct Replies {
    layout: Layout,
    /// By the seat that replies, and then by `layout`.
    odds: [Vec<Odds>; 2],
}

impl Replies {
    /// Before they are solved, no reply counts on either side.
    pub fn unsolved(rules: &Rules) -> Result<Self> {
        let layout = rules.grid.reply_layout(Some(rules.beyond_goal()?));
        Ok(Self { layout, odds: Default::default() })
    }

    #[inline]
    pub fn odds(&self, node: Node) -> Odds {
        self.odds[node.seat as usize].get(self.layout.index(node.spot)).copied().unwrap_or_default()
    }

    /// The least score from which the mover of `node` is overtaken with no more than this chance.
    pub fn safe_score(&self, node: Node, risk: f64) -> i32 {
        let goal = self.layout.corner[1];
        let first = self.layout.index(Spot { mine: node.spot.theirs, theirs: goal, reply: false });
        let row = &self.odds[node.seat.other() as usize][first..][..self.layout.sizes[1] as usize - 1];
        goal + row.iter().rposition(|&[overtakes, _]| overtakes > risk).map_or(0, |last| last as i32 + 1)
    }

    /// Puts the best plans for all replies in `book`.
    pub fn plan(values: &Values, book: &mut Playbook, watcher: &dyn Watcher) -> Result<()> {
        let (grid, layout) = (values.turns.grid, values.replies.layout);
        // A reply depends only on the total that it must hold, and on whether a bust would do.
        let kind = |spot: Spot| (grid.limits(spot, false).most, grid.bust >= grid.need(spot));
        let examples: FxHashMap<_, Spot> = layout.spots(grid).map(|spot| (kind(spot), spot)).collect();
        let mut nodes: Vec<Node> = examples.into_values().map(|spot| Node { seat: Seat::Player, spot }).collect();
        nodes.sort_by_key(|node| kind(node.spot));

        let plans = values.solve_each(&nodes, watcher, |_, solver| solver.plans(Cover::OwnPlay))?;
        let mut binder = Binder::default();
        let places: FxHashMap<_, u32> =
            (nodes.iter().zip(plans)).map(|(node, plan)| (kind(node.spot), binder.add(book, plan))).collect();
        book.replies = Places { layout, cells: layout.spots(grid).map(|spot| places[&kind(spot)]).collect() };
        Ok(())
    }

    /// Works out the odds of the player's replies by `book`, and of the opponent's, who plays alike if there is none.
    pub fn evaluate(&mut self, book: &Playbook, opponent: Option<&Policy>) {
        let of = |book: &Playbook| -> Vec<Odds> {
            let grid = book.rules.grid;
            let mut ledger = ReplyLedger::new(book);
            let reply = |spot| {
                let gains = ledger.at(spot);
                let mut odds = [0.0, gains.wipe];
                gains.chances.iter().for_each(|&(gain, chance)| odds[usize::from(gain < grid.need(spot))] += chance);
                odds
            };
            self.layout.spots(grid).map(reply).collect()
        };
        let players = of(book);
        self.odds = [players.clone(), opponent.map_or(players, |opponent| of(&opponent.book))];
    }
}

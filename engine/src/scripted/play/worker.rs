//! What one thread needs to play a match.

use std::sync::Arc;

use super::game::{Game, Next, Trap};
use super::lookahead::Scout;
use crate::guest::rhai::compiled::{Cursor, Heap, Listing, Machine};
use crate::scripted::events::Question;
use crate::scripted::graph::{Finder, Graph};
use crate::scripted::guest::{Answerer, Asked, Batches, failure};
use crate::scripted::policy::{Pair, Pick, Picked, Plays, kept_by};
use crate::scripted::view::{Sites, View};
use crate::scripted::{Policy, Rules};
use crate::{Chance, Error, Quiet, Result, Watcher};

const MOST_KEPT_BYTES: usize = 32 << 20;

/// The nodes from which a match never ends, for each seat of the player. It lets such a game be called a tie at once.
pub struct Traps {
    graph: Arc<Graph>,
    by_seat: Vec<Vec<bool>>,
}

impl Traps {
    /// It is `None` where there are none, or where the graph is not at hand.
    pub fn of(policies: [&Policy; 2]) -> Option<Self> {
        let rules = &policies[0].rules;
        let pair = Pair::in_graph(policies, rules.graphs().at_hand(&kept_by(&policies))?).ok()?;
        let seats = if pair.is_alike() { 1 } else { rules.players() };
        let by_seat: Vec<Vec<bool>> = (0..seats).map(|seat| pair.graph.endless(&pair.picks(seat))).collect();
        by_seat.iter().any(|nodes| nodes.contains(&true)).then_some(Self { graph: pair.graph, by_seat })
    }
}

pub struct Worker {
    pub rules: Rules,
    pub machine: Machine,
    /// It has the variables that any policy reads.
    listing: Arc<Listing>,
    finders: Finders,
    scout: Scout,
    sites: Sites,
}

#[derive(Default)]
struct Finders(Vec<Finder>);

impl Finders {
    #[inline(always)]
    fn of(&mut self, graph: &Arc<Graph>) -> &mut Finder {
        let place = self.0.iter().position(|finder| Arc::ptr_eq(&finder.graph, graph)).unwrap_or_else(|| {
            self.0.push(Finder::new(graph));
            self.0.len() - 1
        });
        &mut self.0[place]
    }
}

impl Worker {
    pub fn new(rules: &Rules, listing: &Arc<Listing>) -> Self {
        Self {
            rules: rules.clone(),
            machine: Machine::new(rules.program()),
            listing: listing.clone(),
            finders: Finders::default(),
            scout: Scout::new(rules),
            sites: Sites::default(),
        }
    }

    /// Whether it has gathered so many values that a new one should take over, once no game is under way.
    pub fn is_spent(&self) -> bool {
        self.machine.bytes() > MOST_KEPT_BYTES + self.rules.program().heap.bytes()
    }

    pub fn fresh(&self) -> Self {
        Self::new(&self.rules, &self.listing)
    }

    pub fn steps(&self) -> u64 {
        self.machine.steps + self.scout.steps()
    }

    /// Lends its machine, with the test for a trap in a game where the player has this seat.
    #[inline(always)]
    pub fn with_trap<T>(
        &mut self,
        traps: Option<&Traps>,
        seat: usize,
        work: impl FnOnce(&mut Machine, Trap) -> T,
    ) -> T {
        let Some(Traps { graph, by_seat }) = traps else { return work(&mut self.machine, None) };
        let (finder, is_endless) = (self.finders.of(graph), &by_seat[seat % by_seat.len()]);
        let mut test =
            |heap: &Heap, cursor: &Cursor| finder.find(heap, cursor).is_some_and(|node| is_endless[node as usize]);
        work(&mut self.machine, Some(&mut test))
    }

    #[inline(always)]
    pub fn play_on(&mut self, game: &mut Game, traps: Option<&Traps>, watcher: &dyn Watcher) -> Result<Next> {
        if traps.is_none() {
            return game.play_on(&self.listing, &mut self.machine, None, watcher);
        }
        let listing = self.listing.clone();
        self.with_trap(traps, game.seat, |machine, trap| game.play_on(&listing, machine, trap, watcher))
    }

    /// What a policy picks, or else the program that must be asked.
    #[inline(always)]
    pub fn pick<'a>(
        &mut self,
        policy: &'a Policy,
        game: &mut Game,
        watcher: &dyn Watcher,
    ) -> Result<Result<Pick, &'a Asked>> {
        Ok(Ok(match &policy.plays {
            Plays::AtRandom(_) => Pick::ANY,
            Plays::Listed(listed) => {
                let node = self.finders.of(&listed.graph).find(&self.machine.heap, &game.cursor);
                listed.picks[node.ok_or_else(|| self.unlisted(game))? as usize]
            }
            Plays::LookingAhead(playouts) => self.look_ahead(*playouts, game, watcher)?,
            Plays::Asked(asked) => return Ok(Err(asked)),
        }))
    }

    /// Only the outcomes that a summary neglects lead here.
    #[cold]
    fn unlisted(&self, game: &Game) -> Error {
        let position = crate::scripted::view::position(self.rules.pruned(), &self.machine.heap, &game.cursor);
        Error::Position(format!("no likely game comes to {position}"))
    }

    fn look_ahead(&mut self, playouts: u32, game: &mut Game, watcher: &dyn Watcher) -> Result<Pick> {
        let mut word = || game.dice.pick_in_turn(u32::MAX as usize) as u64;
        let seed = word() << 32 | word();
        let all = self.scout.play((&self.machine.heap, &game.cursor), playouts, seed, &Quiet(watcher))?;
        Ok(Pick::option((0..all.len()).rev().max_by_key(|&place| all[place].merit(&self.rules)).unwrap_or(0)))
    }

    /// Gives each game the pick of a user's program. They are asked together, since a trip to Python is slow.
    pub fn ask(&mut self, asked: &Asked, games: &mut [&mut Game], watcher: &dyn Watcher) -> Result<Vec<Pick>> {
        let mut picks = vec![Pick::ANY; games.len()];
        let mut batches = Batches::default();
        let blamed = |error: Error| error.about(asked.name.as_str());
        for (number, game) in games.iter_mut().enumerate() {
            let view = self.view(game);
            match asked.strategy.answerer(view).map_err(blamed)? {
                Answerer::Guest(guest, function) => batches.add(guest, function, view, number),
                Answerer::Policy(policy) => picks[number] = self.pick(policy, game, watcher)?.unwrap_or(Pick::ANY),
            }
        }
        let answered = batches.ask(&self.rules, &mut |number, pick| picks[number] = pick);
        answered.map_err(|(number, cause)| blamed(failure(self.view(games[number]), cause)))?;
        Ok(picks)
    }

    fn view<'a>(&'a mut self, game: &'a Game) -> View<'a> {
        let site = self.sites.number(&self.listing, &game.cursor);
        View::new(&self.listing, &self.machine.heap, &game.cursor, &self.sites.0[site])
    }

    /// The place of the option that a pick comes to.
    #[inline(always)]
    pub fn place(&self, pick: Pick, game: &mut Game, question: Question) -> usize {
        match pick.read() {
            Picked::Option(place) => place,
            Picked::Gamble(chance) => Chance::new(chance).is_ok_and(|chance| game.dice.happens(chance)).into(),
            Picked::Any => game.dice.pick_in_turn(self.machine.heap.row(question.options).len()),
        }
    }

    /// Answers by a pick, and gives the place of the option.
    #[inline(always)]
    pub fn answer(&self, pick: Pick, game: &mut Game, question: Question) -> usize {
        let place = self.place(pick, game, question);
        game.answer(&self.listing, &self.machine.heap, question, place);
        place
    }
}

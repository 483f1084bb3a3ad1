//! Asking a strategy about one turn.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::gains::{Gains, Tactics, Walker};
use super::picks::{ANY, PickStore, Picking, Picks};
use super::plan::{Chart, Plan, TurnState};
use crate::jeopardy::play::{Choice, Pick, Turn};
use crate::jeopardy::rules::{Limits, Rules, Spot};
use crate::jeopardy::strategy::Strategy;
use crate::{Error, Field, FieldSet, Key, Result, message};

/// The most states of one turn that a strategy is asked about.
const MOST_STATES: u64 = 20_000_000;

/// The questions that are put to one strategy.
pub(crate) struct Interview<'a> {
    pub rules: &'a Rules,
    pub strategy: &'a dyn Strategy,
    /// Picks that hold at any scores, by stage and by the total if that was read.
    common_picks: Mutex<FxHashMap<(usize, Option<u32>), Picks>>,
    store: PickStore,
    /// Whether the strategy is also asked where the limits make it hold.
    pub is_probed: bool,
    /// Whether it would then do otherwise. That ends the questions.
    pub objects: AtomicBool,
}

/// What came of asking about a turn.
pub(crate) struct Answers {
    pub plan: Result<(Plan, Gains)>,
    /// What the strategy read, even where it failed.
    pub read: FieldSet,
    pub questions: u64,
}

impl<'a> Interview<'a> {
    pub fn new(rules: &'a Rules, strategy: &'a dyn Strategy, is_probed: bool) -> Self {
        Self {
            rules,
            strategy,
            is_probed,
            objects: false.into(),
            common_picks: Mutex::default(),
            store: PickStore::default(),
        }
    }

    /// Asks about every state within `limits` that the strategy's own play reaches. It is also asked
    /// about those that it would reach if it had to throw on below `throws_until`.
    pub fn ask(&self, spot: Spot, limits: Limits, throws_until: u32) -> Answers {
        let first = self.follow(spot, limits, throws_until, false);
        if first.read.contains(Field::Rolls) { self.follow(spot, limits, throws_until, true) } else { first }
    }

    fn follow(&self, spot: Spot, limits: Limits, throws_until: u32, counts_rolls: bool) -> Answers {
        let stages = self.rules.stages().len();
        let mut asker = Asker {
            interview: self,
            turn: Turn::at(self.rules, spot),
            limits,
            throws_until,
            counts_rolls,
            holds: vec![Vec::new(); stages],
            keeps: vec![Vec::new(); if self.rules.has_options() { stages } else { 0 }],
            settled: vec![(None, None); stages],
            read: FieldSet::default(),
            questions: 0,
            states: 0,
            failure: None,
        };
        let gains = Walker::new(self.rules).walk(&mut asker, self.rules.grid.need(spot), counts_rolls).clone();
        let Asker { holds, keeps, read, questions, failure, .. } = asker;
        let plan = || {
            let holds = holds.iter().map(|cells| Chart::of_cells(Choice::Roll, cells)).collect();
            (Plan::new(holds, keeps.iter().map(|cells| Chart::of_cells(None, cells)).collect()), gains)
        };
        Answers { plan: failure.map_or_else(|| Ok(plan()), Err), read, questions }
    }
}

struct Asker<'a> {
    interview: &'a Interview<'a>,
    turn: Turn<'a>,
    limits: Limits,
    throws_until: u32,
    counts_rolls: bool,
    /// The answers by stage, each with its throws and total.
    holds: Vec<Vec<(u32, u32, Choice)>>,
    keeps: Vec<Vec<(u32, u32, Picks)>>,
    /// By stage, the answers that read neither the total nor the throws, and so hold all through the turn.
    settled: Vec<(Option<Choice>, Option<Picks>)>,
    read: FieldSet,
    questions: u64,
    states: u64,
    failure: Option<Error>,
}

const PROGRESS: FieldSet = FieldSet(0).with(Field::Total).with(Field::Rolls);

impl Asker<'_> {
    /// Whether the answers will be thrown away, so that the turn may as well end.
    fn is_over(&mut self) -> bool {
        self.states += 1;
        if self.states > MOST_STATES {
            let reason = || message!("the strategy counts rolls through too long a turn: lower ", Key::Rule("goal"));
            self.failure.get_or_insert_with(|| Error::too_large(reason()));
        }
        self.failure.is_some() || !self.counts_rolls && self.read.contains(Field::Rolls)
    }

    /// Returns the answer, and what it read.
    fn put<T>(
        &mut self,
        at: TurnState,
        rolls: u32,
        question: impl FnOnce(&Turn) -> Result<T>,
    ) -> Option<(T, FieldSet)> {
        let total = at.total.saturating_mul(self.interview.rules.unit());
        (self.turn.stage, self.turn.total, self.turn.rolls) = (at.stage, total, rolls.max(1));
        let (answer, read) = (question(&self.turn), self.turn.take_read());
        self.read = self.read | read;
        answer.map(|answer| (answer, read)).map_err(|error| self.failure = Some(error)).ok()
    }

    fn ask_choice(&mut self, at: TurnState) -> Option<Choice> {
        let strategy = self.interview.strategy;
        self.questions += 1;
        let (choice, read) = self.put(at, at.rolls, |turn| turn.ask(strategy))?;
        self.settled[at.stage].0 = (!read.meets(PROGRESS)).then_some(choice);
        Some(choice)
    }

    fn probe(&mut self, at: TurnState) {
        if self.settled[at.stage].0.or_else(|| self.ask_choice(at)) != Some(Choice::Hold) {
            self.interview.objects.store(true, Relaxed);
            self.failure = Some(Error::Stopped);
        }
    }

    fn ask_picks(&mut self, at: TurnState) -> Option<Picks> {
        let Interview { strategy, common_picks, rules, store, .. } = self.interview;
        let common = || common_picks.lock().unwrap_or_else(PoisonError::into_inner);
        let known = |total| common().get(&(at.stage, total)).cloned();
        if let Some(picks) = known(None) {
            return Some(self.settled[at.stage].1.insert(picks).clone());
        } else if let Some(picks) = known(Some(at.total)) {
            return Some(picks);
        }

        let forks = rules.stages()[at.stage].forks();
        self.questions += forks.len() as u64;
        let (picks, read) = self.put(at, at.rolls + 1, |turn| {
            let picks = forks.iter().map(|fork| turn.ask_keep(*strategy, &fork.options));
            picks
                .map(|pick| Ok(if let Pick::Option(place) = pick? { place as u8 } else { ANY }))
                .collect::<Result<Vec<u8>>>()
        })?;
        let picks = store.share(rules.compiled(), at.stage, picks);
        self.settled[at.stage].1 = (!read.meets(PROGRESS)).then(|| picks.clone());
        if !read.meets(FieldSet::SPOT.with(Field::Rolls)) {
            common().insert((at.stage, read.contains(Field::Total).then_some(at.total)), picks.clone());
        }
        Some(picks)
    }
}

impl Tactics for Asker<'_> {
    fn hold_chance(&mut self, at: TurnState) -> f64 {
        if self.is_over() {
            return 1.0;
        }
        if self.interview.is_probed
            && at.total >= self.limits.most
            && !self.turn.rules().grid.is_replying(self.turn.spot())
        {
            self.probe(at);
        }
        let choice = self.limits.force(at.total).unwrap_or_else(|| {
            let choice = self.settled[at.stage].0.or_else(|| self.ask_choice(at)).unwrap_or(Choice::Hold);
            self.holds[at.stage].push((at.rolls, at.total, choice));
            choice
        });
        if at.total < self.throws_until { 0.0 } else { choice.hold_chance() }
    }

    fn picks(&mut self, at: TurnState) -> Option<&Picking> {
        if self.is_over() {
            return None;
        }
        let picks = self.settled[at.stage].1.clone().or_else(|| self.ask_picks(at)).flatten();
        let cells = &mut self.keeps[at.stage];
        cells.push((at.rolls, at.total, picks));
        cells[cells.len() - 1].2.as_deref()
    }
}

//! A strategy's answers, kept in a table.

mod gains;
mod interview;
mod leads;
mod ledger;
mod picks;
mod plan;
mod playbook;
mod survey;
mod trail;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

pub(crate) use self::gains::{Gains, NEGLIGIBLE, Walker};
pub(crate) use self::ledger::{Ledger, ReplyLedger};
pub(crate) use self::picks::{PickStore, Picks};
pub(crate) use self::plan::{Chart, Plan, Steps, TurnState};
pub(crate) use self::playbook::{Binder, Places, Playbook};
use self::survey::survey;
pub(crate) use self::trail::{Fork, Trail, Visit};
use crate::jeopardy::play::{Choice, PastGoal, Pick, Players, Turn};
use crate::jeopardy::rules::{Detail, Keep, Position, Rules, Seat, Spot, Throw};
use crate::jeopardy::simulate::Lookups;
use crate::jeopardy::strategy::Strategy;
use crate::{Error, FieldSet, Result};

/// What a strategy does in every position that it can reach, against any opponent.
/// Equal policies play identically.
#[derive(Clone, Debug)]
pub struct Policy {
    pub(crate) book: Arc<Playbook>,
    ledger: Arc<OnceLock<Ledger>>,
    /// Its plans as the kernel for any dice reads them, if it can.
    pub(crate) lookups: Arc<OnceLock<Option<Lookups>>>,
}

impl Policy {
    /// Asks `strategy` about each real choice that its own play can lead to.
    pub fn new(rules: &Rules, strategy: &dyn Strategy) -> Result<Self> {
        match strategy.ready_policy().and_then(|policy| policy.under(rules)) {
            Some(policy) => Ok(policy),
            None => Ok(Self::of(survey(rules, strategy)?)),
        }
    }

    /// A policy that has every turn, under rules that differ from its own in the head starts at most.
    fn under(self, rules: &Rules) -> Option<Self> {
        if self.rules() == rules {
            return Some(self);
        }
        let is_alike = self.rules().with_head_starts(&[]) == rules.with_head_starts(&[]);
        is_alike.then(|| Self { book: Playbook { rules: rules.clone(), ..(*self.book).clone() }.into(), ..self })
    }

    /// Takes first options, and holds once the total reaches the `threshold` for the rest of the turn's fields, or
    /// else at the goal. That is asked once for each turn and stage, and so is far quicker than a [`Strategy`].
    pub fn of_thresholds(rules: &Rules, threshold: &dyn Fn(&Turn) -> Option<u32>) -> Self {
        let mut book =
            Playbook::new(rules, PastGoal::Holds, Detail::Both, Plan::of_thresholds(rules.stages().iter().map(|_| 0)));
        let mut binder = Binder::default();
        let mut last = (Vec::new(), 0);
        for spot in rules.layout().spots(rules.grid) {
            let mut turn = Turn::at(rules, spot);
            let in_units = |stage| {
                turn.stage = stage;
                threshold(&turn).map_or(u32::MAX, |total| total.div_ceil(rules.unit()))
            };
            let thresholds: Vec<u32> = (0..rules.stages().len()).map(in_units).collect();
            if thresholds != last.0 {
                let place = binder.add(&mut book, Plan::of_thresholds(thresholds.clone()));
                last = (thresholds, place);
            }
            book.turns.set(spot, last.1);
        }
        Self::of(book)
    }

    /// How far past its first hold it rolls on again, in the first stage of the turn at `position`.
    pub fn gap_after_holding(&self, position: Position) -> Option<u32> {
        let turn = Turn::new(self.rules(), position, 0, 0);
        let changes = self.book.plan(turn.spot()).holds[0].totals()?.changes();
        let mut holding = changes.iter().skip_while(|(_, choice)| *choice == Choice::Roll);
        Some((holding.next()?.0).abs_diff(holding.next()?.0) * self.rules().unit())
    }

    /// The rules that it was made for.
    pub fn rules(&self) -> &Rules {
        &self.book.rules
    }

    /// The choice in a turn, with those that the rules make.
    #[inline]
    pub fn choice(&self, turn: &Turn) -> Result<Choice> {
        turn.note(FieldSet::ALL);
        self.book.choice(turn)
    }

    /// The pick among the options of the throw just made.
    #[inline]
    pub fn pick(&self, turn: &Turn, options: &[Keep]) -> Result<Pick> {
        turn.note(FieldSet::ALL);
        self.book.pick(turn, options)
    }

    /// Whether it takes the first option of every throw, and so only chooses when to hold.
    pub(crate) fn takes_first_options(&self) -> bool {
        self.book.plans.iter().all(|plan| plan.keeps.is_empty())
    }

    /// Where its strategy rolls on after reaching the goal, if it ever does.
    pub fn roll_past_goal(&self) -> Option<Turn<'_>> {
        let (spot, total) = self.book.roll_past_goal()?;
        let mut turn = Turn::at(self.rules(), spot);
        turn.total = total * self.rules().unit();
        Some(turn)
    }

    /// Whether the two are one and the same, which is quicker to tell than whether they are equal.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.book, &other.book)
    }

    pub(crate) fn of(book: Playbook) -> Self {
        Self::with_ledger(book, None)
    }

    pub(crate) fn with_ledger(book: Playbook, ledger: Option<Ledger>) -> Self {
        let ledger = Arc::new(ledger.map(OnceLock::from).unwrap_or_default());
        Self { book: book.into(), ledger, lookups: Arc::default() }
    }

    /// The same plans, for other turns and perhaps another order of play.
    pub(crate) fn rearranged(&self, rules: &Rules, turns: Places) -> Self {
        let book = Playbook { rules: rules.clone(), turns, ..(*self.book).clone() };
        Self { lookups: self.lookups.clone(), ..Self::of(book) }
    }

    /// The gains of each turn that is no reply.
    pub(crate) fn gains<'a>(&'a self) -> impl Fn(Spot) -> Cow<'a, Gains> + Sync {
        // Filling the ledger uses the thread pool, which a thread that waits on the lock could hold up.
        let ledger = self.ledger.get().unwrap_or_else(|| {
            let filled = Ledger::new(&self.book);
            self.ledger.get_or_init(|| filled)
        });
        move |spot| ledger.at(&self.book, spot)
    }
}

impl PartialEq for Policy {
    fn eq(&self, other: &Self) -> bool {
        self.book == other.book
    }
}

impl Eq for Policy {}

/// The rules of a match, if both policies were made for the same ones.
pub(crate) fn shared_rules([player, opponent]: [&Policy; 2]) -> Result<&Rules> {
    if player.rules() != opponent.rules() {
        return Err(Error::setting("the policies were made for different rules"));
    }
    Ok(player.rules())
}

impl Players for [&Policy; 2] {
    #[inline]
    fn choose(&mut self, seat: Seat, turn: &Turn) -> Result<Choice> {
        self[seat as usize].book.choice(turn)
    }

    #[inline]
    fn keep(&mut self, seat: Seat, turn: &Turn, _throw: Throw, options: &[Keep]) -> Result<Pick> {
        self[seat as usize].book.pick(turn, options)
    }
}

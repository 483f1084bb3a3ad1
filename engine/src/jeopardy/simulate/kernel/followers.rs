//! Two policies as players of the plain game, for turns that are known to be sound.

use crate::jeopardy::play::{Choice, Event, Pick, Players, Turn};
use crate::jeopardy::policy::{Plan, Policy, TurnState};
use crate::jeopardy::rules::{Keep, Limits, Seat, Throw};
use crate::{Error, Result, Watcher};

/// They look each turn's plan up once, and give up when the run is stopped.
pub(super) struct Followers<'a> {
    policies: [&'a Policy; 2],
    watcher: &'a dyn Watcher,
    turn: Option<(&'a Plan, Limits)>,
}

impl<'a> Followers<'a> {
    pub fn new(policies: [&'a Policy; 2], watcher: &'a dyn Watcher) -> Self {
        Self { policies, watcher, turn: None }
    }
}

impl Players for Followers<'_> {
    #[inline(always)]
    fn choose(&mut self, seat: Seat, turn: &Turn) -> Result<Choice> {
        let (plan, limits) = *self.turn.get_or_insert_with(|| {
            let (book, spot) = (&self.policies[seat as usize].book, turn.spot());
            (book.plan(spot), book.limits(spot))
        });
        Ok(plan.choice(TurnState { stage: turn.stage, total: turn.units(), rolls: turn.rolls }, limits))
    }

    #[inline]
    fn keep(&mut self, seat: Seat, turn: &Turn, throw: Throw, options: &[Keep]) -> Result<Pick> {
        self.policies.keep(seat, turn, throw, options)
    }

    #[inline(always)]
    fn observe(&mut self, _seat: Seat, event: Event) -> Result<()> {
        if let Event::Started(_) = event {
            self.turn = None;
            if self.watcher.should_stop() {
                return Err(Error::Stopped);
            }
        }
        Ok(())
    }
}

//! A game that goes on one event at a time, and says what its script says.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::game::{self, Ending, Game, Next};
use super::worker::{Traps, Worker};
use crate::scripted::events::{Names, Question, Throw};
use crate::scripted::policy::kept_by;
use crate::scripted::view::{Site, View, position};
use crate::scripted::{Observer, Policy, Position, Rules, Spot};
use crate::{Dice, Error, Result};

/// In one event.
const MOST_THROWS: usize = 30;
/// A die with more sides has no list of them.
const MOST_SIDES: u32 = 255;

/// What a game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    /// Its code, which has yet to run from the start or from a choice.
    Code,
    /// So many dice.
    Throw(u32),
    /// An answer of this player.
    Question(usize),
    /// Nothing.
    Over(Ending),
}

/// What has happened in one step.
#[derive(Clone, Debug, Default)]
pub struct Event {
    /// The question that was answered, and the place of the option that was taken.
    pub choice: Option<(Position, usize)>,
    /// The throws that were made.
    pub throws: Vec<Thrown>,
    /// What the script then said.
    pub said: Vec<String>,
    /// What it gained.
    pub gained: i64,
}

/// The result of one `roll` or `draw`.
#[derive(Clone, Debug)]
pub struct Thrown {
    /// Each as Rhai prints it.
    pub faces: Vec<String>,
    /// Whether it was a `draw`.
    pub is_draw: bool,
}

/// A game in progress. Its copies share the store of its values.
#[derive(Clone)]
pub struct State {
    rules: Rules,
    /// The player's and the opponent's. A person has none.
    policies: [Option<Policy>; 2],
    traps: Option<Arc<Traps>>,
    worker: Arc<Mutex<Worker>>,
    game: Game,
    most_events: u32,
    due: Due,
    /// A choice that is yet to be told.
    chosen: Option<(Position, usize)>,
}

impl State {
    /// A game that is cut off after so many throws and questions. It begins with [`State::deal`].
    pub fn new(rules: &Rules, policies: [Option<&Policy>; 2], most_events: u32) -> Self {
        let known: Vec<&Policy> = policies.into_iter().flatten().collect();
        let [player, opponent] = policies;
        let both = player.zip(if rules.players() == 1 { player } else { opponent });
        Self {
            rules: rules.clone(),
            policies: policies.map(Option::<&Policy>::cloned),
            traps: both.and_then(|(player, opponent)| Traps::of([player, opponent])).map(Arc::new),
            worker: Arc::new(Worker::new(rules, &rules.keeping(&kept_by(&known))).into()),
            game: Game::new(rules, Dice::new(0, 0), most_events),
            most_events,
            due: Due::Code,
            chosen: None,
        }
    }

    fn worker(&self) -> MutexGuard<'_, Worker> {
        self.worker.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Draws the player's seat.
    pub fn deal(&mut self, dice: &mut Dice) {
        // Each game is dealt from a copy of one state, whose own values need not last.
        let fresh = self.worker().fresh();
        self.worker = Arc::new(fresh.into());
        self.game = Game::new(&self.rules, dice.clone(), self.most_events);
        dice.clone_from(&self.game.dice);
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What comes next.
    pub fn due(&self) -> Due {
        self.due
    }

    /// The player's number.
    pub fn seat(&self) -> usize {
        self.game.seat
    }

    /// The throws and questions so far.
    pub fn events(&self) -> u32 {
        self.most_events - self.game.events_left
    }

    /// What one who plays alone has gained so far.
    pub fn gained(&self) -> i64 {
        self.game.cursor.gained
    }

    /// Whether a person is to answer.
    pub fn waits(&self) -> bool {
        matches!(self.due, Due::Question(player) if self.policy_of(player).is_none())
    }

    fn policy_of(&self, player: usize) -> Option<&Policy> {
        self.policies[usize::from(player != self.game.seat)].as_ref()
    }

    fn question(&self) -> Option<Question> {
        Question::at(&self.game.cursor, self.game.op(self.rules.whole()))
            .filter(|_| matches!(self.due, Due::Question(_)))
    }

    /// How many options the question has, if one is due.
    pub fn options(&self) -> usize {
        self.question().map_or(0, |question| self.worker().machine.heap.row(question.options).len())
    }

    /// Where the game stands. Between a choice and what follows it, that is where the choice was made.
    pub fn position(&self) -> Position {
        match self.due {
            Due::Code => self.chosen.as_ref().map(|(position, _)| position.clone()).unwrap_or_default(),
            _ => position(self.rules.pruned(), &self.worker().machine.heap, &self.game.cursor),
        }
    }

    /// The question that is due, for advice on it.
    pub fn spot(&self) -> Option<Spot> {
        self.question().map(|_| Spot::copied(&self.rules, &self.worker().machine.heap, &self.game.cursor))
    }

    /// Its numbers for a learner.
    pub fn observe(&self, observer: &Observer) -> Vec<i32> {
        let (listing, worker) = (self.rules.pruned(), self.worker());
        let site = Site::of(listing, &self.game.cursor);
        observer.numbers(View::new(listing, &worker.machine.heap, &self.game.cursor, &site))
    }

    /// The sides of the die that is to be thrown, each as Rhai prints it, or `None` if it cannot come up.
    pub fn sides(&self) -> Vec<Option<String>> {
        let heap = &self.worker().machine.heap;
        let op = self.game.op(self.rules.whole());
        let throw = matches!(self.due, Due::Throw(_)).then(|| Throw::at(heap, &self.game.cursor, op).ok()).flatten();
        let Some(throw) = throw.filter(|throw| throw.sides(heap) <= MOST_SIDES) else { return Vec::new() };
        let names = Names::at(heap, &self.game.cursor, op).unwrap_or_default();
        let face = |side| (throw.weight(heap, side) > 0).then(|| names.of(heap, throw.face(heap, side)));
        (0..throw.sides(heap)).map(face).collect()
    }

    /// Takes the option at this place.
    pub fn choose(&mut self, place: usize) -> Result<()> {
        let question = self.question().filter(|_| place < self.options());
        let question = question.ok_or_else(|| Error::IllegalMove("there is no such option here".into()))?;
        self.chosen = Some((self.position(), place));
        let worker = self.worker.lock().unwrap_or_else(PoisonError::into_inner);
        self.game.answer(self.rules.whole(), &worker.machine.heap, question, place);
        self.due = Due::Code;
        Ok(())
    }

    /// Plays on: past a policy's choice, or past the throws that come before anything else does.
    pub fn advance(&mut self, dice: &mut Dice) -> Result<Event> {
        std::mem::swap(&mut self.game.dice, dice);
        let event = self.step();
        std::mem::swap(&mut self.game.dice, dice);
        event
    }

    fn step(&mut self) -> Result<Event> {
        if let Some(question) = self.question() {
            let place = self.policy_choice(question)?;
            self.choose(place)?;
        }
        let gained = self.gained();
        let mut event = Event { choice: self.chosen.take(), ..Event::default() };
        match self.due {
            Due::Throw(_) => self.throw(&mut event)?,
            Due::Code => self.run(&mut event)?,
            Due::Question(_) | Due::Over(_) => {}
        }
        Ok(Event { gained: self.gained() - gained, ..event })
    }

    fn policy_choice(&mut self, question: Question) -> Result<usize> {
        let policy = self.policy_of(question.player).cloned().ok_or_else(|| Error::setting("a person is to choose"))?;
        let mut worker = self.worker.lock().unwrap_or_else(PoisonError::into_inner);
        let pick = match worker.pick(&policy, &mut self.game, &())? {
            Ok(pick) => pick,
            Err(asked) => worker.ask(asked, &mut [&mut self.game], &())?[0],
        };
        Ok(worker.place(pick, &mut self.game, question))
    }

    fn throw(&mut self, event: &mut Event) -> Result<()> {
        loop {
            let mut worker = self.worker.lock().unwrap_or_else(PoisonError::into_inner);
            let op = self.game.op(self.rules.whole());
            let throw = Throw::at(&worker.machine.heap, &self.game.cursor, op)?;
            let names = Names::at(&worker.machine.heap, &self.game.cursor, op)?;
            let value = self.game.throw(self.rules.whole(), &mut worker.machine)?;
            let heap = &worker.machine.heap;
            let faces = if throw.count.is_some() { heap.row(value) } else { &[value] };
            event.throws.push(Thrown {
                faces: faces.iter().map(|&face| names.of(heap, face)).collect(),
                is_draw: throw.is_draw(),
            });
            drop(worker);
            self.run(event)?;
            let Due::Throw(count) = self.due else { return Ok(()) };
            let lacks_dice = self.game.dice.faces_left().is_some_and(|faces| faces.len() < count.max(1) as usize);
            if lacks_dice || !event.said.is_empty() || event.throws.len() == MOST_THROWS {
                return Ok(());
            }
        }
    }

    fn run(&mut self, event: &mut Event) -> Result<()> {
        let (listing, game) = (self.rules.whole(), &mut self.game);
        let mut worker = self.worker.lock().unwrap_or_else(PoisonError::into_inner);
        let next = worker
            .with_trap(self.traps.as_deref(), game.seat, |machine, mut trap| game.run(listing, machine, &mut trap));
        event.said.append(&mut worker.machine.said);
        self.due = match next? {
            game::Due::Throw => {
                Names::at(&worker.machine.heap, &game.cursor, game.op(listing))?;
                Due::Throw(Throw::at(&worker.machine.heap, &game.cursor, game.op(listing))?.count.unwrap_or(1))
            }
            due => match game.next(due, listing, &worker.machine)? {
                Next::Question(question) => Due::Question(question.player),
                Next::End(ending) => Due::Over(ending),
            },
        };
        Ok(())
    }
}

//! The outcomes of a throw, or of a whole function that only throws.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::Result;
use crate::guest::rhai::compiled::{Action, Cursor, Listing, Machine, Op, Rows, Stop, Word};
use crate::scripted::events::Throw;
use crate::scripted::view::frames;

/// A function that may throw for ever, as with an exploding die, is followed until this chance is left. Even the
/// greatest score would then move a mean by only 10⁻¹².
const NEGLIGIBLE: f64 = 1e-24;
/// A function that takes more is gone into like any other.
const MOST_WAYS: usize = 2_000_000;

/// Each different value, with its chance.
pub type Outcomes = Arc<[(Word, f64)]>;

/// A machine that remembers the outcomes which it has worked out.
pub struct Stepper {
    pub machine: Machine,
    pub listing: Arc<Listing>,
    throws: FxHashMap<Throw, Outcomes>,
    /// Each function with its arguments.
    calls: Rows<Word>,
    summaries: Vec<Option<Outcomes>>,
    outcome_count: usize,
    row: Vec<Word>,
}

impl Stepper {
    pub fn new(machine: Machine, listing: &Arc<Listing>) -> Self {
        Self {
            machine,
            listing: listing.clone(),
            throws: FxHashMap::default(),
            calls: Rows::default(),
            summaries: Vec::new(),
            outcome_count: 0,
            row: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.machine.bytes() + self.calls.bytes() + 16 * self.outcome_count
    }

    /// It is `None` for a call that has too many ways through it.
    #[inline]
    pub fn outcomes(&mut self, cursor: &Cursor, op: &Op) -> Result<Option<Outcomes>> {
        let Action::Call { function, .. } = op.action else { return self.of_throw(cursor, op).map(Some) };
        self.row.clear();
        self.row.extend(op.inputs.iter().map(|&input| cursor.get(input)));
        self.row.push(Word::small(function.into()));
        if let Some(known) = self.calls.find(&self.row) {
            return Ok(self.summaries[known as usize].clone());
        }
        let mut start = Cursor::default();
        start.start(&self.listing.program, function, &self.row[..op.inputs.len()]);
        let summary = self.of_call(start)?;
        self.outcome_count += summary.as_ref().map_or(0, |outcomes| outcomes.len());
        self.calls.add(&self.row);
        self.summaries.push(summary.clone());
        Ok(summary)
    }

    #[inline]
    fn of_throw(&mut self, cursor: &Cursor, op: &Op) -> Result<Outcomes> {
        let throw = Throw::at(&self.machine.heap, cursor, op)?;
        if let Some(known) = self.throws.get(&throw) {
            return Ok(known.clone());
        }
        let outcomes: Outcomes = throw.outcomes(&mut self.machine.heap, op)?.into();
        self.outcome_count += outcomes.len();
        self.throws.insert(throw, outcomes.clone());
        Ok(outcomes)
    }

    /// Follows all the ways through a function together, one throw at a time, and joins those that come to be alike.
    fn of_call(&mut self, mut cursor: Cursor) -> Result<Option<Outcomes>> {
        let listing = self.listing.clone();
        let (mut returned, mut wave) = (Joined::default(), Joined::default());
        self.run_on(&mut cursor, 1.0, &mut wave, &mut returned)?;
        let mut ways = 0;
        while wave.items.iter().map(|(_, chance)| chance).sum::<f64>() > NEGLIGIBLE {
            for (from, chance) in std::mem::take(&mut wave).items {
                let op = &listing.ops[from.place as usize];
                let outcomes = self.of_throw(&from, op)?;
                ways += outcomes.len();
                if ways > MOST_WAYS {
                    return Ok(None);
                }
                for &(outcome, share) in outcomes.iter() {
                    cursor.clone_from(&from);
                    cursor.answer(op, outcome);
                    self.run_on(&mut cursor, (chance * share).max(f64::MIN_POSITIVE), &mut wave, &mut returned)?;
                }
            }
        }
        // Rounding must not make or lose any chance, since a game may call this many times.
        let sum: f64 = returned.items.iter().map(|(_, chance)| chance).sum();
        Ok(Some(returned.items.into_iter().map(|(value, chance)| (value, chance / sum)).collect()))
    }

    fn run_on(
        &mut self,
        cursor: &mut Cursor,
        chance: f64,
        wave: &mut Joined<Cursor>,
        returned: &mut Joined<Word>,
    ) -> Result<()> {
        let op = self.machine.run(&self.listing, cursor, Stop::Events)?;
        // Joining takes about as long as this many steps do.
        self.machine.steps += 20;
        if op.action == Action::Return {
            let value = cursor.get(op.inputs[0]);
            returned.add(&[value], || value, chance);
        } else {
            let mut key = Vec::new();
            for (place, base, live) in frames(&self.listing, cursor) {
                key.push(Word::small(place.into()));
                key.extend(live.iter().map(|&register| cursor.stack[base + usize::from(register)]));
            }
            wave.add(&key, || cursor.clone(), chance);
        }
        Ok(())
    }
}

/// Items with their chances, in the order in which they first came.
struct Joined<T> {
    keys: Rows<Word>,
    items: Vec<(T, f64)>,
}

impl<T> Default for Joined<T> {
    fn default() -> Self {
        Self { keys: Rows::default(), items: Vec::new() }
    }
}

impl<T> Joined<T> {
    fn add(&mut self, key: &[Word], item: impl FnOnce() -> T, chance: f64) {
        match self.items.get_mut(self.keys.add(key) as usize) {
            Some((_, sum)) => *sum += chance,
            None => self.items.push((item(), chance)),
        }
    }
}

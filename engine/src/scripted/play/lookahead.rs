//! Judging options by playing each of them out at random.

use super::game::{Ending, Game, Next};
use crate::guest::rhai::compiled::{Cursor, Heap, Listing, Machine, Word};
use crate::scripted::Rules;
use crate::scripted::events::{Question, WHOLE_WIN};
use crate::scripted::view::frames;
use crate::stats::Sample;
use crate::{Dice, Result, Watcher};

/// A playout that takes more is cut off.
const MOST_EVENTS: u32 = 10_000;
const MOST_KEPT_BYTES: usize = 16 << 20;

/// A machine of its own for playouts, which leave many values behind.
pub struct Scout {
    rules: Rules,
    machine: Machine,
}

/// What the playouts of one option gave the player who is asked.
#[derive(Clone, Copy, Default)]
pub struct Playouts {
    /// Only one who plays alone can fail to have a result.
    results: u32,
    sum: i128,
    pub sample: Sample,
}

/// The live values of a cursor, in another heap.
pub fn copied(listing: &Listing, cursor: &Cursor, from: &Heap, to: &mut Heap) -> Cursor {
    let mut copy = Cursor { stack: vec![Word::NOTHING; cursor.stack.len()], gained: 0, ..cursor.clone() };
    for (_, base, live) in frames(listing, cursor) {
        for slot in live.iter().map(|&register| base + usize::from(register)) {
            copy.stack[slot] = to.copy(from, cursor.stack[slot]);
        }
    }
    copy
}

impl Scout {
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), machine: Machine::new(rules.program()) }
    }

    pub fn steps(&self) -> u64 {
        self.machine.steps
    }

    /// Plays each option of the question at a cursor so many times. All the options meet the same dice.
    pub fn play(
        &mut self,
        (heap, cursor): (&Heap, &Cursor),
        count: u32,
        seed: u64,
        watcher: &dyn Watcher,
    ) -> Result<Vec<Playouts>> {
        let Self { rules, machine } = self;
        let listing = &**rules.pruned();
        let options =
            Question::at(cursor, &listing.ops[cursor.place as usize]).map_or(0, |it| heap.row(it.options).len());
        let mut all = vec![Playouts::default(); options];
        for number in 0..count {
            for (place, playouts) in all.iter_mut().enumerate() {
                if machine.bytes() > MOST_KEPT_BYTES + rules.program().heap.bytes() {
                    *machine = machine.emptied(rules.program());
                }
                let mut dice = Dice::new(seed, number.into());
                dice.start_turn();
                let mut game = Game::from(copied(listing, cursor, heap, &mut machine.heap), dice, 0, MOST_EVENTS);
                let Some(asked) = Question::at(&game.cursor, game.op(listing)) else { continue };
                game.answer(listing, &machine.heap, asked, place);
                let ending = loop {
                    match game.play_on(listing, machine, None, watcher)? {
                        Next::Question(question) => game.answer_at_random(listing, machine, question),
                        Next::End(ending) => break ending,
                    }
                };
                playouts.add(rules, ending, asked.player);
            }
            watcher.progress(u64::from(number) + 1, count.into());
        }
        Ok(all)
    }
}

impl Playouts {
    fn add(&mut self, rules: &Rules, ending: Ending, player: usize) {
        let (result, whole) = match (ending, rules.players()) {
            (Ending::Finished(scores), 1) => (scores.of(0), 1),
            (_, 1) => return,
            _ => (ending.parts(rules, player).into(), WHOLE_WIN),
        };
        self.results += 1;
        self.sum += i128::from(result);
        self.sample += Sample::of_ratio(result, whole.into());
    }

    /// The greater is the better. Finishing more often comes first.
    pub fn merit(&self, rules: &Rules) -> (u32, i128) {
        (self.results, if rules.players() == 1 { self.sum * i128::from(rules.direction()) } else { self.sum })
    }
}

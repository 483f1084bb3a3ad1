//! How a strategy and a game differ, as scripts.

use rhai::Engine;

use crate::guest::rhai::STEPS_PER_CALL;
use crate::guest::rhai::engine::{ENGINE, MOST_ITEMS};

#[derive(Clone, Copy)]
pub enum Dialect {
    /// Its limits are well short of Rhai's. A call that passes one is made again by Rhai, which enforces its own.
    Strategy,
    Game {
        players: usize,
        engine: &'static Engine,
    },
}

impl PartialEq for Dialect {
    fn eq(&self, other: &Self) -> bool {
        self.players() == other.players()
    }
}

impl Dialect {
    /// In one of a game's arrays, with those of the arrays in it.
    pub const ITEMS_IN_A_GAME: usize = 100_000;
    /// Of Rhai's, for one operation of a game, beyond those of a strategy's call.
    pub const ALLOWANCE_IN_A_GAME: u32 = 10_000_000 - STEPS_PER_CALL;

    pub fn engine(self) -> &'static Engine {
        if let Self::Game { engine, .. } = self { engine } else { &ENGINE }
    }

    #[inline(always)]
    pub fn players(self) -> usize {
        if let Self::Game { players, .. } = self { players } else { 0 }
    }

    #[inline(always)]
    fn either<T>(self, strategy: T, game: T) -> T {
        if self == Self::Strategy { strategy } else { game }
    }

    /// From one event to the next. Rhai counts up to four steps for each of these.
    #[inline(always)]
    pub fn most_steps(self) -> u64 {
        self.either((STEPS_PER_CALL / 4).into(), 100_000_000)
    }

    #[inline(always)]
    pub fn most_depth(self) -> usize {
        self.either(12, 32)
    }

    #[inline(always)]
    pub fn most_items(self) -> usize {
        self.either(MOST_ITEMS, Self::ITEMS_IN_A_GAME)
    }

    pub fn most_registers(self) -> usize {
        self.either(100, 255)
    }

    pub fn allowance(self) -> u32 {
        self.either(0, Self::ALLOWANCE_IN_A_GAME)
    }

    /// In a game, steps stand for time and memory, and Rhai takes long to start on a value of so many `words`.
    pub fn cost_of_a_snippet(self, words: u32) -> u64 {
        self.either(0, 500 + 10 * u64::from(words))
    }
}

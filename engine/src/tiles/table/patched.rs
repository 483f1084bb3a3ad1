//! A table with another strategy playing wherever it has no row.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Question, Table};
use crate::guest::sheet::Holes;
use crate::tiles::{Board, DiceCount, Greedy, Pick, Player, Policy, Strategy, Throw, Tiles, loop_game};
use crate::{Answer, Dice, Result};

/// A table with another strategy playing wherever it has no row.
pub struct Patched {
    table: Arc<Table>,
    fallback: Arc<dyn Strategy + Send>,
    missing: Mutex<HashSet<Question>>,
}

impl Patched {
    /// With no fallback it is [`Greedy`], which serves to count the holes.
    pub fn new(table: Arc<Table>, fallback: Option<Arc<dyn Strategy + Send>>) -> Self {
        Self { table, fallback: fallback.unwrap_or_else(|| Arc::new(Greedy)), missing: Mutex::default() }
    }

    /// The holes met in making `policy`, and how often they come up in play.
    pub fn holes(&self, policy: &Policy) -> Result<Holes> {
        let missing = self.missing.lock().unwrap_or_else(PoisonError::into_inner).len();
        let mut count = Count { table: &self.table, policy, choices: 0, in_holes: 0 };
        for game in 0..Holes::GAMES {
            loop_game(policy.rules(), &mut count, &mut Dice::new(0, game))?;
        }
        Ok(Holes::new(missing, count.in_holes, count.choices))
    }

    fn player(&self, open: Tiles, moves: &[Tiles]) -> &dyn Strategy {
        if self.table.look_up(open, moves).is_some() {
            return &*self.table;
        }
        self.missing.lock().unwrap_or_else(PoisonError::into_inner).insert((open, moves.to_vec()));
        &*self.fallback
    }
}

impl Strategy for Patched {
    fn choose(&self, open: Tiles, moves: &[Tiles]) -> Answer<Pick> {
        self.player(open, moves).choose(open, moves)
    }

    fn dice(&self, open: Tiles) -> Answer<Option<DiceCount>> {
        self.player(open, &[]).dice(open)
    }
}

struct Count<'a> {
    table: &'a Table,
    policy: &'a Policy,
    choices: u64,
    in_holes: u64,
}

impl Count<'_> {
    fn add(&mut self, open: Tiles, moves: &[Tiles]) {
        self.choices += 1;
        self.in_holes += u64::from(self.table.look_up(open, moves).is_none());
    }
}

impl Player for Count<'_> {
    fn dice(&mut self, board: Board) -> Result<DiceCount> {
        if self.policy.rules().forced_dice(board.open()).is_none() {
            self.add(board.open(), &[]);
        }
        self.policy.dice(board)
    }

    fn pick(&mut self, board: Board, throw: Throw) -> Result<Pick> {
        let moves: Vec<Tiles> = self.policy.rules().moves(board.open(), throw).collect();
        if moves.len() > 1 {
            self.add(board.open(), &moves);
        }
        self.policy.pick(board, throw)
    }
}

//! Where a jeopardy strategy rolls, and where it holds.

use std::fmt;
use std::sync::{Arc, OnceLock};

use sim_engine::jeopardy::{Choice, Ending, Position, Rules, Strategy, Turn};
use sim_engine::{Field, if_answered};

use crate::model::Threshold;
use crate::words::{counted, dice_count};
use crate::{Error, Result};

/// It reads a strategy that goes by the scores and the turn total, in one part of the game.
#[derive(Clone)]
pub struct HoldMap {
    pub rules: Rules,
    pub part: Part,
    strategy: Arc<dyn Strategy + Send>,
    /// By units, whether the dice can make that total.
    totals: Arc<[OnceLock<bool>]>,
}

/// All that tells choices apart besides the scores and the total. What never varies in a game is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Part {
    pub dice: Option<u8>,
    pub strikes: Option<u8>,
    /// Whether the mover is the last of the round.
    pub is_last: Option<bool>,
}

impl Part {
    /// The parts of a game in which one may hold. Pig has one.
    pub fn all(rules: &Rules) -> Vec<Self> {
        let mut kinds: Vec<(u8, u8)> =
            rules.stages().iter().filter(|it| !it.must_throw).map(|it| (it.strikes, it.dice)).collect();
        kinds.sort_by_key(|&(strikes, dice)| (strikes, std::cmp::Reverse(dice)));
        let seats_differ = rules.ending() == Ending::EqualTurns && rules.players() > 1;
        let seats: &[Option<bool>] = if seats_differ { &[Some(false), Some(true)] } else { &[None] };
        let part = |is_last, &(strikes, dice): &(u8, u8)| Self {
            dice: rules.varies(Field::Dice).then_some(dice),
            strikes: rules.varies(Field::Strikes).then_some(strikes),
            is_last,
        };
        seats.iter().flat_map(|&is_last| kinds.iter().map(move |kind| part(is_last, kind))).collect()
    }

    pub fn has(self, turn: &Turn) -> bool {
        self.dice.is_none_or(|dice| dice == turn.dice())
            && self.strikes.is_none_or(|strikes| strikes == turn.strikes())
            && self.is_last.is_none_or(|is_last| is_last != turn.reply())
    }
}

impl fmt::Display for Part {
    /// Writes `moving first, 1 strike, 4 dice`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seat = self.is_last.map(|is_last| if is_last { "moving second" } else { "moving first" }.into());
        let strikes = self.strikes.map(|strikes| counted(strikes.into(), "strike"));
        f.write_str(
            &[seat, strikes, self.dice.map(dice_count)].into_iter().flatten().collect::<Vec<String>>().join(", "),
        )
    }
}

impl HoldMap {
    /// The map of a turn as it starts: with all its dice, and no strikes.
    pub fn new(rules: Rules, strategy: Arc<dyn Strategy + Send>) -> Self {
        let most_need = rules.positions().next().map_or(0, |lowest| rules.need(lowest));
        let totals = (0..=most_need / rules.unit()).map(|_| OnceLock::new()).collect();
        Self { rules, part: Part::default(), strategy, totals }
    }

    /// A map for each part of the game.
    pub fn parts(&self) -> Vec<Self> {
        Part::all(&self.rules).into_iter().map(|part| Self { part, ..self.clone() }).collect()
    }

    /// `None` where a script or table has no answer. One that has hit a limit is an error.
    pub fn choice(&self, position: Position, total: u32) -> Result<Option<Choice>> {
        let turn = Turn::new(&self.rules, position, total, 1).last_of_round(self.part.is_last == Some(true));
        let turn = turn.with_stage(self.part.dice, self.part.strikes)?;
        if !turn.may_hold() {
            return Ok(Some(Choice::Roll));
        }
        if_answered(self.strategy.choose(&turn).map_err(|cause| Error::of_strategy(&turn, cause)))
    }

    /// Whether the dice can make this total.
    pub fn is_total(&self, total: u32) -> bool {
        let known =
            self.totals.get((total / self.rules.unit()) as usize).filter(|_| total.is_multiple_of(self.rules.unit()));
        known.map_or_else(|| self.rules.is_total(total), |known| *known.get_or_init(|| self.rules.is_total(total)))
    }

    /// Goes by the totals that the dice can make.
    pub fn threshold(&self, position: Position) -> Result<Threshold> {
        let unit = self.rules.unit();
        for total in (unit..self.rules.need(position)).step_by(unit as usize) {
            match self.choice(position, total)? {
                Some(Choice::Hold) if self.is_total(total) => return Ok(Threshold::At(total)),
                None if self.is_total(total) => return Ok(Threshold::Unknown),
                _ => {}
            }
        }
        Ok(Threshold::Win)
    }

    /// At most so many scores that a game can have, evenly spread from the start.
    pub fn scores(&self, most: u32) -> Vec<i32> {
        let (start, goal, unit) = (self.rules.start(), self.rules.goal(), self.rules.unit());
        (start..goal).step_by((goal.abs_diff(start).div_ceil(unit).div_ceil(most) * unit) as usize).collect()
    }

    /// A row for each of these scores, with the threshold against each of them.
    pub fn grid(&self, scores: &[i32]) -> Result<Vec<Vec<Threshold>>> {
        let row = |&score| scores.iter().map(|&opponent| self.threshold(Position { score, opponent })).collect();
        scores.iter().map(row).collect()
    }
}

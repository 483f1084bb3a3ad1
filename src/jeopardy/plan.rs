//! What a strategy does in one turn, and the gains that follow.

use super::{Choice, Rules, Strategy, Turn};
use crate::{Error, Result};

/// Chances below this are dropped, well before floating point starts to lose their digits.
pub(super) const NEGLIGIBLE: f64 = 1e-280;

/// The most pairs of a number of rolls and a total that a strategy is asked about in one turn.
const MOST_CELLS: usize = 20_000_000;

/// A function of the whole numbers, as the points at which it changes. The first is 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Steps<T>(Vec<(u32, T)>);

impl<T: PartialEq> Steps<T> {
    pub fn new(first: T) -> Self {
        Self(vec![(0, first)])
    }

    /// Sets the value from `from` on, which is past all that were set before.
    pub fn set(&mut self, from: u32, value: T) {
        if self.0.last().is_none_or(|(_, last)| *last != value) {
            self.0.push((from, value));
        }
    }

    #[inline]
    pub fn at(&self, point: u32) -> &T {
        &self.0[self.0.partition_point(|&(from, _)| from <= point) - 1].1
    }

    pub fn changes(&self) -> &[(u32, T)] {
        &self.0
    }
}

/// The choice by the number of rolls, and then by the total. What a turn cannot reach repeats what
/// comes before it, so strategies that make the same choices have equal plans.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Plan(Steps<Steps<Choice>>);

/// The chance of each gain from a turn.
#[derive(Clone, Debug, Default)]
pub(super) struct Gains {
    /// A gain may be listed twice.
    pub chances: Vec<(u32, f64)>,
    /// Whether a [`NEGLIGIBLE`] chance was dropped.
    pub lossy: bool,
    reach: Vec<f64>,
}

impl Gains {
    /// Drops the working memory.
    pub fn compact(self) -> Self {
        Self { reach: Vec::new(), ..self }
    }
}

impl Plan {
    pub fn by_total(choices: Steps<Choice>) -> Self {
        Self(Steps::new(choices))
    }

    /// The choices, if the total alone decides them.
    pub fn totals(&self) -> Option<&Steps<Choice>> {
        if let [(_, choices)] = self.0.changes() { Some(choices) } else { None }
    }

    /// The rolls after which it holds, if they alone decide.
    pub fn roll_count(&self) -> Option<u32> {
        let [(_, before), (rolls, after)] = self.0.changes() else { return None };
        (before.changes() == [(0, Choice::Roll)] && after.changes() == [(0, Choice::Hold)]).then_some(*rolls)
    }

    /// The choice, with those that the rules make for every strategy.
    #[inline]
    pub fn choice(&self, total: u32, rolls: u32, need: u32) -> Choice {
        match total {
            0 => Choice::Roll,
            _ if total >= need => Choice::Hold,
            _ => *self.0.at(rolls).at(total),
        }
    }

    /// Whether this plan, for a turn that needs `need`, is the start of `wider`.
    pub fn begins(&self, wider: &Self, need: u32) -> bool {
        match (self.totals(), wider.totals()) {
            (Some(mine), Some(wider)) => {
                mine.changes().iter().eq(wider.changes().iter().filter(|(from, _)| *from < need))
            }
            _ => self == wider,
        }
    }

    /// Asks `strategy` about every total that its own play reaches from the start of `turn`.
    pub fn ask(strategy: &dyn Strategy, turn: &mut Turn, need: u32) -> Result<Self> {
        let faces: Vec<u32> = turn.rules().safe_faces().collect();
        let mut choices = Steps::new(Choice::Roll);
        // Some number of rolls that gives each total.
        let mut rolls_to = vec![Some(0)];
        for total in 0..need {
            let Some(&reached) = rolls_to.get(total as usize) else { break };
            let Some(rolls) = reached else { continue };
            if total > 0 {
                (turn.total, turn.rolls) = (total, rolls);
                choices.set(total, turn.ask(strategy)?);
                if turn.read_rolls.get() {
                    return Self::ask_by_rolls(strategy, turn, need, &faces);
                }
            }
            if *choices.at(total) != Choice::Hold {
                rolls_to.resize((total + faces[faces.len() - 1]) as usize + 1, None);
                faces.iter().for_each(|face| rolls_to[(total + face) as usize] = Some(rolls + 1));
            }
        }
        Ok(Self::by_total(choices))
    }

    fn ask_by_rolls(strategy: &dyn Strategy, turn: &mut Turn, need: u32, faces: &[u32]) -> Result<Self> {
        let (mut plan, mut cells) = (Steps::new(Steps::new(Choice::Roll)), 0);
        // Holds while every number of rolls agrees about each total.
        let mut agreed: Option<Vec<Option<Choice>>> = Some(vec![None; need as usize]);
        let mut rolling = vec![0];
        for rolls in 1.. {
            let mut reached = vec![false; need as usize];
            for next in rolling.drain(..).flat_map(|total| faces.iter().map(move |face| total + face)) {
                if next < need {
                    reached[next as usize] = true;
                }
            }
            let mut row: Option<Steps<Choice>> = None;
            for total in (1..need).filter(|&total| reached[total as usize]) {
                (turn.total, turn.rolls, cells) = (total, rolls, cells + 1);
                let choice = turn.ask(strategy)?;
                row.get_or_insert_with(|| Steps::new(choice)).set(total, choice);
                agreed.take_if(|agreed| *agreed[total as usize].get_or_insert(choice) != choice);
                rolling.extend((choice != Choice::Hold).then_some(total));
            }
            if cells > MOST_CELLS {
                return Err(Error::TooLarge("the strategy counts rolls through too long a turn: lower --goal".into()));
            }
            let Some(row) = row else { break };
            plan.set(rolls, row);
        }
        Ok(agreed.map_or(Self(plan), |agreed| {
            let mut choices = Steps::new(Choice::Roll);
            (0..)
                .zip(agreed)
                .for_each(|(total, choice)| choice.into_iter().for_each(|choice| choices.set(total, choice)));
            Self::by_total(choices)
        }))
    }

    /// Works out the gains of a turn that needs `need` to win.
    pub fn gains(&self, rules: &Rules, need: u32, gains: &mut Gains) {
        let sides = usize::from(rules.die().sides());
        let (mut bust, mut ends) = (0.0, Vec::new());
        let Gains { chances, lossy, reach } = gains;
        chances.clear();
        *lossy = false;
        // Returns the chance of holding, and spreads the rest over the next totals in `onward`.
        let mut step = |total: usize, rolls: u32, chance: f64, onward: &mut Vec<f64>| {
            let hold = self.choice(total as u32, rolls, need).hold_chance();
            let each_face = chance * (1.0 - hold) / sides as f64;
            if each_face >= NEGLIGIBLE {
                bust += each_face;
                onward.resize(total + sides + 1, 0.0);
                rules.safe_faces().for_each(|face| onward[total + face as usize] += each_face);
            } else {
                *lossy |= each_face > 0.0;
            }
            chance * hold
        };

        reach.clear();
        reach.push(1.0);
        if self.totals().is_some() {
            let mut total = 0;
            while let Some(&chance) = reach.get(total) {
                let held = step(total, 0, chance, reach);
                chances.extend((held > 0.0).then_some((total as u32, held)));
                total += 1;
            }
        } else {
            let mut rolls = 0;
            while !reach.is_empty() {
                ends.resize(ends.len().max(reach.len()), 0.0);
                for (total, chance) in std::mem::take(reach).into_iter().enumerate().filter(|&(_, chance)| chance > 0.0)
                {
                    ends[total] += step(total, rolls, chance, reach);
                }
                rolls += 1;
            }
            chances.extend((0..).zip(ends).filter(|&(_, held)| held > 0.0));
        }
        chances.push((rules.bust_points(), bust));
    }
}

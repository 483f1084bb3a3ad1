//! The wrong choices of many games, kept in memory that does not grow with them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::scorecard::{Choice, Rules, State};

/// How many of the costliest are kept one by one.
const MOST_KEPT: usize = 1000;

/// Costs are added as whole numbers of this many to a point, so that the order of adding cannot change a sum.
pub const UNITS: f64 = (1 << 24) as f64;

/// One wrong choice in one position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mistake {
    /// The position.
    pub state: State,
    /// What was done.
    pub made: Choice,
    /// What was best.
    pub best: Choice,
    /// The points that it gives up, on average.
    pub cost: f64,
    /// How often it was made.
    pub count: u64,
}

/// A choice, without the detail that would make each one a kind of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gist {
    /// Keeping no dice.
    Nothing,
    /// Keeping so many dice, all alike.
    Alike(usize),
    /// Keeping two faces or more, each at least twice.
    Pairs,
    /// Keeping two dice or more, all different.
    Different,
    /// Keeping any other dice, but not all.
    Mixture,
    /// Keeping all the dice, or filling a box with throws still in hand.
    Stop,
    /// Scoring in the box at this place.
    Score(usize),
    /// Taking 0 there.
    Zero(usize),
}

/// Mistakes of one kind and of about one cost, at one throw of one turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MistakeGroup {
    /// What was done.
    pub made: Gist,
    /// What was best.
    pub best: Gist,
    /// How many there were.
    pub count: u64,
    /// The costliest.
    pub worst: Mistake,
    units: u128,
}

impl MistakeGroup {
    /// What they cost together.
    pub fn cost(&self) -> f64 {
        self.units as f64 / UNITS
    }
}

impl Gist {
    fn of(rules: &Rules, state: State, choice: Choice) -> Self {
        let kept = match choice {
            Choice::Keep(kept) if kept != state.dice => rules.faces(kept),
            Choice::Fill(place) if state.rolls_left == 0 => {
                let scores = rules.mark(state.card, state.dice, place).points > 0;
                return if scores { Self::Score(place) } else { Self::Zero(place) };
            }
            _ => return Self::Stop,
        };
        let runs = || kept.chunk_by(u8::eq);
        match runs().count() {
            0 => Self::Nothing,
            1 => Self::Alike(kept.len()),
            faces if faces == kept.len() => Self::Different,
            _ if runs().all(|run| run.len() > 1) => Self::Pairs,
            _ => Self::Mixture,
        }
    }
}

/// The costliest comes first.
type Rank = (Reverse<u64>, State, Choice);

impl Mistake {
    pub(super) fn units(&self) -> u64 {
        (self.cost * UNITS).round() as u64
    }

    /// Costs of one size are within a factor of two.
    pub fn size(&self) -> u32 {
        self.units().max(1).ilog2()
    }

    fn rank(&self) -> Rank {
        (Reverse(self.units()), self.state, self.made)
    }
}

#[derive(Default)]
pub struct Mistakes {
    /// One that is among the costliest at the end was so all along, and so its count is whole.
    costliest: BTreeMap<Rank, Mistake>,
    groups: BTreeMap<(Gist, Gist, usize, u8, u32), MistakeGroup>,
}

impl Mistakes {
    pub fn add(&mut self, rules: &Rules, mistake: Mistake) {
        let [made, best] = [mistake.made, mistake.best].map(|choice| Gist::of(rules, mistake.state, choice));
        self.add_group(MistakeGroup { made, best, count: 1, worst: mistake, units: mistake.units().into() });
        self.add_if_costly(mistake);
    }

    pub fn merge(&mut self, other: Self) {
        other.groups.into_values().for_each(|group| self.add_group(group));
        other.costliest.into_values().for_each(|mistake| self.add_if_costly(mistake));
    }

    pub fn finish(self) -> (Vec<Mistake>, Vec<MistakeGroup>) {
        (self.costliest.into_values().collect(), self.groups.into_values().collect())
    }

    fn add_group(&mut self, new: MistakeGroup) {
        let state = new.worst.state;
        let key = (new.made, new.best, state.card.turns_taken(), state.rolls_left, new.worst.size());
        let group = self.groups.entry(key).or_insert(MistakeGroup { count: 0, units: 0, ..new });
        group.count += new.count;
        group.units += new.units;
        group.worst = std::cmp::min_by_key(group.worst, new.worst, Mistake::rank);
    }

    fn add_if_costly(&mut self, mistake: Mistake) {
        self.costliest.entry(mistake.rank()).or_insert(Mistake { count: 0, ..mistake }).count += mistake.count;
        if self.costliest.len() > MOST_KEPT {
            self.costliest.pop_last();
        }
    }
}

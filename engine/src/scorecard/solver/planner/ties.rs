//! A plan for a payoff, in which the better mean score settles each tie.

use super::{LAST_PLACE, LIFT, Planner};
use crate::scorecard::solver::lanes::{LANES, Lanes, coarse, tagged, untag};
use crate::scorecard::{Faces, Scorecard};

/// The two worths of a choice. The mean has the tag.
#[derive(Clone, Copy, Default)]
struct Both {
    chance: Lanes,
    mean: Lanes,
}

impl Both {
    #[inline(always)]
    fn max(mut self, other: Self) -> Self {
        for lane in 0..LANES {
            let [own, others] = [&self, &other].map(|it| (it.chance.0[lane], it.mean.0[lane]));
            let is_better = (others.0 > own.0) | (others.0 == own.0) & (others.1 > own.1);
            self.chance.0[lane] = if is_better { others.0 } else { own.0 };
            self.mean.0[lane] = if is_better { others.1 } else { own.1 };
        }
        self
    }

    #[inline(always)]
    fn tagged(self, tag: usize) -> Self {
        Self { mean: self.mean.map(|mean| tagged::<true>(mean, tag)), ..self }
    }
}

impl Planner<'_> {
    pub(super) fn plan_with_ties(&mut self, cards: &[Scorecard]) {
        self.rate(cards);
        let Some(mut means) = self.means.take() else { return };
        self.backend.vectorised(
            #[inline(always)]
            || {
                let mut stops = self.best_boxes(&mut means, cards);
                for (tags, stop) in self.tags.iter_mut().zip(&mut stops) {
                    *tags = untag(&mut stop.mean);
                }
                for rolls_left in 1..usize::from(self.rules.rolls()) {
                    self.best_keeps(&means, &stops, rolls_left);
                }
            },
        );
        self.means = Some(means);
    }

    /// For each throw.
    #[inline(always)]
    fn best_boxes(&self, means: &mut Self, cards: &[Scorecard]) -> Vec<Both> {
        let (rules, lattice) = (self.rules, self.rules.lattice());
        let mut bests = vec![Both::default(); lattice.throws.len()];
        for place in self.in_use(cards) {
            means.value_marks::<true>(cards, place);
            for (best, &number) in bests.iter_mut().zip(&rules.marks().numbers[place]) {
                let number = usize::from(number);
                *best = best.max(Both { chance: self.marks[number].map(coarse), mean: means.marks[number] });
            }
        }
        for (lane, &card) in cards.iter().enumerate().filter(|(_, card)| rules.has_jokers(card.filled)) {
            for &throw in &lattice.alike {
                let best = &mut bests[lattice.place(throw)];
                [best.chance.0[lane], best.mean.0[lane]] = self.best_joker(means, card, throw);
            }
        }
        bests
    }

    fn best_joker(&self, means: &Self, card: Scorecard, throw: Faces) -> [f64; 2] {
        let worths = |place| {
            let next = self.rules.with_throw(card, throw, place);
            [coarse(self.worth(card, next)), tagged::<true>(means.worth(card, next) + LIFT, LAST_PLACE - place)]
        };
        self.rules.allowed(card, throw).map(worths).max_by_key(|it| it.map(f64::to_bits)).unwrap_or_default()
    }

    /// A whole throw stands for its best box.
    #[inline(always)]
    fn best_keeps(&mut self, means: &Self, stops: &[Both], rolls_left: usize) {
        let lattice = self.rules.lattice();
        let parts = (rolls_left - 1) * lattice.throws.start..rolls_left * lattice.throws.start;
        let mut sets = Vec::with_capacity(lattice.throws.end);
        for (chance, &mean) in self.kept[parts.clone()].iter().zip(&means.kept[parts]) {
            sets.push(Both { chance: chance.map(coarse), mean: mean + Lanes::splat(LIFT) }.tagged(sets.len()));
        }
        for stop in stops {
            sets.push(stop.tagged(sets.len()));
        }
        for tier in &lattice.tiers {
            for (smaller, set) in tier.smaller.chunks(tier.width).zip(tier.first..) {
                let mut best = sets[set];
                for smaller in smaller {
                    best = best.max(sets[smaller.index()]);
                }
                sets[set] = best;
            }
        }
        let tags = &mut self.tags[rolls_left * lattice.throws.len()..];
        for (tags, best) in tags.iter_mut().zip(&mut sets[lattice.throws.clone()]) {
            *tags = untag(&mut best.mean);
        }
    }
}

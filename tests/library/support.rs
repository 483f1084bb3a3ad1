//! Assertions, and generators of rules and strategies.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sim_engine::jeopardy::{self, Choice, First, HoldAt, PastGoal, RollCount, Turn};
use sim_engine::{Answer, Chance, Distribution};
use statrs::distribution::{ChiSquared, ContinuousCDF};

/// Property tests draw the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub fn assert_close(value: f64, wanted: f64, relative: f64) {
    assert!((value - wanted).abs() <= relative * wanted.abs(), "{value} is not within {relative} of {wanted}");
}

#[track_caller]
pub fn assert_fails<T>(result: sim_engine::Result<T>, words: &[&str]) {
    let Err(error) = result else { panic!("expected an error with {words:?}") };
    let message = error.to_string();
    assert!(words.iter().all(|word| message.contains(word)), "`{message}` lacks one of {words:?}");
}

/// The p-value of Pearson's test, for counts and their chances. Small cells are pooled.
pub fn chi_square(cells: impl IntoIterator<Item = (u64, f64)>) -> f64 {
    let cells: Vec<(u64, f64)> = cells.into_iter().collect();
    let total = cells.iter().map(|&(count, _)| count as f64).sum::<f64>();
    let (mut pools, mut open) = (Vec::new(), (0.0, 0.0));
    for (count, chance) in cells {
        open = (open.0 + count as f64, open.1 + chance * total);
        if open.1 >= 20.0 {
            pools.push(std::mem::take(&mut open));
        }
    }
    let last = pools.last_mut().expect("there are games enough for one cell");
    *last = (last.0 + open.0, last.1 + open.1);
    let statistic: f64 = pools.iter().map(|(count, expected)| (count - expected).powi(2) / expected).sum();
    ChiSquared::new((pools.len() - 1).max(1) as f64).unwrap().sf(statistic)
}

/// The p-value of simulated scores against their exact chances. An impossible score gives 0.
pub fn fit(counts: &Distribution<u64>, exact: &Distribution<f64>) -> f64 {
    if counts.iter().any(|(score, _)| exact.weight(score) == 0.0) {
        return 0.0;
    }
    chi_square(exact.iter().map(|(score, chance)| (counts.weight(score), chance)))
}

/// A number that follows from `parts` but shows no pattern.
pub fn scramble(parts: [i64; 4]) -> u64 {
    parts.iter().fold(1, |hash: u64, &part| (hash ^ part as u64).wrapping_mul(0x2545_f491_4f6c_dd1d).rotate_left(29))
}

pub fn jeopardy_rules(most_span: u32) -> impl Strategy<Value = jeopardy::Rules> {
    let (game, first) = (proptest::sample::select(jeopardy::Game::ALL), proptest::sample::select(First::ALL));
    let bust_points = prop_oneof![4 => 0..=6_u32, 1 => 0..=100_u32];
    (game, first, 0..=120_u32, 1..=most_span, 2..=20_u32, 0..20_u32, bust_points).prop_map(
        |(game, first, start, span, sides, face, bust_points)| {
            let rules = game.rules().first(first).start(start).goal(start + span).sides(sides);
            rules.bust_face(face % sides + 1).bust_points(bust_points).build().unwrap()
        },
    )
}

/// Holds where this rule says so, and at the goal.
pub struct Careful<F>(pub F);

impl<F: Fn(&Turn) -> bool + Sync> jeopardy::Strategy for Careful<F> {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        self.0.choose(turn)
    }

    fn past_goal(&self) -> PastGoal {
        PastGoal::Holds
    }
}

/// A jeopardy strategy for each shape of table that the kernel tells apart.
#[derive(Clone, Copy, Debug)]
pub enum Style {
    HoldAt(u32),
    Rolls(u32),
    Gamble(f64),
    Optimal,
    /// Reads the scores and the total.
    Erratic,
    /// Reads the total alone, and is no threshold.
    OddTotals,
    /// Reads everything, and gambles.
    Wild,
    /// Holds at this total, even where less would win.
    Careless(u32),
}

impl jeopardy::Strategy for Style {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        let whim =
            |rolls: u32| scramble([turn.score().into(), turn.opponent().into(), turn.total().into(), rolls.into()]);
        Ok(match *self {
            Self::HoldAt(total) | Self::Careless(total) => HoldAt(total).choose(turn)?,
            Self::Rolls(rolls) => RollCount(rolls).choose(turn)?,
            Self::Gamble(chance) => Choice::HoldWith(Chance::new(chance)?),
            Self::Optimal => unreachable!("it is solved, not asked"),
            Self::Erratic => Choice::hold_if(whim(0) % 3 == 0),
            Self::OddTotals => Choice::hold_if(turn.total() % 2 == 1),
            Self::Wild => Choice::HoldWith(Chance::new((whim(turn.rolls()) % 5) as f64 / 4.0)?),
        })
    }

    fn past_goal(&self) -> PastGoal {
        if matches!(self, Self::Careless(_)) { PastGoal::Asked } else { PastGoal::Holds }
    }
}

impl Style {
    pub fn any() -> impl Strategy<Value = Self> {
        prop_oneof![
                    2 => (1..=60_u32).prop_map(Self::HoldAt),
                    1 => (1..=20_u32).prop_map(Self::Careless),
        2 => (1..=14_u32).prop_map(Self::Rolls),
                    2 => proptest::sample::select(&[0.02, 0.2, 0.5]).prop_map(Self::Gamble),
                    4 => proptest::sample::select(&[Self::Optimal, Self::Erratic, Self::OddTotals, Self::Wild]),
                ]
    }

    pub fn policy(self, rules: &jeopardy::Rules) -> jeopardy::Policy {
        match self {
            Self::Optimal => jeopardy::Policy::new(rules, &jeopardy::Solution::optimal(rules, &()).unwrap()),
            _ => jeopardy::Policy::new(rules, &self),
        }
        .unwrap()
    }
}

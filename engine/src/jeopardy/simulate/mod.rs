//! Many games of one match.

mod compare;
mod kernel;
mod tally;

pub use self::compare::{Comparison, Matches, Pairing, compare};
pub(crate) use self::kernel::Lookups;
use self::kernel::{Kernel, Scratch, UNPLAYED};
use self::tally::Tally;
pub(crate) use self::tally::{Counts, length_at, length_place};
use crate::jeopardy::play::Outcome;
use crate::jeopardy::policy::{Policy, shared_rules};
use crate::jeopardy::rules::{Rules, Seat};
use crate::run::batches;
use crate::simd::BATCH;
use crate::{Distribution, Estimate, Figures, Result, Run};

/// About half a millisecond of games, so that threads seldom meet.
pub(crate) const CHUNK: usize = 2 * BATCH;

/// What a run of games gave. Distributions and figures cover the finished games.
#[derive(Clone, Debug, PartialEq)]
pub struct Simulation {
    /// The games played: fewer than asked for if the run was stopped.
    pub games: u64,
    /// Those that ran out of turns.
    pub unfinished: u64,
    /// The player's final scores.
    pub scores: Distribution<u64>,
    /// The games' lengths in turns. From 10,000 on they are cut to four significant digits.
    pub turns: Distribution<u64>,
    tally: Tally,
    rules: Rules,
}

impl Simulation {
    /// The player's win rates and mean score, and the mean number of turns. One who plays alone has no win rates.
    pub fn figures(&self) -> Figures<Estimate> {
        self.figures_for(Seat::Player)
    }

    /// The same figures for either seat.
    pub fn figures_for(&self, seat: Seat) -> Figures<Estimate> {
        self.tally.figures(&self.rules, seat)
    }

    /// The win rate of each place in the order of play, whoever had it. One who plays alone has none.
    pub fn places(&self) -> Vec<Estimate> {
        self.tally.places(&self.rules)
    }
}

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct MatchSums {
    tally: Tally,
    scores: Counts<u64>,
    lengths: Counts<u64>,
    #[serde(skip)]
    kept: Vec<Outcome>,
}

/// Plays the run's games between the player's policy and the opponent's.
pub fn simulate(policies: [&Policy; 2], run: &Run) -> Result<Simulation> {
    play(policies, run, None)
}

/// Like [`simulate`], and gives `each` the number and outcome of every game, in order.
pub fn simulate_each(
    policies: [&Policy; 2],
    run: &Run,
    mut each: impl FnMut(u64, Outcome) -> Result<()> + Send,
) -> Result<Simulation> {
    play(policies, run, Some(&mut each))
}

fn play(
    policies: [&Policy; 2],
    run: &Run,
    mut each: Option<&mut (dyn FnMut(u64, Outcome) -> Result<()> + Send)>,
) -> Result<Simulation> {
    let (rules, kernel) = (shared_rules(policies)?.clone(), Kernel::new(&policies, run));
    let (mut total, keep) = (MatchSums::default(), each.is_some());
    let games = run.execute_with_team(
        CHUNK,
        || (Scratch::default(), vec![UNPLAYED; BATCH]),
        |(scratch, outcomes), games| {
            let mut part = MatchSums::default();
            for (first, size) in batches(games) {
                let outcomes = &mut outcomes[..size];
                kernel.play([0, 1], scratch, first, outcomes)?;
                part.tally.add(outcomes);
                for outcome in outcomes.iter().filter(|outcome| outcome.winner.is_some()) {
                    *part.scores.at(rules.units(outcome.scores[0] - rules.start())) += 1;
                    *part.lengths.at(length_place(outcome.turns)) += 1;
                }
                if keep {
                    part.kept.extend_from_slice(outcomes);
                }
            }
            Some(Ok(part))
        },
        |games, part| {
            total.tally += part.tally;
            total.scores.merge(&part.scores);
            total.lengths.merge(&part.lengths);
            let Some(each) = &mut each else { return Ok(()) };
            games.zip(part.kept).try_for_each(|(game, outcome)| each(game, outcome))
        },
    )?;
    Ok(Simulation {
        games,
        unfinished: total.tally.unfinished,
        scores: total.scores.distribution(|units| rules.score(units).into()),
        turns: total.lengths.distribution(length_at),
        tally: total.tally,
        rules,
    })
}

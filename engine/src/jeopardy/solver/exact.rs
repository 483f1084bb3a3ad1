//! The exact results of a match.

use std::collections::BTreeMap;

use super::chain::add_scaled;
use super::flow::{Flow, solvable};
use crate::jeopardy::policy::{Policy, Walker};
use crate::jeopardy::rules::{Rules, Seat};
use crate::{Distribution, Figures, Measure, Result, Watcher};

/// What a match gives in the long run, with no cap on its turns.
#[derive(Clone, Debug, PartialEq)]
pub struct Exact {
    /// The chance of each final score of the player.
    pub scores: Distribution<f64>,
    /// The chance that the game never ends, which only [`evaluate_with_draws`] allows.
    pub endless: f64,
    figures: [Figures<f64>; 2],
}

impl Exact {
    /// The player's win rates and mean score, and the mean number of turns. One who plays alone has no win rates.
    pub fn figures(&self) -> Figures<f64> {
        self.figures_for(Seat::Player)
    }

    /// The same figures for either seat.
    pub fn figures_for(&self, seat: Seat) -> Figures<f64> {
        self.figures[seat as usize].clone()
    }

    fn of(flow: &Flow, rules: &Rules) -> Self {
        let scores = flow.scores.each_ref().map(|scores| {
            Distribution::new(scores.iter().map(|(units, &chances)| (rules.score(units).into(), flow.blend(chances))))
        });
        let endless = flow.blend(flow.trapped);
        let figures = [Seat::Player, Seat::Opponent].map(|seat| {
            let mut figures = Figures::new();
            if endless == 0.0 {
                figures.insert(Measure::MeanScore, scores[seat as usize].mean());
                figures.insert(Measure::MeanTurns, flow.blend(flow.length));
            }
            if rules.players() > 1 {
                let [mut wins, mut losses] = seat.orient(flow.wins);
                add_scaled(&mut wins, 0.5, flow.trapped);
                add_scaled(&mut losses, 0.5, flow.trapped);
                // The two add up to 1 but for rounding, which must not show as a chance above 1.
                let rate = |wins: f64, losses: f64| wins / (wins + losses);
                for (measure, first) in [(Measure::WinRateFirst, seat), (Measure::WinRateSecond, seat.other())] {
                    if endless > 0.0 || flow.trapped[first as usize] == 0.0 {
                        figures.insert(measure, rate(wins[first as usize], losses[first as usize]));
                    }
                }
                figures.insert(Measure::WinRate, rate(flow.blend(wins), flow.blend(losses)));
            }
            figures
        });
        let [scores, _] = scores;
        Self { scores, endless, figures }
    }
}

/// Works out the exact results of a match for one or two players, by following the chance of being at each turn.
pub fn evaluate(policies: [&Policy; 2], watcher: &dyn Watcher) -> Result<Exact> {
    Ok(Exact::of(&Flow::of(policies, watcher)?, policies[0].rules()))
}

/// The same, but a game that never ends counts as half a win for each. Such a match has win rates, and no means.
pub fn evaluate_with_draws(policies: [&Policy; 2], watcher: &dyn Watcher) -> Result<Exact> {
    Ok(Exact::of(&Flow::even_if_endless(policies, watcher)?, policies[0].rules()))
}

/// The chance of each gain in the opening turn, and the chance that it ends in a bust or a wipe.
pub fn opening_turn(policy: &Policy) -> (Distribution<f64>, f64) {
    let (rules, mut walker) = (policy.rules(), Walker::new(policy.rules()));
    let spot = rules.grid.first_spot();
    let gains = policy.book.gains(spot, &mut walker);
    let mut chances = BTreeMap::new();
    for (gain, chance) in
        gains.chances.iter().map(|&(gain, chance)| (gain as i32, chance)).chain([(-spot.mine, gains.wipe)])
    {
        *chances.entry(i64::from(gain) * i64::from(rules.unit())).or_default() += chance;
    }
    (Distribution::new(chances), gains.bust() + gains.wipe)
}

/// Roughly the nanoseconds that [`evaluate`] takes, judged from the size of the problem alone.
/// `None` if the problem is past its limits.
///
/// The factors are rounded timings. They only decide whether a figure is worked out unasked, and since
/// no clock is read, that is the same on every machine.
pub fn evaluation_cost(policies: [&Policy; 2]) -> Option<u64> {
    /// Looking a plan's choice up, and spreading a chance over one outcome.
    const STATE: u64 = 10;
    const OUTCOME: u64 = 2;
    /// A node's share of its layer's chain, and following one of its gains.
    const NODE: u64 = 80;
    const GAIN: u64 = 15;

    let rules = solvable(policies).ok()?;
    let (grid, nodes) = (rules.grid, rules.layout().len() as u64);
    let most_need = grid.need(grid.widest_spot());
    let one_total: u64 = rules.stages().iter().map(|stage| STATE + OUTCOME * (stage.outcomes.len() as u64 + 1)).sum();
    let [(player, player_band), (opponent, opponent_band)] = policies.map(|Policy { book, .. }| {
        let spot = if book.only_plan().is_some() { grid.widest_spot() } else { grid.first_spot() };
        let gains = book.gains(spot, &mut Walker::new(rules)).chances.clone();
        let reach = gains.iter().map(|&(gain, _)| u64::from(gain)).max().unwrap_or(0);
        let band = gains.iter().map(|&(gain, _)| gain).filter(|&gain| gain < most_need).max().unwrap_or(0);
        // A plan that counts rolls meets each total once for each number of them.
        let rows = if book.plan(spot).counts_rolls() { reach / u64::from(rules.stages.widest.max(1)) + 1 } else { 1 };
        let walks = if book.only_plan().is_some() {
            reach.min(most_need.into())
        } else {
            nodes.min(3 * book.plans.len() as u64)
        };
        let one_pass = nodes * (NODE + GAIN * gains.len() as u64);
        // With wipes there is a pass for each 16 anchors, of which there are about two to a row.
        let passes = if rules.has_wipes() { 2 + rules.layout().sizes[1] as u64 / 8 } else { 1 };
        (one_total * reach * rows * walks + one_pass * passes, 2 * u64::from(band))
    });
    // Eliminating a node of a banded chain touches the band of one seat for each cell of the other's.
    Some(player + opponent + if rules.steals() { nodes * player_band * opponent_band / 2 } else { 0 })
}

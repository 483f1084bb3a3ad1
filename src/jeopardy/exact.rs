//! The exact results of a match.

use std::collections::BTreeMap;

use super::chain::{Chain, Pair, add_scaled};
use super::layers::{GainsOf, Next, Node, fill_layer, layer_count};
use super::plan::{Gains, NEGLIGIBLE};
use super::policy::shared_rules;
use super::positions::MAX_PIG_SPAN;
use super::{Policy, Rules, Seat};
use crate::{Distribution, Error, Figures, Measure, Result, Watcher};

/// What a match gives in the long run, with no cap on its turns.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exact {
    /// The chance of each final score of the player.
    pub scores: Distribution<f64>,
    figures: [Figures<f64>; 2],
}

impl Exact {
    /// The player's win rates and mean score, and the mean number of turns.
    pub fn figures(&self) -> Figures<f64> {
        self.figures_for(Seat::Player)
    }

    /// The same figures for either seat.
    pub fn figures_for(&self, seat: Seat) -> Figures<f64> {
        self.figures[seat as usize].clone()
    }
}

/// Sums over all the ways a game can go. Each pair is by who moves first.
struct Totals {
    /// For each seat, by final score from the lowest.
    scores: [Vec<Pair>; 2],
    wins: [Pair; 2],
    turns: Pair,
    /// The chance of never ending.
    trapped: Pair,
    lossy: bool,
}

/// Works out the exact results of a match, by following the chance of being at each turn.
pub fn evaluate(policies: [&Policy; 2], watcher: &dyn Watcher) -> Result<Exact> {
    let rules = shared_rules(policies)?;
    rules.check_size("an exact answer", MAX_PIG_SPAN)?;
    let gains_of = policies.map(GainsOf::new);
    let lowest = rules.lowest_final_score();
    let no_scores = vec![[0.0; 2]; (rules.goal().abs_diff(lowest) + rules.overshoot() + 1) as usize];
    let mut totals = Totals {
        scores: [no_scores.clone(), no_scores],
        wins: [[0.0; 2]; 2],
        turns: [0.0; 2],
        trapped: [0.0; 2],
        lossy: false,
    };

    let mut arrivals = vec![[0.0; 2]; 2 * rules.positions().len()];
    for seat in [Seat::Player, Seat::Opponent] {
        arrivals[Node { seat, position: rules.opening() }.index(rules)] = seat.orient([1.0, 0.0]);
    }
    let (mut nodes, mut visits, mut spares, mut chain) = (Vec::new(), Vec::new(), Vec::new(), Chain::default());
    let layers = layer_count(rules);
    for layer in 0..layers {
        fill_layer(rules, layer, &mut nodes);
        visits.clear();
        visits.extend(nodes.iter().map(|node| arrivals[node.index(rules)]));
        if visits.iter().all(|&visits| visits == [0.0; 2]) {
            continue;
        }
        spares.resize_with(nodes.len(), Gains::default);
        let gains =
            nodes.iter().zip(&mut spares).map(|(node, spare)| gains_of[node.seat as usize].at(node.position, spare));
        let gains: Vec<&Gains> = gains.collect();
        chain.reset(nodes.len());
        for (place, (node, gains)) in nodes.iter().zip(&gains).enumerate() {
            chain.push(gains.chances.iter().map(|&(gain, chance)| (node.next(rules, gain).place(), chance)));
            watcher.progress((layer * nodes.len() + place) as u64, (layers * nodes.len()) as u64);
        }
        chain.solve_visits(&mut visits);

        for (place, ((node, gains), &visits)) in nodes.iter().zip(gains).zip(&visits).enumerate() {
            add_scaled(if chain.is_trap(place) { &mut totals.trapped } else { &mut totals.turns }, 1.0, visits);
            totals.lossy |= gains.lossy && visits != [0.0; 2];
            for &(gain, chance) in &gains.chances {
                match node.next(rules, gain) {
                    Next::Inside(_) => {}
                    Next::Outside(next) => add_scaled(&mut arrivals[next.index(rules)], chance, visits),
                    Next::Won(end) => {
                        add_scaled(&mut totals.wins[node.seat as usize], chance, visits);
                        for (scores, score) in totals.scores.iter_mut().zip(node.seat.orient([end.score, end.opponent]))
                        {
                            add_scaled(&mut scores[(score - lowest) as usize], chance, visits);
                        }
                    }
                }
            }
        }
    }
    totals.finish(rules)
}

impl Totals {
    fn finish(self, rules: &Rules) -> Result<Exact> {
        let mut weights = [0.0; 2];
        [true, false].into_iter().for_each(|heads| weights[rules.first().seat(heads) as usize] += 0.5);
        let blend = |pair: Pair| weights[0] * pair[0] + weights[1] * pair[1];

        // The dropped chances matter if there are turns enough for one of them to come about.
        let too_long = blend(self.turns) * NEGLIGIBLE > 1e-20 || !blend(self.turns).is_finite();
        match blend(self.trapped) > 0.0 {
            true if !self.lossy => return Err(Error::Endless),
            trapped if trapped || too_long => return Err(Error::BeyondPrecision),
            _ => {}
        }

        let lowest = i64::from(rules.lowest_final_score());
        let scores = self.scores.map(|scores| Distribution::new((lowest..).zip(scores.into_iter().map(blend))));
        let figures = [Seat::Player, Seat::Opponent].map(|seat| {
            let [wins, losses] = seat.orient(self.wins);
            // The two add up to 1 but for rounding, which must not show as a chance above 1.
            let rate = |wins: f64, losses: f64| wins / (wins + losses);
            let by_first = [(Measure::WinRateFirst, seat as usize), (Measure::WinRateSecond, seat.other() as usize)];
            let by_first = by_first.into_iter().filter(|&(_, first)| self.trapped[first] == 0.0);
            let mut figures: Figures<f64> =
                by_first.map(|(measure, first)| (measure, rate(wins[first], losses[first]))).collect();
            figures.insert(Measure::WinRate, rate(blend(wins), blend(losses)));
            figures.insert(Measure::MeanScore, scores[seat as usize].mean());
            figures.insert(Measure::MeanTurns, blend(self.turns));
            figures
        });
        let [scores, _] = scores;
        Ok(Exact { scores, figures })
    }
}

/// The chance of each gain in the opening turn, and the chance that it ends in a bust.
pub fn opening_turn(policy: &Policy) -> (Distribution<f64>, f64) {
    let gains = gains_at(policy, policy.rules().opening());
    let mut chances = BTreeMap::new();
    gains.chances.iter().for_each(|&(gain, chance)| *chances.entry(i64::from(gain)).or_default() += chance);
    (Distribution::new(chances), gains.chances.last().map_or(0.0, |&(_, bust)| bust))
}

fn gains_at(policy: &Policy, position: super::Position) -> Gains {
    let mut gains = Gains::default();
    policy.plan(position).gains(policy.rules(), policy.rules().need(position), &mut gains);
    gains
}

/// Roughly the nanoseconds that [`evaluate`] takes, judged from the size of the problem alone.
/// `None` if the problem is past its limits.
pub fn evaluation_cost(policies: [&Policy; 2]) -> Option<u64> {
    let rules = shared_rules(policies).ok()?;
    rules.check_size("", MAX_PIG_SPAN).ok()?;
    let (positions, sides) = (rules.positions().len() as u64, u64::from(rules.die().sides()));
    let [(player, player_band), (opponent, opponent_band)] = policies.map(|policy| {
        let widest = rules.position_at(0);
        let gains = gains_at(policy, if policy.only_plan().is_some() { widest } else { rules.opening() }).chances;
        let reach = gains.iter().map(|&(gain, _)| u64::from(gain)).max().unwrap_or(0);
        let band = gains.iter().map(|&(gain, _)| gain).filter(|&gain| gain < rules.most_need()).max().unwrap_or(0);
        let one_turn =
            (10 + 2 * sides) * reach * if policy.plan(widest).totals().is_some() { 1 } else { reach / sides + 1 };
        let turns_worked_out =
            if policy.only_plan().is_some() { reach.min(rules.most_need().into()) } else { 3 * positions };
        (one_turn * turns_worked_out + positions * (80 + 15 * gains.len() as u64), 2 * u64::from(band))
    });
    Some(player + opponent + if rules.steals() { positions * player_band * opponent_band / 2 } else { 0 })
}

//! Simulated games follow the exact distributions.

use proptest::prelude::*;
use sim_engine::{Error, Measure, Run, jeopardy, tiles};

use crate::support::{Style, assert_close, chi_square, fit, jeopardy_rules, seeded};
use crate::tile_support::{TILE_STRATEGIES, tile_policy, tile_rules};

/// Elimination's chance of each score under greedy-sum and prefer-double, from a separate solver.
fn reference() -> Vec<(i64, f64, f64)> {
    let mut file = csv::Reader::from_reader(include_bytes!("../data/elimination-scores.csv").as_slice());
    file.deserialize().map(Result::unwrap).collect()
}

#[test]
fn elimination_follows_the_reference_distributions() {
    let (greedy, double): (Vec<_>, Vec<_>) = reference().iter().map(|&(score, a, b)| ((score, a), (score, b))).unzip();
    let policies = [0, 1].map(|which| tile_policy(&tiles::Rules::elimination(), which));
    for (policy, own, other) in [(&policies[0], &greedy, &double), (&policies[1], &double, &greedy)] {
        let exact = tiles::evaluate(policy).scores;
        own.iter().for_each(|&(score, chance)| assert_close(exact.weight(score), chance, 1e-9));

        let counts = tiles::simulate(policy, &Run::new(10_000_000)).unwrap().scores;
        let p = |chances: &[(i64, f64)]| chi_square(chances.iter().map(|&(score, p)| (counts.weight(score), p)));
        assert!(p(own) > 1e-3 && p(other) < 1e-12, "p = {}, and {} for the wrong strategy", p(own), p(other));
    }
}

#[test]
fn the_usual_jeopardy_matches_follow_their_exact_distributions() {
    for rules in [jeopardy::Rules::dirty_dice(), jeopardy::Rules::pig()] {
        let [player, opponent] = [Style::HoldAt(21), Style::Optimal].map(|style| style.policy(&rules));
        let played = jeopardy::simulate([&player, &opponent], &Run::new(500_000)).unwrap();
        assert!(fit(&played.scores, &jeopardy::evaluate([&player, &opponent], &()).unwrap().scores) > 1e-3);
        assert_close(played.turns.frequencies().mean(), played.figures()[&Measure::MeanTurns].value, 1e-12);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_tile_game_agrees_with_the_solver(rules in tile_rules(12), which in 0..TILE_STRATEGIES, seed: u64) {
        let policy = tile_policy(&rules, which);
        let (played, exact) = (tiles::simulate(&policy, &Run::new(100_000).seed(seed))?, tiles::evaluate(&policy));
        assert_close(exact.scores.iter().map(|(_, chance)| chance).sum(), 1.0, 1e-12);
        prop_assert!(fit(&played.scores, &exact.scores) > 1e-5);
    }

    #[test]
    fn any_match_agrees_with_the_solver(rules in jeopardy_rules(30), styles in [Style::any(), Style::any()], seed: u64) {
        let policies = styles.map(|style| style.policy(&rules));
        let exact = match jeopardy::evaluate(policies.each_ref(), &()) {
            Err(Error::Endless) => {
                prop_assert!(jeopardy::simulate(policies.each_ref(), &Run::new(1000).max_turns(1000))?.unfinished > 0);
                return Ok(());
            }
            exact => exact?,
        };
        prop_assume!(exact.figures()[&Measure::MeanTurns] < 500.0);
        let played = jeopardy::simulate(policies.each_ref(), &Run::new(10_000).seed(seed))?;
        assert_close(exact.scores.iter().map(|(_, chance)| chance).sum(), 1.0, 1e-12);
        prop_assert!(fit(&played.scores, &exact.scores) > 1e-5);
        for seat in [jeopardy::Seat::Player, jeopardy::Seat::Opponent] {
            for (measure, estimate) in played.figures_for(seat) {
                // Five standard errors, and room for a rare event that no game met.
                let allowed = 2.5 * estimate.interval.unwrap().margin() + if measure.is_rate() { 0.0 } else { 0.05 };
                let exact = exact.figures_for(seat)[&measure];
                prop_assert!((estimate.value - exact).abs() <= allowed, "{measure:?}: {estimate:?} for {exact}");
            }
        }
    }
}

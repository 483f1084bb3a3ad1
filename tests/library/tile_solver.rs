//! The tile solver, against worked examples, brute force and published figures.

use proptest::prelude::*;
use sim::Measure;
use sim::tiles::{self, Aim, Decision, DiceCount, Game, Greedy, OneDie, Policy, Rules, Solution, Throw, Tiles};

use crate::support::{TILE_STRATEGIES, assert_close, seeded, set, tile_policy, tile_rules};

fn optimal(rules: &Rules, aim: Aim) -> tiles::Exact {
    tiles::evaluate(&Policy::new(rules, &Solution::optimal(rules, aim)).unwrap())
}

/// The least mean `loss` over the whole tree of play, with no table.
fn brute_force(rules: &Rules, open: Tiles, loss: &dyn Fn(Tiles) -> f64) -> f64 {
    if open.is_empty() {
        return loss(open);
    }
    let faces = || 1..=rules.die().sides();
    let mean = |throws: Vec<Throw>| {
        let best = |&throw: &Throw| {
            let onward = rules.moves(open, throw).map(|tiles| brute_force(rules, open.without(tiles), loss));
            onward.reduce(f64::min).unwrap_or(loss(open))
        };
        throws.iter().map(best).sum::<f64>() / throws.len() as f64
    };
    let one = || mean(faces().map(Throw::One).collect());
    let two = || mean(faces().flat_map(|a| faces().map(move |b| Throw::Two(a, b))).collect());
    match rules.forced_dice(open) {
        Some(DiceCount::One) => one(),
        Some(_) => two(),
        None => one().min(two()),
    }
}

#[test]
fn two_tiles_and_two_coins_match_a_worked_example() {
    // 1 and 2 clears (2 in 4), double 1 leaves tile 1 for good, and double 2 has no move.
    let rules = Game::Elimination.rules().tiles(2).sides(2).build().unwrap();
    let exact = tiles::evaluate(&Policy::new(&rules, &Greedy).unwrap());
    assert_eq!(exact.scores.iter().collect::<Vec<_>>(), [(0, 0.5), (1, 0.25), (3, 0.25)]);
    assert_eq!(exact.clear_fraction, Some((1, 2)));
}

#[test]
fn shut_the_box_matches_the_published_chances() {
    // Bill Butler's 7.1432%, and UnaryPlus's fraction.
    assert_eq!(format!("{:.6}", optimal(&Rules::shut_the_box(), Aim::Clear).scores.weight(0)), "0.071432");
    let one_die = Game::ShutTheBox.rules().one_die(OneDie::LowTotal).build().unwrap();
    assert_eq!(optimal(&one_die, Aim::Clear).clear_fraction, Some((956_177_159, 9_795_520_512)));
}

#[test]
fn a_strategy_with_chance_in_it_has_no_fraction() {
    assert_eq!(tiles::evaluate(&Policy::new(&Rules::elimination(), &tiles::Random).unwrap()).clear_fraction, None);
}

#[test]
fn advice_rates_each_move_by_what_follows() {
    // Taking 1+2 leaves the 3, which 2 throws in 36 clear. Taking 3 leaves 1+2: 2 clear it, and 1 takes the 2.
    let solution = Solution::optimal(&Rules::elimination(), Aim::Mean);
    let rated = solution.advise(set(&[1, 2, 3]), Some(Throw::Two(1, 2))).unwrap();
    assert_eq!([rated[0].decision, rated[1].decision], [Decision::Take(set(&[3])), Decision::Take(set(&[1, 2]))]);
    assert_close(rated[0].figures[&Measure::MeanScore], (33.0 * 3.0 + 1.0) / 36.0, 1e-14);
    assert_close(rated[1].figures[&Measure::MeanScore], 34.0 * 3.0 / 36.0, 1e-14);
    assert_close(rated[1].cost, 2.0 / 36.0, 1e-14);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn optimal_play_equals_brute_force(rules in tile_rules(5).prop_filter("small", |rules| rules.die().sides() <= 6)) {
        let open = rules.board().open();
        let mean = brute_force(&rules, open, &|open| rules.score(open) as f64);
        assert_close(optimal(&rules, Aim::Mean).scores.mean(), mean, 1e-12);
        let clears = -brute_force(&rules, open, &|open| -f64::from(open.is_empty()));
        assert_close(optimal(&rules, Aim::Clear).scores.weight(0), clears, 1e-12);
    }

    #[test]
    fn a_policys_departures_add_up_to_all_that_it_loses(rules in tile_rules(10), which in 0..TILE_STRATEGIES) {
        let (policy, best) = (tile_policy(&rules, which), optimal(&rules, Aim::Mean).scores.mean());
        let departures = Solution::optimal(&rules, Aim::Mean).departures(&policy)?.positions;
        let lost: f64 = departures.iter().map(|departure| departure.chance * departure.made.cost).sum();
        assert_close(tiles::evaluate(&policy).scores.mean(), best + lost, 1e-12);
    }
}

//! Cards for the tile games.

use proptest::prelude::*;
use proptest::sample::select;
use sim_engine::Aim;
use sim_engine::tiles::{self, Card, Game, Greedy, Policy, PreferDouble, Rules};
use sim_engine::{Measure, Value};

use crate::support::seeded;
use crate::tile_support::{tile_policy, tile_rules};

/// Lower is better.
fn loss(policy: &Policy, aim: Aim) -> f64 {
    let figures = tiles::evaluate(policy).figures();
    if aim == Aim::Clear { -figures[&Measure::ClearRate] } else { figures[&Measure::MeanScore] }
}

fn best_card(rules: &Rules, aim: Aim) -> Policy {
    Policy::new(rules, &Card::search(rules, aim, &()).unwrap()).unwrap()
}

fn best_simple(rules: &Rules, aim: Aim) -> f64 {
    (0..4).map(|which| loss(&tile_policy(rules, which), aim)).fold(f64::MAX, f64::min)
}

#[test]
fn a_card_takes_the_highest_total_and_ties_as_greedy_sum() {
    let rules = Rules::elimination();
    let policy = |strategy: &dyn tiles::Strategy| Policy::new(&rules, strategy).unwrap();
    assert_eq!(policy(&Card::new([1; 12])), policy(&PreferDouble));
    assert_eq!(policy(&Card::new(1..=12)), policy(&Greedy));
}

#[test]
fn the_search_does_better_than_every_simple_strategy_in_shut_the_box() {
    let rules = Rules::shut_the_box();
    for &aim in Aim::ALL {
        assert!(loss(&best_card(&rules, aim), aim) < best_simple(&rules, aim));
    }
}

#[test]
fn the_card_is_the_same_on_any_number_of_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Card::search(&Rules::shut_the_box(), Aim::Mean, &()).unwrap())
    };
    assert_eq!(on(1), on(3));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_simple_strategy_beats_the_card(rules in tile_rules(8), aim in select(Aim::ALL)) {
        // Sums cannot always put two tiles before both one and three, as prefer-double does.
        let takes_three = rules.game() == Game::ShutTheBox && rules.get("max_tiles") != Some(Value::Number(2));
        let card = loss(&best_card(&rules, aim), aim);
        for which in (0..4).filter(|&which| which != 1 || !takes_three) {
            let simple = loss(&tile_policy(&rules, which), aim);
            prop_assert!(card <= simple + 1e-11 * simple.abs(), "{card} against {simple} for strategy {which}");
        }
    }
}

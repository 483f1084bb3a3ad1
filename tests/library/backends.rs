//! Every back end that this CPU has plays each game exactly as the plain game does.

use proptest::prelude::*;
use sim_engine::{Backend, Dice, Run, jeopardy, tiles};

use crate::support::{Style, jeopardy_rules, seeded};
use crate::tile_support::{TILE_STRATEGIES, tile_policy, tile_rules};

fn check_tiles(policy: &tiles::Policy, seed: u64, games: u64) {
    let rules = policy.rules();
    let score = |game| rules.score(tiles::loop_game(rules, &mut &*policy, &mut Dice::new(seed, game)).unwrap().open());
    let plain: Vec<u64> = (0..games).map(score).collect();
    for backend in Backend::available() {
        let mut seen = 0;
        let each = |game, score| {
            assert_eq!((game, score), (seen, plain[seen as usize]), "{backend}");
            seen += 1;
            Ok(())
        };
        let played = tiles::simulate_each(policy, &Run::new(games).seed(seed).backend(backend), each).unwrap();
        assert_eq!((seen, played.best_game), (games, (0..games).min_by_key(|&game| plain[game as usize])));
    }
}

pub fn check_jeopardy(mut policies: [&jeopardy::Policy; 2], seed: u64, games: u64, max_turns: u32) {
    let rules = policies[0].rules();
    let outcome = |game| jeopardy::loop_game(rules, &mut policies, &mut Dice::new(seed, game), max_turns).unwrap();
    let plain: Vec<jeopardy::Outcome> = (0..games).map(outcome).collect();
    for backend in Backend::available() {
        let mut seen = 0;
        let each = |game, outcome| {
            assert_eq!((game, outcome), (seen, plain[seen as usize]), "{backend}");
            seen += 1;
            Ok(())
        };
        let run = Run::new(games).seed(seed).max_turns(max_turns).backend(backend);
        let played = jeopardy::simulate_each(policies, &run, each).unwrap();
        let unfinished = plain.iter().filter(|outcome| outcome.winner.is_none()).count() as u64;
        assert_eq!((seen, played.unfinished), (games, unfinished));
    }
}

fn check_round_robin(policies: &[jeopardy::Policy], run: Run) {
    let field = jeopardy::Matches::round_robin(&policies.iter().collect::<Vec<_>>()).unwrap();
    let results = |backend| format!("{:?}", jeopardy::compare(&field, &run.backend(backend)).unwrap());
    let plain = results(Backend::Plain);
    Backend::available().for_each(|backend| assert!(results(backend) == plain, "{backend}"));
}

#[test]
fn in_the_usual_round_robin() {
    let policies = [15, 19, 21, 25, 45].map(|total| Style::HoldAt(total).policy(&jeopardy::Rules::dirty_dice()));
    check_round_robin(&policies, Run::new(9000));
}

#[test]
fn under_the_usual_tile_rules() {
    for rules in [tiles::Rules::elimination(), tiles::Rules::shut_the_box()] {
        (0..TILE_STRATEGIES).for_each(|which| check_tiles(&tile_policy(&rules, which), which.into(), 40_001));
    }
}

#[test]
fn on_the_largest_boards() {
    for game in tiles::Game::ALL {
        let rules = game.rules().tiles(16).sides(12).build().unwrap();
        [0, 3].into_iter().for_each(|which| check_tiles(&tile_policy(&rules, which), 5, 5000));
    }
}

#[test]
fn under_the_usual_jeopardy_rules() {
    for rules in [jeopardy::Rules::dirty_dice(), jeopardy::Rules::pig()] {
        let policies = [Style::HoldAt(21), Style::Optimal, Style::Rolls(6), Style::Gamble(0.5)];
        let policies = policies.map(|style| style.policy(&rules));
        (0..4).for_each(|at| check_jeopardy([&policies[at], &policies[(at + 1) % 4]], at as u64, 5001, 1_000_000));
    }
}

#[test]
fn at_the_furthest_goal() {
    for game in jeopardy::Game::ALL {
        let rules = game.rules().start(1_000_000).goal(1_010_000).sides(20).bust_points(100).build().unwrap();
        let [bold, timid] = [Style::HoldAt(400), Style::Rolls(1)].map(|style| style.policy(&rules));
        check_jeopardy([&bold, &timid], 9, 100, 20_000);
        check_jeopardy([&timid, &Style::HoldAt(1_000_000).policy(&rules)], 9, 100, 20_000);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn under_any_tile_rules(rules in tile_rules(13), which in 0..TILE_STRATEGIES, seed: u64, games in 1..3000_u64) {
        check_tiles(&tile_policy(&rules, which), seed, games);
    }

    #[test]
    fn in_a_round_robin_of_thresholds(
        rules in jeopardy_rules(70), thresholds in prop::collection::vec(prop_oneof![9 => 1..60_u32, 1 => 120..135_u32], 3..6),
        other in prop::option::weighted(0.2, Style::any()), seed: u64, games in 1..200_u64,
        max_turns in prop_oneof![1..40_u32, Just(300)],
    ) {
        let styles = thresholds.into_iter().map(Style::HoldAt).chain(other);
        check_round_robin(&styles.map(|style| style.policy(&rules)).collect::<Vec<_>>(), Run::new(games).seed(seed).max_turns(max_turns));
    }

    #[test]
    fn under_any_jeopardy_rules(
        rules in jeopardy_rules(50), styles in [Style::any(), Style::any()], seed: u64, games in 1..400_u64,
        max_turns in prop_oneof![1..8_u32, Just(300)],
    ) {
        check_jeopardy(styles.map(|style| style.policy(&rules)).each_ref(), seed, games, max_turns);
    }
}

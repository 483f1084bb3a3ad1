//! The jeopardy solver, against brute force, its own best responses and published figures.

use std::collections::HashMap;

use proptest::prelude::*;
use sim_engine::jeopardy::{self, Choice, First, Game, Policy, Position, Rules, Seat, Solution, Turn};
use sim_engine::{Error, Figures, Measure, Run};

use crate::support::{Careful, Style, assert_close, assert_fails, jeopardy_rules, seeded};

fn figures(player: &Policy, opponent: &Policy) -> Figures<f64> {
    jeopardy::evaluate([player, opponent], &()).unwrap().figures()
}

fn best_response(opponent: &Policy) -> Policy {
    Policy::new(opponent.rules(), &Solution::best_response(opponent, &()).unwrap()).unwrap()
}

/// The first mover's chance between perfect players, by plain value iteration over every turn total.
fn value_iteration(rules: &Rules) -> f64 {
    let mut values: HashMap<(Position, u32), f64> = HashMap::new();
    for _ in 0..2000 {
        for position in rules.positions() {
            let need = rules.need(position);
            for total in (0..need).rev() {
                let value = |position, total| values.get(&(position, total)).copied().unwrap_or(0.5);
                let end = |gain| if gain >= need { 1.0 } else { 1.0 - value(rules.after(position, gain).swapped(), 0) };
                let roll = (1..=rules.die().sides()).map(|face| match total + u32::from(face) {
                    _ if face == rules.bust_face() => end(rules.bust_points()),
                    total if total >= need => 1.0,
                    total => value(position, total),
                });
                let roll = roll.sum::<f64>() / f64::from(rules.die().sides());
                values.insert((position, total), if total == 0 { roll } else { roll.max(end(total)) });
            }
        }
    }
    values[&(rules.opening(), 0)]
}

#[test]
fn pig_to_two_matches_a_worked_example() {
    // Any face but 1 wins, so the first mover's chance is p = 5/6 + (1 - p)/6, and a game has 6/5 turns.
    let policy = Style::HoldAt(20).policy(&Game::Pig.rules().goal(2).build().unwrap());
    assert_close(figures(&policy, &policy)[&Measure::WinRateFirst], 6.0 / 7.0, 1e-14);
    assert_close(figures(&policy, &policy)[&Measure::MeanTurns], 1.2, 1e-14);
}

#[test]
fn pig_matches_the_published_figures() {
    // Neller and Presser's figures for the first player, and for one turn of hold-at-20.
    let [optimal, twenty] = [Style::Optimal, Style::HoldAt(20)].map(|style| style.policy(&Rules::pig()));
    let first_wins = |policy| format!("{:.4}", figures(policy, policy)[&Measure::WinRateFirst]);
    assert_eq!([first_wins(&optimal), first_wins(&twenty)], ["0.5306", "0.5347"]);
    let (gains, bust) = jeopardy::opening_turn(&twenty);
    assert_eq!(format!("{bust:.6} {:.6}", gains.mean()), "0.624541 8.141795");
}

#[test]
fn optimal_play_equals_value_iteration() {
    for rules in [Game::Pig.rules().goal(12).sides(3), Game::DirtyDice.rules().goal(112).sides(4).bust_points(1)] {
        let rules = rules.build().unwrap();
        let optimal = Style::Optimal.policy(&rules);
        assert_close(figures(&optimal, &optimal)[&Measure::WinRateFirst], value_iteration(&rules), 1e-12);
    }
}

#[test]
fn no_policy_of_a_tiny_game_beats_the_best_response() {
    let tiny =
        [Game::Pig.rules().goal(3).bust_face(3).sides(3), Game::DirtyDice.rules().goal(103).sides(3).bust_points(0)];
    for rules in tiny.map(|rules| rules.build().unwrap()) {
        let choices: Vec<_> =
            rules.positions().flat_map(|at| (1..rules.need(at)).map(move |total| (at, total))).collect();
        let policy = |holds: u32| {
            let place = |turn: &Turn| choices.iter().position(|&choice| choice == (turn.position(), turn.total()));
            Policy::new(&rules, &Careful(|turn: &Turn| holds >> place(turn).unwrap() & 1 == 1)).unwrap()
        };
        let every_policy: Vec<Policy> = (0..1 << choices.len()).map(policy).collect();
        for opponent in [Style::HoldAt(1), Style::Gamble(0.5), Style::Optimal].map(|style| style.policy(&rules)) {
            let wins = |policy: &Policy| figures(policy, &opponent)[&Measure::WinRate];
            assert_close(wins(&best_response(&opponent)), every_policy.iter().map(wins).fold(0.0, f64::max), 1e-13);
        }
    }
}

#[test]
fn the_best_response_to_optimal_gains_nothing() {
    for rules in [Rules::dirty_dice(), Rules::pig()] {
        let optimal = Style::Optimal.policy(&rules);
        assert_close(figures(&best_response(&optimal), &optimal)[&Measure::WinRate], 0.5, 1e-12);
    }
}

#[test]
fn the_best_response_to_a_weak_opponent_does_not_dawdle() {
    for (goal, threshold) in [(200, 1), (400, 5)] {
        let rules = Game::DirtyDice.rules().goal(goal).build().unwrap();
        let weak = Style::HoldAt(threshold).policy(&rules);
        let [best, usual] = [best_response(&weak), Style::HoldAt(21).policy(&rules)];
        let [exact, usual] = [&best, &usual].map(|policy| jeopardy::evaluate([policy, &weak], &()).unwrap());
        let loses = |exact: &jeopardy::Exact| exact.figures_for(Seat::Opponent)[&Measure::WinRate];
        assert!(0.0 < loses(&exact) && loses(&exact) < loses(&usual));
        assert!(exact.figures()[&Measure::MeanTurns] < 3.0 * usual.figures()[&Measure::MeanTurns]);
        assert_eq!(jeopardy::simulate([&best, &weak], &Run::new(2000).max_turns(20_000)).unwrap().unfinished, 0);
    }
}

#[test]
fn optimal_play_is_not_one_threshold() {
    let solution = Solution::optimal(&Rules::dirty_dice(), &()).unwrap();
    let best = |total| solution.advise(Position { score: 170, opponent: 30 }, total).unwrap()[0].choice;
    assert_eq!((1..30).filter(|&total| best(total) == Choice::Hold).collect::<Vec<_>>(), [17, 18, 19, 21, 22, 23]);
}

#[test]
fn a_match_that_cannot_be_solved_says_why() {
    let solve = |rules: jeopardy::RulesBuilder, threshold| {
        jeopardy::evaluate([&Style::HoldAt(threshold).policy(&rules.build().unwrap()); 2], &())
    };
    let rules = || Game::DirtyDice.rules();
    assert!(matches!(solve(rules().sides(2).bust_face(2).bust_points(1), 1), Err(Error::Endless)));
    assert!(matches!(
        solve(rules().goal(2000).sides(2).bust_face(2).bust_points(0), 5000),
        Err(Error::BeyondPrecision)
    ));
    assert_fails(solve(rules().goal(2101), 21), &["at most 2000 above"]);
    assert_fails(Solution::optimal(&Game::Pig.rules().goal(1001).build().unwrap(), &()), &["at most 1000 above"]);
}

#[test]
fn fixing_the_first_mover_picks_out_that_seats_figure() {
    let win_rate = |first, measure| {
        let rules = Game::DirtyDice.rules().first(first).build().unwrap();
        figures(&Style::HoldAt(21).policy(&rules), &Style::HoldAt(15).policy(&rules))[&measure]
    };
    assert_close(win_rate(First::Player, Measure::WinRate), win_rate(First::Random, Measure::WinRateFirst), 1e-14);
    assert_close(win_rate(First::Opponent, Measure::WinRate), win_rate(First::Random, Measure::WinRateSecond), 1e-14);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn nothing_beats_optimal_play_or_a_best_response(rules in jeopardy_rules(30), styles in [Style::any(), Style::any()]) {
        let (optimal, [rival, opponent]) = (Style::Optimal.policy(&rules), styles.map(|style| style.policy(&rules)));
        let wins = |player: &Policy, opponent: &Policy| match jeopardy::evaluate([player, opponent], &()) {
            Err(Error::Endless) => Err(TestCaseError::reject("the match never ends")),
            exact => Ok(exact?.figures()[&Measure::WinRate]),
        };
        prop_assert!((wins(&best_response(&optimal), &optimal)? - wins(&optimal, &optimal)?).abs() < 1e-11);
        prop_assert!(wins(&rival, &opponent)? <= wins(&best_response(&opponent), &opponent)? + 1e-11);
    }
}

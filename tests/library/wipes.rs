//! Games of full length in which a score can fall back to the start, and matches that never end.

use proptest::prelude::*;
use proptest::sample::select;
use sim_engine::jeopardy::{self, HoldAt, Policy, Rules, Solution};
use sim_engine::{Error, Measure, ScriptOptions};

use crate::house_support::rules_of;
use crate::support::{assert_close, seeded};

fn perfect(rules: &Rules) -> (Solution, Policy) {
    let solution = Solution::optimal(rules, &()).unwrap();
    let policy = Policy::new(rules, &solution).unwrap();
    (solution, policy)
}

#[test]
fn a_bust_and_a_wipe_on_one_die() {
    for (goal, first_wins) in [(100, 0.500405730816), (60, 0.503160070788)] {
        let throws = "throws = [{ with = '1', then = 'bust' }, { with = '2', then = 'wipe' }]";
        let (solution, policy) = perfect(&rules_of(&format!("goal = {goal}\n{throws}")).unwrap());
        assert_close(solution.figures()[&Measure::WinRateFirst], first_wins, 1e-11);
        assert_close(
            jeopardy::evaluate([&policy; 2], &()).unwrap().figures()[&Measure::WinRateFirst],
            first_wins,
            1e-11,
        );
    }
}

fn long_rules_with_wipes() -> impl Strategy<Value = Rules> {
    let wipe = select(&["1", "1", "1 1", "1 2", "a a"]);
    let bust =
        select(&["", "{ with = '2', then = 'bust' }", "{ with = '3', then = 'bust' }, { with = '2', then = 'bust' }"]);
    let more = select(&[
        "",
        "",
        "",
        "ending = 'equal-turns'",
        "ending = 'last-turn'",
        "players = 1",
        "bust_points = 2",
        "opening = 12",
    ]);
    (40..=100, 1..=2, 4..=8, wipe, bust, more).prop_filter_map(
        "the rules must work",
        |(goal, dice, sides, wipe, bust, more)| {
            let throws = format!("throws = [{{ with = '{wipe}', then = 'wipe' }}, {bust}]");
            let rules = rules_of(&format!("goal = {goal}\ndice = {dice}\nsides = {sides}\n{more}\n{throws}")).ok()?;
            Solution::cost(&rules).filter(|&cost| cost < 300_000_000).map(|_| rules)
        },
    )
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn perfect_play_settles_and_nothing_beats_it(rules in long_rules_with_wipes()) {
        let (solution, policy) = perfect(&rules);
        let figures = |player| jeopardy::evaluate([player, &policy], &()).unwrap().figures();
        if rules.players() == 1 {
            let turns = solution.figures()[&Measure::MeanTurns];
            assert_close(figures(&policy)[&Measure::MeanTurns], turns, 1e-9);
            let steady = Policy::new(&rules, &HoldAt(20))?;
            prop_assert!(turns <= figures(&steady)[&Measure::MeanTurns] * (1.0 + 1e-9));
        } else {
            let first_wins = solution.figures()[&Measure::WinRateFirst];
            assert_close(figures(&policy)[&Measure::WinRateFirst], first_wins, 1e-9);
            assert_close(Solution::best_response(&policy, &())?.figures()[&Measure::WinRateFirst], first_wins, 1e-9);
        }
    }
}

fn as_written(holds: &str) -> Policy {
    let rules = Rules::pig();
    let options = ScriptOptions::default().as_written(true);
    let script = jeopardy::GuestStrategy::start(
        &rules,
        sim_engine::Code::Rhai(format!("fn hold(turn) {{ {holds} }}").as_bytes()),
        &options,
    )
    .unwrap();
    Policy::new(&rules, &script).unwrap()
}

#[test]
fn a_turn_that_is_not_followed_to_its_end_wins_nothing() {
    let [stalls, never, twenty] = ["turn.score < 70 && turn.total >= 10", "false", "turn.total >= 20"].map(as_written);
    assert!(matches!(jeopardy::evaluate([&stalls, &never], &()), Err(Error::Endless)));
    let drawn = jeopardy::evaluate_with_draws([&stalls, &never], &()).unwrap();
    assert_close(drawn.endless, 1.0, 1e-12);
    assert_eq!(drawn.figures()[&Measure::WinRate], 0.5);
    assert_eq!(jeopardy::evaluate([&never, &twenty], &()).unwrap().figures()[&Measure::WinRate], 0.0);
}

#[test]
fn a_result_that_turns_on_such_a_turn_is_refused() {
    let [just_followed, too_far] = ["turn.total >= 900", "turn.total >= 1100"].map(as_written);
    assert!(matches!(jeopardy::evaluate([&just_followed, &too_far], &()), Err(Error::TooLarge(_))));
}

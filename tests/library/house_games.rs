//! Under any house rules, the plain game, every back end and the solver agree.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use proptest::prelude::*;
use sim_engine::jeopardy::{
    self, BestTurn, Choice, HoldAt, Keep, PastGoal, Pick, Policy, Random, RollCount, Rules, Solution, Turn,
};
use sim_engine::{Answer, Error, Measure, Run};

use crate::backends::check_jeopardy;
use crate::house_support::{house_rules, rules_of};
use crate::support::{assert_close, fit, seeded};

/// A strategy for each form of policy that the kernels tell apart.
#[derive(Clone, Copy, Debug)]
enum Style {
    HoldAt(u32),
    Rolls(u32),
    Random,
    BestTurn,
    Optimal,
    /// Reads everything but the rolls, and throws on past the goal.
    Erratic,
    /// Holds by the dice and strikes, and keeps by the total.
    Tidy,
}

impl jeopardy::Strategy for Style {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        Ok(Choice::hold_if(match self {
            Self::Erratic => (whim(turn) + i32::from(turn.reply())) % 3 == 0 || turn.total() > 40,
            _ => turn.total() + 3 * u32::from(turn.strikes()) >= 4 * u32::from(turn.dice()),
        }))
    }

    fn keep(&self, turn: &Turn, options: &[Keep]) -> Answer<Pick> {
        let by_scores = matches!(self, Self::Erratic) && turn.rules().ending() == jeopardy::Ending::FirstToGoal;
        Ok(Pick::Option(if by_scores { whim(turn).unsigned_abs() } else { turn.total() / 2 } as usize % options.len()))
    }

    fn past_goal(&self) -> PastGoal {
        if matches!(self, Self::Erratic) { PastGoal::Asked } else { PastGoal::Holds }
    }
}

fn whim(turn: &Turn) -> i32 {
    turn.score() * 7 + turn.opponent() * 5 + turn.total() as i32 / 2 + i32::from(turn.dice())
}

fn styles() -> impl Strategy<Value = [Style; 2]> {
    let others =
        proptest::sample::select(&[Style::Random, Style::BestTurn, Style::Optimal, Style::Erratic, Style::Tidy]);
    let any =
        prop_oneof![2 => (1..20_u32).prop_map(Style::HoldAt), 1 => (1..5_u32).prop_map(Style::Rolls), 6 => others];
    [any.clone(), any]
}

fn policy(style: Style, rules: &Rules) -> Result<Policy, TestCaseError> {
    let made = match style {
        Style::HoldAt(total) => Policy::new(rules, &HoldAt(total)),
        Style::Rolls(rolls) => Policy::new(rules, &RollCount(rolls)),
        Style::Random => Policy::new(rules, &Random),
        Style::BestTurn => Policy::new(rules, &BestTurn::new(rules)),
        Style::Optimal => Solution::optimal(rules, &()).and_then(|solution| Policy::new(rules, &solution)),
        Style::Erratic | Style::Tidy => Policy::new(rules, &style),
    };
    solved(made)
}

/// Where turns seldom bust, replies take long to solve.
fn quick(rules: &Rules) -> Result<(), TestCaseError> {
    prop_assume!(Solution::cost(rules).is_some_and(|cost| cost < 100_000_000));
    Ok(())
}

fn solved<T>(result: sim_engine::Result<T>) -> Result<T, TestCaseError> {
    match result {
        Err(Error::Endless) => Err(TestCaseError::reject("the match never ends")),
        result => Ok(result?),
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn every_back_end_plays_the_plain_game(
        rules in house_rules(1..=6), styles in styles(), seed: u64, games in 1..300_u64,
        max_turns in prop_oneof![1 => 1..9_u32, 3 => Just(200)],
    ) {
        quick(&rules)?;
        check_jeopardy([&policy(styles[0], &rules)?, &policy(styles[1], &rules)?], seed, games, max_turns);
    }

    #[test]
    fn the_simulator_agrees_with_the_solver(rules in house_rules(1..=2), styles in styles(), seed: u64) {
        quick(&rules)?;
        let policies = [&policy(styles[0], &rules)?, &policy(styles[1], &rules)?];
        let exact = solved(jeopardy::evaluate(policies, &()))?;
        prop_assume!(exact.figures()[&Measure::MeanTurns] < 100.0);
        let played = jeopardy::simulate(policies, &Run::new(5000).seed(seed))?;
        assert_close(exact.scores.iter().map(|(_, chance)| chance).sum(), 1.0, 1e-11);
        prop_assert!(fit(&played.scores, &exact.scores) > 1e-5);
        for (measure, estimate) in played.figures() {
            // Five standard errors, and room for a rare event that no game met.
            let allowed = 2.5 * estimate.interval.unwrap().margin() + if measure.is_rate() { 0.0 } else { 0.05 };
            prop_assert!((estimate.value - exact.figures()[&measure]).abs() <= allowed, "{measure:?}: {estimate:?}, {exact:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn nothing_beats_optimal_play_or_a_best_response(rules in house_rules(1..=2), styles in styles()) {
        quick(&rules)?;
        let [optimal, rival, opponent] = [policy(Style::Optimal, &rules)?, policy(styles[0], &rules)?, policy(styles[1], &rules)?];
        let figure = |policies: [&Policy; 2], measure| solved(jeopardy::evaluate(policies, &())).map(|it| it.figures()[&measure]);
        if rules.players() == 1 {
            let turns = |policy| figure([policy; 2], Measure::MeanTurns);
            prop_assert!(turns(&optimal)? <= turns(&rival)? * (1.0 + 1e-11));
            return Ok(());
        }
        let response = |opponent| solved(Solution::best_response(opponent, &()).and_then(|it| Policy::new(&rules, &it)));
        let wins = |player: &Policy, opponent: &Policy| figure([player, opponent], Measure::WinRate);
        prop_assert!((wins(&response(&optimal)?, &optimal)? - wins(&optimal, &optimal)?).abs() < 1e-10);
        prop_assert!(wins(&rival, &opponent)? <= wins(&response(&opponent)?, &opponent)? + 1e-10);
    }
}

#[test]
fn the_built_in_games_on_every_back_end() {
    for (base, threshold) in [("two-dice-pig", 20), ("pass-the-pigs", 23), ("farkle", 350), ("great-rolled-ones", 9)] {
        let rules = rules_of(&format!("base = '{base}'")).unwrap();
        let (simple, best) =
            (Policy::new(&rules, &HoldAt(threshold)).unwrap(), Policy::new(&rules, &BestTurn::new(&rules)).unwrap());
        check_jeopardy([&simple, &best], 3, 5000, 1000);
    }
}

#[test]
fn best_turn_is_asked_about_one_reply_and_not_about_every_pair_of_scores() {
    struct Counted(BestTurn, AtomicU64);

    impl jeopardy::Strategy for Counted {
        fn choose(&self, turn: &Turn) -> Answer<Choice> {
            self.0.choose(turn)
        }

        fn keep(&self, turn: &Turn, options: &[Keep]) -> Answer<Pick> {
            self.1.fetch_add(1, Relaxed);
            self.0.keep(turn, options)
        }
    }

    let rules = rules_of("base = 'farkle'\ngoal = 500\nopening = 300\nending = 'last-turn'").unwrap();
    let counted = Counted(BestTurn::new(&rules), AtomicU64::new(0));
    Policy::new(&rules, &counted).unwrap();
    assert!(counted.1.into_inner() < 1_000_000);
}

#[test]
fn a_throw_too_large_for_one_word_is_still_fair() {
    let rules =
        rules_of("goal = 1\ndice = 8\nsides = 12\nplayers = 1\nthrows = [{ with = 'a a a', then = 'bust' }]").unwrap();
    let policy = Policy::new(&rules, &HoldAt(1)).unwrap();
    let exact = jeopardy::evaluate([&policy; 2], &()).unwrap().scores;
    assert!(fit(&jeopardy::simulate([&policy; 2], &Run::new(50_000)).unwrap().scores, &exact) > 1e-3);
}

#[test]
fn each_place_of_three_has_its_own_win_rate() {
    // The first place's figure is from a separate solver.
    let policy = Policy::new(&rules_of("base = 'pig'\nplayers = 3").unwrap(), &HoldAt(20)).unwrap();
    let played = jeopardy::simulate([&policy; 2], &Run::new(1_000_000)).unwrap();
    let (places, figures) = (played.places(), played.figures());
    assert_close(places.iter().map(|place| place.value).sum(), 1.0, 1e-12);
    for (estimate, exact) in [
        (places[0], 0.372851367553),
        (figures[&Measure::WinRateFirst], 0.372851367553),
        (figures[&Measure::WinRate], 1.0 / 3.0),
    ] {
        assert!((estimate.value - exact).abs() < 2.0 * estimate.interval.unwrap().margin(), "{estimate:?}");
    }
}

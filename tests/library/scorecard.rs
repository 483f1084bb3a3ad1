//! The scorecard games: their solver, their games, and reviews.

use std::sync::Arc;

use sim::load::{Contender, Game};
use sim::study::Review;
use sim_engine::scorecard::{self, BoxOption, Player, Policy, Rules, Solution, Strategy, Turn};
use sim_engine::{Answer, Backend, Measure, Run};

use crate::support::assert_close;

fn pocket() -> Game {
    Game::read("games/pocket-card.toml").unwrap()
}

fn rules(game: &Game) -> Rules {
    game.rules_as::<Rules>().unwrap()
}

fn built_in(rules: &Rules) -> [Policy; 3] {
    let best = Player::Optimal(Solution::optimal(rules, &()).unwrap().into());
    [best, Player::BestTurn, Player::Random].map(|player| Policy::new(rules, player).unwrap())
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// Keeps its highest face, and fills the last box.
struct Highest;

impl Strategy for Highest {
    fn keep(&self, turn: &Turn) -> Answer<Vec<u8>> {
        Ok(turn.dice.iter().copied().filter(|face| Some(face) == turn.dice.last()).collect())
    }

    fn choose_box(&self, _turn: &Turn, options: &[BoxOption]) -> Answer<String> {
        Ok(options[options.len() - 1].name.into())
    }
}

#[test]
fn no_figure_depends_on_the_back_end_or_the_threads() {
    let rules = rules(&pocket());
    let gains = |backend| Solution::on(backend, &rules, rules.blank(), &()).unwrap().gains().collect::<Vec<_>>();
    Backend::available().for_each(|backend| assert_eq!(gains(backend), gains(Backend::Portable), "{backend}"));

    let best = Solution::optimal(&rules, &()).unwrap();
    let own = Policy::new(&rules, Player::Own(Arc::new(Highest))).unwrap();
    for policy in built_in(&rules).iter().chain([&own]) {
        let results = || {
            let run = Run::new(1500);
            let exact = (scorecard::evaluate(policy, &()).ok(), scorecard::distribution(policy, &()).ok());
            (scorecard::simulate(policy, &run).unwrap(), scorecard::review(policy, &best, &run).unwrap(), exact)
        };
        assert_eq!(on_threads(1, results), on_threads(5, results));
        let on = |backend| scorecard::simulate(policy, &Run::new(300).backend(backend)).unwrap();
        Backend::available().for_each(|backend| assert_eq!(on(backend), on(Backend::Plain), "{backend}"));
    }
}

#[test]
fn every_estimate_is_near_its_exact_value() {
    let rules = rules(&pocket());
    for policy in built_in(&rules) {
        let exact = scorecard::evaluate(&policy, &()).unwrap();
        let played = scorecard::simulate(&policy, &Run::new(40_000)).unwrap();
        let estimates = [&played.figures].into_iter().chain(&played.boxes).flatten();
        let values = [&exact.figures].into_iter().chain(&exact.boxes).flatten();
        assert_eq!(estimates.clone().count(), 2 + 2 * rules.boxes());
        for ((measure, estimate), (_, value)) in estimates.zip(values) {
            assert!((estimate.value - value).abs() <= 2.0 * estimate.interval.unwrap().margin(), "{measure:?}");
        }
    }
}

/// For the game with free jokers. `docs/contributing/method.md` has the credits.
#[test]
fn yahtzee_has_its_published_figures() {
    let rules = rules(&Game::find("yahtzee").unwrap().with("joker", "free").unwrap());
    let best = Arc::new(Solution::optimal(&rules, &()).unwrap());
    let opening = scorecard::State::after_throw(&rules, rules.blank(), &[1, 1, 6, 6, 6], 2).unwrap();
    let advice = best.advise(opening).unwrap();
    assert_eq!(advice[0].choice, scorecard::Choice::Keep(rules.set_of(&[6, 6, 6]).unwrap()));
    let full_house = advice.iter().find(|it| it.choice == scorecard::Choice::Fill(rules.find("full-house").unwrap()));
    let exact = scorecard::evaluate(&Policy::new(&rules, Player::Optimal(best)).unwrap(), &()).unwrap();
    for (found, published) in [
        (advice[0].mean_score, 265.12),
        (full_house.unwrap().mean_score, 253.91),
        (exact.figures[&Measure::MeanScore], 254.59),
        (100.0 * exact.figures[&Measure::BonusRate], 68.12),
        (exact.spread, 59.61),
    ] {
        assert!((found - published).abs() < 0.01, "{found} is not {published}");
    }
}

#[test]
fn a_reviews_costs_add_up_to_the_exact_gap() {
    for strategy in ["best-turn", "random", "optimal"] {
        let mut request = Review::new(pocket());
        request.strategy = Some(strategy.into());
        request.games = Some(4000);
        let reviewed = request.run(&()).unwrap();
        let sample = reviewed.sample.unwrap();
        let [gap, result] = [sample.gap, sample.result].map(|it| it.estimate.unwrap().interval.unwrap().margin());
        assert!((reviewed.gap - sample.gap.exact.unwrap()).abs() <= 2.0 * gap, "{strategy}");
        // Random choices are themselves most of the noise.
        assert_eq!(gap < result, strategy != "random");
        assert_close(reviewed.losses.findings.iter().map(|it| it.loss).sum(), reviewed.gap, 1e-12);
        assert_eq!(reviewed.losses.positions.len == 0, strategy == "optimal");
    }
}

#[test]
fn one_strategy_plays_the_same_games_in_every_language() {
    let python = "def keep(turn): return [d for d in turn.dice if d == turn.dice[-1]]\n\
                  def box(turn, options): return options[-1]";
    let rhai = "fn keep(turn) { let top = turn.dice[-1]; turn.dice.filter(|d| d == top) }\n\
                fn box(turn, options) { options[-1].name }";
    let counts = |contender| {
        let mut request = sim::study::Simulate::new(pocket());
        request.strategy = Some(contender);
        request.trials.games = 300;
        request.run(&()).unwrap().counts
    };
    let wanted = counts(Contender::own("highest", sim::scorecard::own(Highest)));
    assert_eq!(
        [counts(Contender::text("a.py", python)), counts(Contender::text("a.rhai", rhai))],
        [wanted.clone(), wanted]
    );
}

#[test]
fn no_choice_shifts_the_dice_of_a_later_throw() {
    let rules = rules(&Game::find("yahtzee").unwrap());
    let third_throw = |kept: usize| {
        let mut dice = sim_engine::Dice::new(3, 9);
        let mut state = scorecard::State::new(&rules, rules.blank());
        for kept in [kept, 0] {
            state.throw(&rules, &mut dice).unwrap();
            let faces = rules.set_of(&rules.faces(state.dice())[..kept]).unwrap();
            state.choose(&rules, scorecard::Choice::Keep(faces)).unwrap();
        }
        state.throw(&rules, &mut dice).unwrap();
        state.dice()
    };
    assert!((1..5).all(|kept| third_throw(kept) == third_throw(0)));
}

#[test]
fn a_seed_gives_the_games_that_it_always_has() {
    let pinned = [[72, 85, 96, 74, 64], [47, 86, 80, 75, 48], [9, 18, 22, 9, 20]];
    for (policy, wanted) in built_in(&rules(&pocket())).iter().zip(pinned) {
        let mut scores = Vec::new();
        let mut each = |_, score| {
            scores.push(score);
            Ok(())
        };
        scorecard::simulate_each(policy, &Run::new(5), &mut each).unwrap();
        assert_eq!(scores, wanted);
    }
}

//! What holds for every family, shown on each built-in game through the requests that all front ends use.

use sim::internal::{Deal, Due, Env, GameEnd, GameTable, Opponents, Play, Practice};
use sim::load::{Contender, Game};
use sim::study::{Advise, Replay, Simulate, Solve};
use sim::{Dice, Measure, Result};
use sim_engine::Backend;

use crate::support::{assert_close, fit};

const SEED: u64 = 11;

/// Every built-in game, cut short where it is long.
fn games() -> impl Iterator<Item = Game> {
    Game::all_built_in().into_iter().map(|game| match game.name() {
        "farkle" | "kitchen-farkle" => game.with("goal", "1500").unwrap(),
        "two-dice-pig" | "pass-the-pigs" => game.with("goal", "40").unwrap(),
        "yahtzee" => Game::read("games/pocket-card.toml").unwrap(),
        "yatzy" => game.with("in_order", "true").unwrap(),
        "hog" => game.with("GOAL", "25").unwrap(),
        "zombie-dice" => game.with("GOAL", "3").unwrap(),
        _ => game,
    })
}

/// The strategy that [`hasty`] plays as.
fn hasty_strategy(game: &Game) -> Contender {
    match game.family().functions[0].name {
        "hold" => "hold-at-1".into(),
        "keep" => Contender::text("hasty.rhai", "fn keep(turn) { [] } fn box(turn, options) { options[0] }"),
        _ if game.file().is_program() => {
            Contender::text("hasty.rhai", "fn dice(t, all) { all[0] } fn keep(t, all) { all[0] } fn stop(t) { false }")
        }
        _ => "greedy-sum".into(),
    }
}

/// Holds if it may, and otherwise takes the first action.
fn hasty(allowed: &[usize], env: &Env) -> usize {
    allowed.iter().copied().find(|&action| env.actions[action] == "hold").unwrap_or(allowed[0])
}

fn opponent(game: &Game) -> Option<Contender> {
    game.family().takes("opponent").then(|| "random".into())
}

fn simulation(game: &Game, games: u64) -> Simulate {
    let mut request = Simulate::new(game.clone());
    request.strategy = Some(hasty_strategy(game));
    request.opponent = opponent(game);
    request.trials.games = games;
    request.trials.seed = SEED;
    request
}

fn ends(request: &Simulate) -> Result<Vec<GameEnd>> {
    let mut ends = Vec::new();
    request.prepare(&())?.play(
        &(),
        Some(&mut |_, end| {
            ends.push(end);
            Ok(())
        }),
    )?;
    Ok(ends)
}

fn step_through(mut table: GameTable, env: &Env) -> Result<GameEnd> {
    loop {
        match table.game().due() {
            Due::Over(end) => return Ok(end),
            Due::Choice => table.choose(hasty(&table.game().allowed(), env))?,
            Due::Event => table.advance(&())?,
        }
    }
}

#[test]
fn the_plain_game_and_every_fast_path_agree() -> Result<()> {
    for game in games() {
        let mut request = simulation(&game, 200);
        request.strategy = None;
        request.opponent = None;
        request.trials.backend = Some(Backend::Plain);
        let plain = ends(&request)?;
        for backend in Backend::available() {
            request.trials.backend = Some(backend);
            assert_eq!(ends(&request)?, plain, "{}, {backend}", game.name());
        }
    }
    Ok(())
}

#[test]
fn the_games_and_the_exact_values_agree() -> Result<()> {
    for game in games() {
        let mut request = Simulate::new(game.clone());
        request.trials.games = 20_000;
        let summary = request.run(&())?;
        let exact = summary.exact.unwrap();
        assert_close(exact.iter().map(|(_, chance)| chance).sum(), 1.0, 1e-11);
        assert!(fit(&summary.counts.unwrap(), &exact) > 1e-4, "{}", game.name());
    }
    Ok(())
}

#[test]
fn the_best_advice_at_the_start_is_the_value_of_perfect_play() -> Result<()> {
    // The others begin with a throw, and so with no one question.
    for game in games().filter(|game| !["threes", "zombie-dice"].contains(&game.name())) {
        let mut request = Solve::new(game);
        request.skips_guide = true;
        let solved = request.run(&())?;
        let advice = Advise::new(solved.game.clone()).run(&())?;
        let measure = if advice.measure == Measure::WinRate { Measure::WinRateFirst } else { advice.measure };
        let value = solved.summary.figures[&measure].exact.unwrap();
        let best = advice.choices.first().and_then(|best| best.figures[&advice.measure].exact);
        assert_close(best.unwrap_or_else(|| advice.figures[&advice.measure]), value, 1e-10);
    }
    Ok(())
}

#[test]
fn a_replay_a_person_and_a_learner_play_the_simulations_games() -> Result<()> {
    for game in games() {
        let simulation = simulation(&game, 10);
        let mut replay = Replay::new(game.clone());
        replay.strategy = simulation.strategy.clone();
        replay.opponent = opponent(&game);
        replay.seed = SEED;
        let mut play = Play::new(game.clone());
        play.opponents = opponent(&game).map_or(Opponents::Usual, Opponents::Computer);
        let seating = play.run(&())?;
        let mut practice = Practice::new(game.clone());
        practice.opponent = opponent(&game);
        let mut env = practice.run(&())?;

        for (number, end) in (0..).zip(ends(&simulation)?) {
            replay.number = number;
            let mut step = env.reset(SEED, number, &())?;
            while step.end.is_none() {
                step = env.step(hasty(&step.allowed, &env), &())?;
            }
            let stepped =
                step_through(GameTable::new(seating.clone(), Deal::Shared(Dice::new(SEED, number)), &[]), &env)?;
            assert_eq!([replay.run(&())?.end, stepped, step.end.unwrap()], [end; 3], "{}, {number}", game.name());
        }
    }
    Ok(())
}

#[test]
fn a_strategy_and_a_game_can_be_given_as_text() -> Result<()> {
    let win_rate = |strategy: Contender| -> Result<Option<f64>> {
        let mut solve = Solve::new(Game::parse("short", "base = 'pig'\ngoal = 20")?);
        solve.strategy = Some(strategy);
        Ok(solve.run(&())?.summary.figures[&Measure::WinRate].exact)
    };
    let rows: String = (0..20).map(|score| format!("{score},7\n")).collect();
    for (name, text) in [
        ("mine.rhai", "fn hold(turn) { turn.total >= min(7, 20 - turn.score) }".to_owned()),
        ("mine.py", "def hold(turn): return turn.total >= min(7, 20 - turn.score)".to_owned()),
        ("mine.csv", format!("score,hold_at\n{rows}")),
    ] {
        assert_eq!(win_rate(Contender::text(name, text))?, win_rate("hold-at-7".into())?, "{name}");
    }
    let fault = win_rate(Contender::text("mine.csv", "a,b,c\n0,0,7")).unwrap_err();
    assert!(fault.message().keys().any(|key| key.name() == "columns") && !fault.to_string().contains("--"), "{fault}");
    Ok(())
}

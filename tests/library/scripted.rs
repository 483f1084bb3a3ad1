//! Scripted games: their exact figures, their strategies and their faults.

use sim::load::{Contender, Game};
use sim::study::{Advise, FindCard, Position, Review, Simulate, Solve, Summary};
use sim::{Measure, Result};

use crate::support::{assert_close, assert_fails, fit};

fn sample(name: &str) -> Game {
    Game::read(format!("games/scripted/{name}.rhai")).unwrap_or_else(|_| Game::find(name).unwrap())
}

fn program(text: &str) -> Game {
    Game::program("test", text).unwrap()
}

fn script(text: &str) -> Option<Contender> {
    Some(Contender::text("mine.rhai", text))
}

fn solved(game: Game, strategy: Option<Contender>, opponent: Option<Contender>) -> Result<Summary> {
    let mut solve = Solve::new(game);
    (solve.strategy, solve.opponent, solve.skips_guide) = (strategy, opponent, true);
    Ok(solve.run(&())?.summary)
}

fn exact(summary: &Summary, measure: Measure) -> f64 {
    summary.figures[&measure].exact.unwrap()
}

/// The mean score of one who plays alone, and otherwise the first player's win rate.
fn value(game: Game) -> Result<f64> {
    let summary = solved(game, None, None)?;
    Ok(exact(&summary, if summary.setup.players == 1 { Measure::MeanScore } else { Measure::WinRateFirst }))
}

#[test]
fn the_samples_have_their_known_values() -> Result<()> {
    let known = [
        ("elimination", None, 44.591901441108),
        ("dirty-dice", None, 0.524078573582),
        ("pig", None, 0.530592725274),
        ("pig-alone", None, 12.545232351955),
        ("pig-alone", Some(("GOAL", "1000")), 123.045802143327),
        ("hog", None, 0.530664924549),
        ("skunk", None, 36.291533139605),
        ("threes", None, 0.475290977092),
        ("threes", Some(("PLAYERS", "1")), 6.253978525945),
        ("box-duel", None, 0.497993946936),
        ("ten-rounds", None, 86.784782239962),
        ("ur", None, 0.518572907496),
        ("stand-off", None, 0.5),
        ("stand-off", Some(("WINNING_FACES", "4")), 2.0 / 3.0),
        ("zombie-dice", Some(("GOAL", "6")), 0.599699434751),
    ];
    for (name, change, wanted) in known {
        let game = change.into_iter().try_fold(sample(name), |game, (key, text)| game.with(key, text))?;
        assert_close(value(game)?, wanted, 1e-11);
    }
    let random = || Some("random".into());
    assert_close(exact(&solved(sample("ten-rounds"), random(), None)?, Measure::MeanScore), 30.543634786886, 1e-11);
    assert_close(exact(&solved(sample("hog"), random(), random())?, Measure::WinRateFirst), 0.523723820178, 1e-11);
    Ok(())
}

#[test]
fn a_scripted_game_has_the_results_of_the_built_in_one() -> Result<()> {
    let hold = || script("fn hold(turn) { turn.total >= 12 }");
    let pairs = [
        ("elimination", None, [script("fn take(turn, options) { options[0] }"), None], [Some("greedy"), None]),
        ("pig", Some("40"), [hold(), None], [Some("hold-at-12"), None]),
        ("pig", Some("40"), [Some("best-response".into()), hold()], [Some("best-response"), Some("hold-at-12")]),
        ("dirty-dice", Some("130"), [hold(), Some("random".into())], [Some("hold-at-12"), Some("random")]),
    ];
    for (name, goal, [strategy, opponent], built_in) in pairs {
        let to_goal = |game: Game, key| goal.into_iter().try_fold(game, |game, goal| game.with(key, goal));
        let ours = solved(to_goal(sample(name), "GOAL")?, strategy, opponent)?;
        let [strategy, opponent] = built_in.map(|name| name.map(Contender::from));
        let theirs = solved(to_goal(Game::find(name)?, "goal")?, strategy, opponent)?;
        for measure in [Measure::WinRate, Measure::WinRateFirst, Measure::MeanScore] {
            if theirs.figures.contains_key(&measure) {
                assert_close(exact(&ours, measure), exact(&theirs, measure), 1e-10);
            }
        }
    }
    Ok(())
}

#[test]
fn rare_ends_and_endless_dice_lose_no_digit() -> Result<()> {
    let ten_sixes = "let run = 0; while run < 10 { run = if roll(6) == 6 { run + 1 } else { 0 }; gain(1); } finish(0);";
    assert_close(value(program(ten_sixes))?, (1..=10).map(|run| 6_f64.powi(run)).sum(), 1e-12);
    let exploding = "fn face() { let top = roll(6); if top == 6 { 6 + face() } else { top } } finish(face());";
    assert_close(value(program(exploding))?, 4.2, 1e-14);
    let ruin = "let purse = 300; while purse % 1000 != 0 { purse += roll([-1, 1]); gain(1); } finish(0);";
    assert_close(value(program(ruin))?, 300.0 * 700.0, 1e-10);
    Ok(())
}

#[test]
fn a_player_who_may_pass_for_nothing_still_finishes() -> Result<()> {
    assert_close(value(program("while !ask(\"go\") {} finish(-roll(6));"))?, -3.5, 1e-14);
    assert_close(value(program("while roll(6) < 6 && !ask(\"go\") { gain(0); } finish(2);"))?, 2.0, 1e-14);
    let risky = "if ask(\"dare\") { if roll(100) == 1 { loop { roll(2); } } finish(50); } finish(1);";
    assert_close(value(program(risky))?, 1.0, 1e-14);
    Ok(())
}

#[test]
fn the_games_agree_with_the_exact_scores_on_any_number_of_threads() -> Result<()> {
    for (name, strategy) in [("ten-rounds", None), ("ur", Some("random")), ("pig-alone", None), ("box-duel", None)] {
        let mut request = Simulate::new(sample(name));
        (request.strategy, request.trials.games) = (strategy.map(Contender::from), 20_000);
        let [one, three] = [1, 3].map(|threads| {
            let mut fresh = request.clone();
            fresh.game = sample(name);
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| fresh.run(&()).unwrap())
        });
        assert_eq!((&one.figures, &one.counts), (&three.figures, &three.counts));
        let mut solve = Solve::new(sample(name));
        (solve.strategy, solve.distribution, solve.skips_guide) = (request.strategy, true, true);
        let scores = solve.run(&())?.summary.exact.unwrap();
        assert_close(scores.mean(), exact(&one, Measure::MeanScore), 1e-10);
        assert!(fit(&one.counts.unwrap(), &scores) > 1e-4, "{name}");
    }
    Ok(())
}

#[test]
fn a_seed_gives_the_games_that_it_always_has() -> Result<()> {
    let sums =
        [("ten-rounds", "optimal"), ("threes", "lookahead-2"), ("zombie-dice", "random")].map(|(name, strategy)| {
            let mut request = Simulate::new(if name == "zombie-dice" {
                sample(name).with("GOAL", "3").unwrap()
            } else {
                sample(name)
            });
            (request.strategy, request.trials.games, request.trials.seed) = (Some(strategy.into()), 200, 7);
            request.run(&()).unwrap().counts.unwrap().iter().map(|(score, count)| score * count as i64).sum::<i64>()
        });
    assert_eq!(sums, [17830, 1765, 305]);
    Ok(())
}

#[test]
fn a_variable_that_a_strategy_reads_is_put_back() -> Result<()> {
    let game = || {
        program(
            "let first = roll(6); let total = first + roll(6); if ask(\"again\") { total = roll(12); } finish(total);",
        )
    };
    let by_first = solved(game(), script("fn again(turn) { turn.first < 3 }"), None)?;
    assert_close(exact(&by_first, Measure::MeanScore), 6.5 / 3.0 + 8.0 * 2.0 / 3.0, 1e-14);
    let by_chance = solved(game(), script("fn again(turn) { 0.25 }"), None)?;
    assert_close(exact(&by_chance, Measure::MeanScore), 0.25 * 6.5 + 0.75 * 7.0, 1e-14);
    assert_fails(
        solved(game(), script("fn again(turn) {\n turn.frist < 3 }"), None),
        &["line 2", "`frist`", "first, total"],
    );
    assert_fails(solved(game(), script("fn again(turn) { 7 }"), None), &["true or false", "total="]);
    assert_fails(solved(game(), script("fn hold(turn) { true }"), None), &["`again(turn)`"]);
    Ok(())
}

#[test]
fn a_card_plays_as_its_script_and_a_review_adds_up_to_the_gap() -> Result<()> {
    let short = |name| sample(name).with("GOAL", "30");
    // Each game has the most that its card may lose, as a share of what the simple rival loses.
    let games = [
        (short("pig")?, 0.5),
        (short("hog")?, 0.5),
        (sample("threes"), 0.5),
        (sample("ten-rounds"), 0.5),
        (sample("ur"), 0.7),
        (sample("elimination"), 0.5),
    ];
    for (game, share) in games {
        let found = FindCard::new(game.clone()).run(&())?;
        let measure = found.shortfall.measure;
        let mut review = Review::new(game);
        review.strategy = script(&found.card.script);
        let reviewed = review.run(&())?;
        assert_close(reviewed.result, found.figures[&measure].exact.unwrap(), 1e-12);
        let findings: f64 = reviewed.losses.findings.iter().map(|finding| finding.loss).sum();
        assert!((findings - found.shortfall.gap).abs() < 1e-9);
        assert!(found.shortfall.gap < (found.rival.1 - found.shortfall.perfect).abs() * share, "{}", found.card.script);
    }
    Ok(())
}

#[test]
fn a_review_names_a_game_that_is_left_to_go_on_for_ever() -> Result<()> {
    let mut review = Review::new(sample("stand-off").with("WINNING_FACES", "4")?);
    review.strategy = script("fn dare(turn) { false }");
    review.opponent = review.strategy.clone();
    let reviewed = review.run(&())?;
    assert_close(reviewed.gap, 2.0 / 3.0 - 0.5, 1e-12);
    assert_eq!(reviewed.losses.findings[0].words, "lets the game go on for ever");
    Ok(())
}

#[test]
fn advice_finds_a_position_by_its_variables() -> Result<()> {
    let advice = |name: &str, at: &str| {
        let mut advise = Advise::new(sample(name));
        advise.position = Position::default().with("at", at);
        advise.run(&())
    };
    let mut built_in = Advise::new(Game::find("elimination")?);
    built_in.position = Position::default().with("open", "1,2,3,5,9").with("dice", "2,3");
    let best = built_in.run(&())?.choices[0].figures[&Measure::MeanScore].exact.unwrap();
    for at in ["open=[1,2,3,5,9], dice=[2,3]", "options=[[5], [2, 3]], open=[1,2,3,5,9]"] {
        let first = advice("elimination", at)?.choices.remove(0);
        assert_eq!(first.choice, "[2, 3]");
        assert_close(first.figures[&Measure::MeanScore].exact.unwrap(), best, 1e-12);
    }
    assert_fails(advice("elimination", "open=[1,2,3,5,9]"), &["positions fit", "options="]);
    assert_fails(advice("ten-rounds", "round=3, total=10"), &["give `question`", "hold"]);
    assert_fails(advice("ten-rounds", "rond=3"), &["did you mean \"round\""]);
    assert_fails(advice("ten-rounds", "round=30"), &["no question has"]);
    Ok(())
}

#[test]
fn a_program_means_what_its_author_would_expect() -> Result<()> {
    let means = [
        ("finish(roll(3, 6).count(|die| die >= 4));", 1.5),
        ("let least = roll(1); least += 3; finish(count(roll(3, 6), |die| die >= least));", 1.5),
        ("finish(count(roll(3, 6), 4..=6) + count(roll(3, 6), 1..2));", 2.0),
        ("finish(count(roll(3, 6), 6.0) + count(roll(2, ['a', 'b']), \"a\"));", 1.5),
        ("finish(sum(without(roll(1, 2), [2.0])));", 0.5),
        ("let face = roll([1, 2, \"skull\"]); finish(if face == \"skull\" { 6 } else { face });", 3.0),
        ("let dice = roll(2, [2, \"x\"]); finish(if \"x\" in dice || 2 !in dice { 0 } else { sum(dice) });", 1.0),
        ("let all = [1, 2]; all.push(\"stop\"); finish(if choose(\"a\", all) == \"stop\" { 5 } else { 0 });", 5.0),
        (
            "let all = [1]; for n in range(0, 2) { all.push(roll(2)); } all.for_each(|| this += 1); finish(sum(all));",
            7.0,
        ),
        ("let low_wins = 0; low_wins += roll(3); finish(low_wins);", 2.0),
        ("const LOW_ROLL_WINS = true; fn prize() { if LOW_ROLL_WINS { 3 } else { 1 } } finish(roll(prize()));", 2.0),
    ];
    for (text, mean) in means {
        assert_close(value(program(text))?, mean, 1e-12);
    }
    Ok(())
}

#[test]
fn a_card_finishes_a_game_in_which_one_may_pay_to_throw_for_ever() -> Result<()> {
    let game = program(
        "let dice = [roll(4), roll(6), roll(8)];
        loop {
            let which = choose(\"again\", [(), 0, 1, 2]);
            if which == () { break; }
            gain(-1);
            dice[which] = roll(4 + 2 * which);
        }
        dice.sort();
        let is_run = dice[1] == dice[0] + 1 && dice[2] == dice[1] + 1;
        finish(dice[1] + dice[2] + if dice[0] == dice[2] { 15 } else if is_run { 6 } else { 0 });",
    );
    let mut advise = Advise::new(game.clone());
    advise.position = Position::default().with("at", "dice=[4,4,4]");
    assert_eq!(advise.run(&())?.choices[0].choice, "()");
    let stopping = exact(&solved(game.clone(), script("fn again(turn, options) { () }"), None)?, Measure::MeanScore);
    assert!(FindCard::new(game).run(&())?.figures[&Measure::MeanScore].exact.unwrap() > stopping - 1e-12);
    Ok(())
}

#[test]
fn a_fault_in_a_game_is_told_with_its_line() {
    let faults = [
        ("let face = roll(6);\nfinish(fase);", &["line 2", "did you mean `face`"][..]),
        ("\nfinish(rol(6));", &["line 2", "did you mean `roll`"]),
        ("let face = roll(6);\nif face { finish(1); }", &["line 2", "true or false"]),
        (
            "let left = roll(2);\nask(\"a\");\nchoose(\"b\", 0..left - 1); finish(left);",
            &["line 3", "no options", "left=1"],
        ),
        ("const PLAYERS = 2;\nask(2, \"a\"); finish([0, 1]);", &["line 2", "no player 2"]),
        ("const PLAYERS = 2;\nfinish(1);", &["line 2", "an array of 2 scores"]),
        ("const PLAYERS = 7; finish(0);", &["line 1", "from 1 to 6"]),
        ("\nloop {}", &["line 2", "endless loop"]),
        ("\nloop { roll(6); }", &["line 2", "no best value"]),
        ("loop {\ngain(1); if ask(\"stop\") { finish(0); } }", &["line 2", "no best value"]),
        ("roll(6);", &["without a call of `finish`"]),
        ("finish(0.5);", &["whole number"]),
        ("finish(draw([0, 0]));", &["nothing to draw"]),
        ("finish([1].map(|x| roll(6))[0]);", &["closure"]),
        ("let face = roll(6);\nconst TWICE = 2 * face; finish(TWICE);", &["line 2", "`let`"]),
        (
            "let total = 0; while total < 900 && !ask(\"a\") { total += 1; }\nfinish([0][total / 900]);",
            &["line 2", "total=899"],
        ),
        ("\nlet LOW_WINS = true; finish(roll(6));", &["line 2", "`const LOW_WINS`"]),
        ("const LowestWins = true; finish(roll(6));", &["line 1", "`const LOW_WINS`"]),
        ("let PLAYERS = 2; finish([0, 1]);", &["line 1", "`const PLAYERS`"]),
        ("\nfinish(if roll(6) == \"six\" { 1 } else { 0 });", &["line 2", "cannot compare a number with a string"]),
        ("let seen = #{};\nfinish(seen[\"a\"] ?? 0);", &["line 2", "no key `a`", "get(key)"]),
        ("\nfinish(sum(roll(1000, 3)));", &["line 2", "one at a time"]),
        ("fn hold(turn) { true }", &["as a strategy does"]),
    ];
    for (text, words) in faults {
        assert_fails(Game::program("test", text).and_then(value), words);
    }
}

#[test]
fn a_game_that_is_too_large_is_refused_and_can_still_be_played() -> Result<()> {
    let game = program(
        "let turns = 0;
        let heap = 0;
        while turns < 3 { turns += 1; heap = 100_000 * heap + roll(100_000); if ask(\"pay\") { gain(-100); } }
        ask(\"last\"); finish(heap % 10);",
    );
    assert_fails(value(game.clone()), &["too large", "`heap`, on line 2"]);
    let mut request = Simulate::new(game.clone());
    request.trials.games = 500;
    assert_eq!(request.run(&())?.strategy.label, "random");
    for strategy in [Some("lookahead-30".into()), script("fn pay(turn) { false } fn last(turn) { turn.heap < 0 }")] {
        request.strategy = strategy;
        assert!(request.run(&())?.figures[&Measure::MeanScore].best().unwrap() > 3.0);
    }
    let mut advise = Advise::new(game);
    advise.position = Position::default().with("at", "turns=3, heap=7, question=pay");
    let advice = advise.run(&())?;
    assert_eq!((advice.choices[0].choice.as_str(), advice.choices[1].cost), ("false", 100.0));
    Ok(())
}

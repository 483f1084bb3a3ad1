//! With no further flag, each figure answers the question that was asked.

use crate::support::{Folder, assert_says, exact, json, project_files, rows, sim};

const BY_TARGET: &str = "const TARGET = 20; fn hold(turn) { turn.total >= min(TARGET, turn.goal - turn.score) }";

#[track_caller]
fn assert_near(value: f64, wanted: f64) {
    assert!((value - wanted).abs() < 1e-8 * wanted.abs(), "{value} is not {wanted}");
}

#[test]
fn scripts_of_the_first_release_keep_their_figures() {
    let folder = Folder::new();
    for (path, text) in project_files("tests/data/released", "rhai") {
        folder.write(path.file_name().unwrap().to_str().unwrap(), text.replace('\n', "\r\n"));
    }
    assert_near(exact(&folder.json("solve pig -s pig-card.rhai"), "win_rate"), 0.497672702);
    for (game, name) in [("pig", "keep-pace"), ("dirty-dice", "sprint")] {
        let [old, new] = [format!("{name}.rhai"), name.into()].map(|it| format!("solve {game} -s {it}"));
        assert_eq!(folder.json(&old)["win_rate"], json(&new)["win_rate"]);
        assert_eq!(folder.run(&old).err, "");
    }
}

#[test]
fn a_card_holds_by_itself_and_says_how_to_reply() {
    let (folder, game) = (Folder::new(), "pig --goal 30 --ending last-turn");
    assert_says(&folder.sim(&format!("card {game} --script card.rhai")), &["roll until you lead"]);
    folder.write(
        "copy.rhai",
        folder.read("card.rhai").split_once("fn hold").map(|(_, rest)| format!("fn hold{rest}")).unwrap(),
    );
    assert_eq!(
        folder.json(&format!("solve {game} -s copy.rhai"))["win_rate"],
        json(&format!("card {game}"))["win_rate"]
    );
}

#[test]
fn a_review_tells_a_hopeless_strategy_from_a_good_one() {
    let folder = Folder::new();
    for (body, goal, finding) in [("False", 30, "rolls on after it has won"), ("True", 100, "holds far too early")] {
        folder.write("bot.py", format!("def hold(turn): return {body}"));
        let review = folder.json(&format!("review pig --goal {goal} -s bot.py"));
        assert_eq!(review["findings"][0]["finding"], finding);
        assert!(exact(&review, "win_rate") < 0.01);
    }
}

#[test]
fn a_script_that_counts_on_being_held_is_told_the_remedy() {
    let folder = Folder::new();
    folder.write("never.rhai", "fn hold(turn) { false }");
    folder.write("short.py", "def hold(turn): return ([False] * (20 - turn.score))[turn.total]");
    for command in ["solve pig --goal 20 -s never.rhai --opponent never.rhai", "solve pig --goal 20 -s short.py"] {
        assert_says(&folder.run(command).err, &["error", "--as-written=false"]);
        folder.sim(&format!("{command} --as-written=false"));
    }
}

#[test]
fn a_lead_can_be_built_while_others_have_still_to_reply() {
    let (folder, game) = (Folder::new(), "pig --goal 30 --players 4 --ending last-turn");
    let in_reply = "if turn.opponent >= turn.goal { return turn.score + turn.total > turn.opponent + 8; }";
    folder.write("cushion.rhai", BY_TARGET.replace("(turn) {", &format!("(turn) {{ {in_reply}")));
    let ranking = folder.json(&format!("compare {game} cushion.rhai hold-at-20 --opponent hold-at-20 -n 20k"));
    assert!(ranking["rows"][1]["identical_to"].is_null());
    assert_ne!(ranking["rows"][0]["win_rate"], ranking["rows"][1]["win_rate"]);

    // The second player leads and rolls on, and the third banks for a place behind them.
    let table = "play pig --goal 5 --players 3 --ending last-turn --opponent human --dice 5,6,4,2";
    assert_says(&folder.typing(table, "h\nr\nh\nh\nn\n").out, &["held at 10", "held at 2", "won, 10 to 5"]);
}

#[test]
fn a_constant_that_both_have_is_the_strategys() {
    let folder = Folder::new();
    folder.write("me.rhai", BY_TARGET);
    folder.write("rival.rhai", BY_TARGET);
    for opponent in ["rival.rhai", "me.rhai"] {
        let rates = |name: &str| {
            let swept = folder.json(&format!("sweep pig -s me.rhai --opponent {opponent} --vary {name}=5..15:10"));
            [0, 1].map(|row| exact(&swept["rows"][row], "win_rate"))
        };
        assert_eq!(rates("TARGET"), rates("strategy.TARGET"));
        assert_near(rates("TARGET")[0], 0.0623494686);
        assert_near(rates("TARGET")[1], 0.442524369);
        assert_near(rates("opponent.TARGET")[1], 1.0 - 0.442524369);
    }
    let ranking = folder.json("compare pig me.rhai --opponent rival.rhai --exact --set TARGET=15");
    assert_near(exact(&ranking["rows"][0], "win_rate"), 0.442524369);
    assert_says(&folder.run("solve pig -s me.rhai --set opponent.TARGET=5").err, &["error", "opponent.TARGET"]);
}

#[test]
fn the_values_are_those_of_the_match() {
    let game = "solve pig --goal 50 --opponent hold-at-5 --values -";
    assert_near(rows(&sim(&format!("{game} -s best-response")))[0]["roll"].parse().unwrap(), 0.935183169);
    assert_says(&Folder::new().run(game).err, &["error", "best-response"]);
}

#[test]
fn the_values_of_a_game_for_one_may_be_rewards() {
    let (folder, game) = (Folder::new(), "solve pig --players 1 --goal 12");
    let turns = rows(&sim(&format!("{game} --values -")));
    for reward in [|turns: f64| -turns, |turns| 0.9_f64.powf(turns), |turns| 100.0 - turns] {
        let cell = |text: &String| text.parse().map(|turns| reward(turns).to_string()).unwrap_or_default();
        let lines = turns
            .iter()
            .map(|it| format!("{},{},{},{}\n", it["score"], it["total"], cell(&it["roll"]), cell(&it["hold"])));
        folder.write("rewards.csv", format!("score,total,roll,hold\n{}", lines.collect::<String>()));
        assert_near(exact(&folder.json(&format!("{game} -s rewards.csv")), "mean_turns"), 1.85939742);
    }
}

#[test]
fn a_file_may_draw_as_it_loads_only_if_that_changes_no_choice() {
    let folder = Folder::new();
    let run = |top: &str| {
        let hold = "def hold(turn): return turn.total >= min(T, turn.goal - turn.score)";
        folder.write("bot.py", format!("import random\n{top}\n{hold}"));
        folder.run("solve pig --goal 30 -s bot.py")
    };
    for top in
        ["T = random.randint(5, 25)", "T = random.Random().choice([10, 11])", "T = 10 + (random.random() < 0.05)"]
    {
        assert_says(&run(top).err, &["error", "change with the seed"]);
    }
    for top in ["NAME = random.random(); T = 10", "random.seed(4); T = random.randint(5, 25)"] {
        let ran = run(top);
        assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""));
    }
}

#[test]
fn advice_asks_for_a_fact_only_where_it_changes_the_choice() {
    let folder = Folder::new();
    for (position, missing) in [
        ("great-rolled-ones --score 46 --opponent-score 45 --total 5", "--reply"),
        ("farkle --goal 2000 --total 600", "--dice"),
    ] {
        let ran = folder.run(&format!("advise {position}"));
        assert_eq!(ran.status, Some(2));
        assert_says(&ran.err, &["depends on", missing]);
    }
    let ran = folder.run("advise farkle --goal 2000 --total 100");
    assert_eq!(ran.status, Some(0));
    assert_says(&ran.err, &["assume 6 dice to throw"]);
    assert_eq!(folder.run("advise farkle --goal 2000 --total 600 --dice 2").err, "");
}

#[test]
fn a_list_says_what_it_drops_and_can_keep_it() {
    let folder = Folder::new();
    let straight = "{ with = '1 2 3 4 5 6', points = 1500 }";
    let run = |text: &str| {
        folder.write("mine.toml", text);
        folder.run("solve mine.toml --goal 1000 -s best-turn --turn --json")
    };
    let gain = |text: &str| {
        let ran = run(text);
        assert_eq!(ran.err, "", "{text}");
        exact(&serde_json::from_str(&ran.out).unwrap(), "mean_gain")
    };
    assert_says(&run(&format!("base = 'farkle'\nkeep = [{straight}]")).err, &["drops \"1\", \"5\"", "add \"base\""]);
    let whole = include_str!("../../games/farkle.toml").replace("\n]", &format!("\n{straight}]"));
    assert_eq!(gain(&format!("base = 'farkle'\nkeep = ['base', {straight}]")), gain(&whole));
    let sixes = "{ with = '6', points = 10 }";
    assert_eq!(
        gain(&format!("base = 'pig'\nthrows = ['base', {sixes}]")),
        gain(&format!("throws = [{{ with = '1', then = 'bust' }}, {sixes}]"))
    );
    assert_eq!(gain("base = 'pig'\nfaces = ['base', 7]"), gain("base = 'pig'\nsides = 7"));
    assert_says(&run("base = 'farkle'\nkeep = [\n'base',\n{ with = '9', points = 1 }]").err, &["line 4"]);

    folder.write("card.toml", "base = 'yacht'\nrolls = 1\nboxes = ['base', { name = 'a.b', points = 5 }]");
    let swept = folder.json("sweep card.toml -s random --vary boxes.a.b.points=5,15");
    assert_near(exact(&swept["rows"][1], "mean_score") - exact(&swept["rows"][0], "mean_score"), 10.0);
}

#[test]
fn every_interval_is_checked_against_rare_scores() {
    let folder = Folder::new();
    let boxes = "[{ name = 'sixes', face = 6 }, { name = 'y', with = 'a a a', points = 500 }, { name = 'c' }]";
    folder.write("rare.toml", format!("dice = 3\nrolls = 1\nboxes = {boxes}"));
    for command in ["", "review", "balance"] {
        assert_says(&folder.run(&format!("{command} rare.toml -s random -n 40")).err, &["warning", "skewed"]);
    }
}

#[test]
fn a_script_on_a_small_card_has_its_exact_value() {
    let folder = Folder::new();
    folder.write("run.toml", "boxes = [{ name = 'run', with = ['1 2 3 4 5', '2 3 4 5 6'], points = 1 }]");
    let ends = "{end for end, near in ((1, {2, 3, 4}), (6, {3, 4, 5})) if end in seen and near <= seen}";
    folder.write(
        "middle.py",
        format!("def keep(turn):\n    seen = set(turn.dice)\n    return sorted(seen - {{1, 6}} | {ends})"),
    );
    assert_near(exact(&folder.json("solve run.toml -s middle.py"), "mean_score"), 0.240986672746);
}

#[test]
fn a_strategy_sees_whether_the_joker_box_has_points() {
    let folder = Folder::new();
    let boxes = "[{ name = 'pair', with = 'a a', points = 100 }, { name = 'any' }]";
    folder.write(
        "two.toml",
        format!("dice = 2\nsides = 2\nrolls = 2\nin_order = true\njoker_box = 'pair'\nboxes = {boxes}"),
    );
    folder.write(
        "bot.rhai",
        "fn keep(turn) { if turn.earns_joker_points { turn.dice.filter(|it| it == 2) } else { turn.dice } }",
    );
    folder.write("bot.py", "def keep(turn): return [it for it in turn.dice if it == 2 or not turn.earns_joker_points]");
    for bot in ["bot.rhai", "bot.py"] {
        assert_near(exact(&folder.json(&format!("solve two.toml -s {bot}")), "mean_score"), 50.0 + 3.25);
    }
}

#[test]
fn a_slow_bot_is_waited_for_by_itself_and_skipped_in_a_folder() {
    let folder = Folder::new();
    folder.write("class/slow.py", "import time\ndef keep(turn):\n    time.sleep(0.002)\n    return []");
    assert_eq!(folder.json("yacht -s class/slow.py -n 150 --time-limit 6")["games"], 150);
    let ranking = folder.json("compare yacht class random --time-limit 6");
    assert_says(ranking["skipped"][0]["error"].as_str().unwrap(), &["too slow", "would take about"]);
}

#[test]
fn a_flag_that_would_be_ignored_is_refused() {
    for command in ["balance pig --first player", "solve pig -s hold-at-20 --turn --opponent hold-at-5"] {
        assert_eq!(Folder::new().run(command).status, Some(2), "{command}");
    }
}

#[test]
fn games_that_never_end_are_reported() {
    let folder = Folder::new();
    let ran = folder.run("compare pig --players 1 --opening 10000 hold-at-20 hold-at-25 --standings s.csv");
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    assert_says(&ran.err, &["never end"]);
    assert!(rows(&folder.read("s.csv")).iter().all(|row| row["result"].is_empty()));

    let rules = "players = 3\ngoal = 14\ndice = 3\nopening = 100\nending = 'last-turn'\nhead_start = [0, 0, 7]";
    folder.write("stuck.toml", format!("{rules}\nkeep = [{{ with = '1', points = 1 }}]"));
    let report = folder.json("balance stuck.toml -n 200 --max-turns 1000");
    assert!(report["seats"].is_array() && report["head_starts"].is_null());
}

#[test]
fn one_seats_head_start_can_be_varied_in_a_flags_list() {
    let swept = json("sweep pig --goal 20 --players 3 --head-start 0,1,4 --vary head_start.2=2 -n 1000");
    assert_eq!(
        swept["rows"][0]["seats"],
        json("pig --goal 20 --players 3 --head-start 0,2,4 -n 1000 -s optimal --opponent optimal")["seats"]
    );
}

#[test]
fn the_python_example_is_built_in() {
    assert!(json("yahtzee -s par -n 40")["mean_score"]["estimate"].as_f64() > Some(200.0));
}

#[test]
fn help_at_the_prompt_gives_no_move_away() {
    let out = Folder::new()
        .typing("play pig --goal 4 --first player --opponent hold-at-9 --dice 2,1,1,1,6", "help\nr\nh\nh\nr\nh\nn\n")
        .out;
    assert!(out.matches("Type r or 0").count() == 2 && !out.contains("worse by"), "{out}");
}

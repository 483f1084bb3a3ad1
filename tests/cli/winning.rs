//! Targets, rivals, tables of three or more, and the reasons for a figure.

use serde_json::Value;

use crate::support::{Folder, assert_says, exact, json, sim};

const UPPER: &str = "ones=3,twos=6,threes=9,fours=12,fives=15";
const LOWER: &str = "three-of-a-kind=20,four-of-a-kind=20,full-house=25,small-straight=30";
const POCKET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/games/pocket-card.toml");

/// Only `chance` is open, and the score is 192.
fn last_box() -> String {
    format!("advise yahtzee --filled {UPPER},sixes=12,{LOWER},large-straight=40,yahtzee=0")
}

#[track_caller]
fn assert_figure(command: &str, figure: &str, wanted: f64) {
    let found = exact(&json(command), figure);
    assert!((found / wanted - 1.0).abs() < 1e-9, "{command}: {found}");
}

#[test]
fn targets_and_rivals_have_the_figures_of_a_separate_solver() {
    assert_figure("solve elimination --target 30", "target_rate", 0.144287327615);
    assert_figure("solve shut-the-box --target 10", "target_rate", 0.520202993782);
    assert_figure("solve shut-the-box --target 0", "target_rate", 0.0714316223056);
    assert_figure(&format!("solve '{POCKET}' --target 80"), "target_rate", 0.438945108929);
    assert_figure(&format!("solve '{POCKET}' --joker free --target 100"), "target_rate", 0.177061596692);
    assert_figure(&format!("{} --target 219", last_box()), "target_rate", 0.186900348626);
    let three_open = format!("advise yahtzee --filled {UPPER},{LOWER},large-straight=40");
    assert_figure(&format!("{three_open} --target 260"), "target_rate", 0.329726619705);
    assert_figure(&format!("{} --rival 218", last_box()), "win_rate", 0.232834388182);
    let rival = format!("{UPPER},sixes=18,{LOWER},large-straight=40,yahtzee=0");
    let both = format!("advise yahtzee --filled {UPPER},{LOWER},yahtzee=0,chance=22 --rival {rival}");
    assert_figure(&both, "win_rate", 0.067670663865);
}

#[test]
fn a_player_who_needs_thirty_keeps_the_sixes() {
    let throw = format!("{} --throw 5 5 6 6 6", last_box());
    assert_eq!(json(&throw)["choices"][0]["choice"], "chance");
    let best = &json(&format!("{throw} --target 222"))["choices"][0];
    assert_eq!(best["choice"], "keep 6 6 6");
    assert!((exact(best, "target_rate") - (11.0_f64 / 36.0).powi(2)).abs() < 1e-12);
}

#[test]
fn the_mean_decides_a_game_that_is_already_won_or_lost() {
    let throw = format!("{} --throw 1 2 5 6 6", last_box());
    for aim in ["--target 10", "--target 900", "--rival 10", "--rival 900"] {
        assert_eq!(json(&format!("{throw} {aim}"))["choices"][0]["choice"], "keep 5 6 6", "{aim}");
    }
}

#[test]
fn a_card_can_be_told_by_its_open_boxes() {
    let told = json("advise yahtzee --open cha --upper 57 --score 192 --target 219");
    assert_eq!(exact(&told, "target_rate"), exact(&json(&format!("{} --target 219", last_box())), "target_rate"));
}

#[test]
fn a_simulation_agrees_with_the_chance_of_its_target() {
    for game in ["shut-the-box --target 10".into(), format!("'{POCKET}' --target 80")] {
        let rate = &json(&format!("{game} --strategy optimal -n 20k"))["target_rate"];
        let [low, exact, high] = ["low", "exact", "high"].map(|key| rate[key].as_f64().unwrap());
        assert!(low < exact && exact < high, "{rate}");
    }
}

#[test]
fn a_comparison_gives_the_chance_of_outscoring_the_leader() {
    let folder = Folder::new();
    let chances = |strategy: &str| -> Vec<(f64, f64)> {
        let rows = crate::support::rows(&folder.sim(&format!("solve shut-the-box --strategy {strategy} -o -")));
        rows.iter().map(|row| (row["score"].parse().unwrap(), row["exact"].parse().unwrap())).collect()
    };
    let (best, random) = (chances("optimal"), chances("random"));
    let share = |mine: f64, theirs: f64| if mine == theirs { 0.5 } else { f64::from(mine < theirs) };
    let pairs = random.iter().flat_map(|mine| best.iter().map(move |theirs| (mine, theirs)));
    let wanted: f64 = pairs.map(|(mine, theirs)| mine.1 * theirs.1 * share(mine.0, theirs.0)).sum();
    let ranking = folder.json("compare shut-the-box random optimal --exact");
    assert!((exact(&ranking["rows"][1], "outscores") - wanted).abs() < 1e-9);
}

#[test]
fn what_follows_a_choice_averages_to_its_figure() {
    let positions = [
        "elimination --open 1,2,3,5,9 --dice 2,3".into(),
        "shut-the-box --dice 4,5 --rival 7".into(),
        "shut-the-box --one-die high-shut --open 1,2,5".into(),
        "pig --score 40 --opponent-score 62 --total 18".into(),
        "pig --players 1 --score 40 --total 18".into(),
        "dirty-dice --score 130 --total 18".into(),
        "two-dice-pig --goal 40 --score 20 --opponent-score 5 --total 9".into(),
        "farkle --goal 1500 --total 300 --dice 3".into(),
        "farkle --goal 1500 --throw 1 1 5 2 3 4".into(),
        format!("'{POCKET}' --throw 1 2 4"),
        format!("'{POCKET}' --throw 1 2 4 --target 80"),
        "hog --set GOAL=20".into(),
    ];
    for position in positions {
        let advice = json(&format!("advise {position} --why"));
        let choices = advice["choices"].as_array().unwrap();
        assert!(choices.len() > 1, "{position}");
        for choice in choices {
            let number = |item: &Value, key: &str| item[key].as_f64().unwrap();
            let follows = choice["follows"].as_array().unwrap();
            let whole: f64 = follows.iter().map(|it| number(it, "chance")).sum();
            let mean: f64 = follows.iter().map(|it| number(it, "chance") * number(it, "value")).sum();
            let figure = exact(choice, advice["ranked_by"].as_str().unwrap());
            assert!((whole - 1.0).abs() < 1e-9 && (mean - figure).abs() < 1e-9, "{position}: {choice}");
        }
    }
}

#[test]
fn a_second_question_mark_shows_why() {
    let session = |input: &str| Folder::new().typing("play pig --goal 30 --first player --dice 6,6", input).out;
    assert!(!session("?\nq\n").contains("what follows"));
    assert_says(&session("?\n?\nq\n"), &["what follows"]);
}

#[test]
fn a_simple_rule_does_not_beat_the_best_play_at_a_table_of_six() {
    let folder = Folder::new();
    folder.write(
        "bold.rhai",
        "fn hold(turn) {
            let need = turn.goal - turn.score;
            turn.total >= if need <= 40 || turn.opponent >= 70 { need } else { 33 }
        }",
    );
    let against = |table: &str, end: &str| {
        let summary = folder.json(&format!("pig --players 6 --strategy bold.rhai --opponent {table} -n 300k"));
        summary["win_rate"][end].as_f64().unwrap()
    };
    assert!(against("optimal", "high") < 1.0 / 6.0);
    assert!(against("optimal-for-two", "low") > 1.0 / 6.0);
}

#[test]
fn a_chance_at_a_larger_table_is_for_that_many_players() {
    let advice = json("advise pig --goal 30 --players 4 --total 2");
    assert_eq!(advice["figures_for_players"], 4);
    let chance = advice["choices"][0]["win_rate"]["estimate"].as_f64().unwrap();
    assert!((0.27..0.4).contains(&chance), "{chance}");
}

#[test]
fn a_scorecard_game_is_played_turn_about_and_for_the_win() {
    let folder = Folder::new();
    folder.write("two.toml", "dice = 2\nrolls = 2\nboxes = [{ name = 'sixes', face = 6 }, { name = 'chance' }]");
    let ran = folder.typing("play two.toml --opponent optimal --seed 3", "?\nchance\n?\nsixes\n");
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    assert_says(&ran.out, &["win rate"]);
    let turns: Vec<bool> =
        ran.out.lines().filter(|it| it.contains(" scored ")).map(|it| it.contains("omputer")).collect();
    assert!(turns.len() == 4 && turns.windows(2).all(|pair| pair[0] != pair[1]), "{}", ran.out);
}

#[test]
fn a_rival_and_another_aim_are_refused_together() {
    let ran = Folder::new().run("advise shut-the-box --rival 5 --target 3");
    assert_eq!(ran.status, Some(2));
    assert_says(&ran.err, &["--rival", "--target"]);
    assert_says(&sim("advise shut-the-box --rival new"), &["win rate"]);
}

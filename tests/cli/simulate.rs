//! `sim GAME`.

use crate::support::{Folder, assert_says, json, rows, sim};

#[test]
fn the_summary_names_the_file_that_holds_the_distribution() {
    let folder = Folder::new();
    let ran = folder.run("elimination --strategy greedy -n 1000000");
    let name = format!("results/{}", folder.list("results")[0]);
    assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""));
    assert_says(&ran.out, &["mean score 44.604 44.578 to 44.629 44.6044", "1 in 3,992", "--seed random", &name]);
    let total = |column: &str| rows(&folder.read(&name)).iter().map(|row| row[column].parse::<f64>().unwrap()).sum();
    let [count, frequency, exact]: [f64; 3] = ["count", "frequency", "exact"].map(total);
    assert!(count == 1e6 && (frequency - 1.0).abs() < 1e-12 && (exact - 1.0).abs() < 1e-9);
}

#[test]
fn threads_and_back_ends_change_no_byte() {
    for game in ["shut-the-box -s random", "dirty-dice -s optimal --goal 150", "compare pig hold-at-20 roll-4 random"] {
        let csv = |flags: &str| sim(&format!("{game} -n 30000 -o - {flags}"));
        let usual = csv("");
        for backend in sim_engine::Backend::available() {
            [1, 5]
                .iter()
                .for_each(|threads| assert_eq!(csv(&format!("--threads {threads} --backend {backend}")), usual));
        }
    }
}

#[test]
fn a_short_run_is_the_start_of_a_long_one() {
    for game in ["elimination", "pig"] {
        let log = |games| sim(&format!("{game} -n {games} --log -"));
        assert_eq!(rows(&log("1k")).len(), 1000);
        assert!(log("1e5").starts_with(&log("1k")));
    }
}

#[test]
fn a_random_seed_is_told_and_repeats_the_run() {
    let [first, second] = [(); 2].map(|()| json("pig -n 1000 --seed random"));
    assert!(first["seed"] != second["seed"] && first["seed"].as_u64().unwrap() < 10_u64.pow(15));
    assert_eq!(json(&format!("pig -n 1000 --seed {}", first["seed"])), first);
}

#[test]
fn a_different_run_never_replaces_an_earlier_one() {
    let folder = Folder::new();
    let runs = ["", "--seed 2", "--goal 50", "--first player", "--max-turns 20", "-s roll-4", "--opponent roll-4"];
    runs.iter().chain(&runs).for_each(|flags| _ = folder.sim(&format!("pig -n 100 {flags}")));
    assert_eq!(folder.list("results").len(), runs.len());
}

#[test]
fn unfinished_games_are_given_to_neither_player() {
    let folder = Folder::new();
    let ran = folder.run("pig -n 900 --max-turns 15 --log log.csv -o scores.csv --json");
    let figures: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    let count = |result: &str| rows(&folder.read("log.csv")).iter().filter(|row| row["result"] == result).count();
    let [won, lost, unfinished] = ["won", "lost", "unfinished"].map(count);
    assert!(won > 0 && unfinished > 0 && won + lost + unfinished == 900);
    assert_eq!(figures["unfinished"], unfinished);
    assert!((figures["win_rate"]["estimate"].as_f64().unwrap() - won as f64 / (won + lost) as f64).abs() < 1e-15);
    let counted: usize =
        rows(&folder.read("scores.csv")).iter().map(|row| row["count"].parse::<usize>().unwrap()).sum();
    assert_eq!(counted, won + lost);
    assert_says(&ran.err, &[&format!("{unfinished} of the games were unfinished"), "--max-turns"]);
}

#[test]
fn a_match_that_never_ends_is_played_once_its_turns_are_capped() {
    let endless = "dirty-dice --sides 2 --bust-face 2 --bust-points 1 -s hold-at-1 --opponent hold-at-1";
    let figures = json(&format!("{endless} -n 100 --max-turns 50"));
    assert!(figures["unfinished"] == 100 && figures["win_rate"]["estimate"].is_null());
}

#[test]
fn exact_values_that_would_be_slow_are_left_to_solve() {
    let folder = Folder::new();
    let summary = folder.sim("pig --goal 1000 -s roll-90 --opponent roll-99 --sides 20 -n 100 -o scores.csv");
    assert_says(&summary, &["sim solve pig", "--goal 1000", "--opponent roll-99"]);
    assert_eq!(rows(&folder.read("scores.csv"))[0]["exact"], "");
}

#[test]
fn huge_skewed_scores_stay_readable_and_bring_a_warning() {
    let ran = Folder::new().run("shut-the-box --scoring digits -n 1000");
    assert_says(&ran.err, &["cannot be trusted"]);
    assert!(ran.out.lines().count() < 40 && ran.out.lines().all(|line| line.chars().count() <= 110), "{}", ran.out);

    let mean = &json("elimination --scoring digits")["mean_score"];
    let [low, exact, high] = ["low", "exact", "high"].map(|key| mean[key].as_f64().unwrap());
    assert!(1e9 < low && low < exact && exact < high, "{mean}");
}

#[test]
fn one_game_has_no_interval_for_its_mean() {
    let figures = json("elimination -n 1");
    assert_eq!(figures["mean_score"].as_object().unwrap().keys().collect::<Vec<_>>(), ["estimate", "exact"]);
}

#[test]
fn the_environment_may_name_a_back_end_or_be_empty() {
    let run = |name: &str| {
        let folder = Folder::new();
        crate::support::Ran::from(folder.command("pig -n 100").env("SIM_BACKEND", name).output().unwrap())
    };
    assert_says(&run("plain").out, &[", plain."]);
    assert_says(&run("").out, &[&format!(", {}.", sim_engine::Backend::fastest())]);
    assert_says(&run("abacus").err, &["SIM_BACKEND", "portable, plain"]);
}

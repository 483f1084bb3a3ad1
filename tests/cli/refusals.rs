//! Bad input gets one message that names the cause, before anything is played or written.

use crate::support::{Folder, assert_says};

#[track_caller]
fn assert_refused(cases: &[(&str, &[&str])]) {
    for (arguments, phrases) in cases {
        let folder = Folder::new();
        let ran = folder.run(arguments);
        assert_eq!((ran.status, ran.out.as_str(), ran.err.matches("error:").count()), (Some(2), "", 1), "{arguments}");
        assert_says(&ran.err, phrases);
        assert!(folder.list(".").is_empty(), "{arguments}");
    }
}

#[test]
fn strategies() {
    assert_refused(&[
        ("elimination -s gredy", &["--strategy", "did you mean `greedy-sum`", "prefer-double"]),
        ("pig --opponent hold21", &["--opponent", "did you mean `hold-at-21`"]),
        ("elimination -s hold-at-5", &["a strategy for dirty-dice and pig"]),
        ("pig -s greedy", &["a strategy for elimination and shut-the-box"]),
        ("pig -s hold-at-0", &["from 1 to 1,000,000"]),
        ("pig -s hold-at-5..9", &["sim compare"]),
        ("pig -s lost.rhai", &["no file `lost.rhai`"]),
        ("pig --opponent best-response", &["--opponent", "only be the --strategy"]),
        ("compare pig best-response roll-4", &["only be the --strategy"]),
        ("compare pig hold-at-20", &["two strategies or more"]),
        ("compare pig hold-at-9..5", &["hold-at-5..9"]),
        ("solve pig -s roll-3 --policy table.csv", &["--policy", "counts rolls"]),
    ]);
}

#[test]
fn games_and_commands() {
    assert_refused(&[
        ("pgi -n 5", &["no command or game `pgi`", "sim --help"]),
        ("compair pig", &["did you mean `compare`"]),
        ("solve elimnation", &["did you mean `elimination`"]),
        ("pig -s goal", &["there is no strategy `goal`"]),
    ]);
}

#[test]
fn numbers_and_rules() {
    assert_refused(&[
        ("elimination -n 0", &["--games", "from 1 to"]),
        ("elimination -n -5", &["--games", "from 1 to"]),
        ("elimination -n 1e99", &["--games", "from 1 to"]),
        ("elimination --seed x", &["--seed", "`random`"]),
        ("elimination --threads 0", &["--threads", "1 to 1,024"]),
        ("elimination --backend abacus", &["--backend", "portable, plain"]),
        ("elimination --tiles 99999999999", &["--tiles", "1 to 16"]),
        ("elimination --goal 5", &["--goal is for dirty-dice and pig"]),
        ("elimination --opponent greedy", &["--opponent is for dirty-dice and pig"]),
        ("compare pig --rank-by clear", &["--rank-by is for elimination and shut-the-box"]),
        ("dirty-dice --goal 100", &["--goal 100 must be above --start 100"]),
        ("dirty-dice --sides 2", &["--bust-face 3", "--sides 2"]),
        ("play pig --dice 2,7", &["--dice", "1 to 6"]),
    ]);
}

#[test]
fn outputs() {
    assert_refused(&[
        ("elimination -n 1e15 -o nowhere/scores.csv", &["--output", "no folder nowhere"]),
        ("elimination -n 1e15 --log .", &["--log", "it is a folder"]),
        ("elimination -o a.csv --log ./a.csv", &["--log", "also where --output goes"]),
        ("elimination -o - --json", &["also where --json goes"]),
        ("elimination --plot scores.png", &["--plot", "scores.svg"]),
    ]);
}

#[test]
fn work_that_would_not_end() {
    let endless = "dirty-dice --sides 2 --bust-face 2 --bust-points 1 -s hold-at-1 --opponent hold-at-1";
    assert_refused(&[
        (endless, &["for ever", "--max-turns"]),
        (&format!("solve {endless}"), &["for ever"]),
        (&format!("replay {endless}"), &["would practically never end", "--max-turns"]),
        (
            "dirty-dice --goal 1100 -s hold-at-5000 --opponent hold-at-5000",
            &["would practically never end", "--max-turns"],
        ),
        (
            "compare dirty-dice --goal 1100 hold-at-4000 hold-at-5000",
            &["hold-at-4000 against", "would practically never end"],
        ),
        ("compare dirty-dice hold-at-1..1000", &["499,500 pairings", "a step", "--opponent"]),
        ("solve pig --goal 1001", &["--goal at most 1000"]),
        ("pig --goal 1001 -s keep-pace", &["--goal at most 1000"]),
    ]);
}

#[test]
fn positions_that_cannot_exist() {
    assert_refused(&[
        ("advise elimination --open 1,2,13", &["--open", "no tile 13"]),
        ("advise elimination --open 1,1", &["--open", "named twice"]),
        ("advise elimination --open 2,3,4,5,6,7,8,9,10,11,12", &["no run of legal moves removes exactly 1"]),
        ("advise elimination --dice 7,1", &["--dice", "1 to 6"]),
        ("advise shut-the-box --dice 4", &["--dice", "two dice"]),
        ("advise dirty-dice --score 130 --opponent-score 60", &["add up to 200"]),
        ("advise dirty-dice --score 200", &["already reached the goal"]),
        ("advise dirty-dice --score -2147483648", &["cannot exist"]),
        ("advise pig --score 1 --opponent-score 0", &["to a score of 1"]),
        ("advise pig --total 1", &["turn total of 1"]),
        ("advise pig --score 4", &["--opponent-score"]),
    ]);
}

//! `sim replay`.

use crate::support::{Folder, assert_says, json, rows, sim};

#[test]
fn a_replay_ends_as_its_row_of_the_log_does() {
    for run in [
        "elimination -s random",
        "shut-the-box -s optimal --one-die high-shut --scoring digits",
        "dirty-dice -s sprint --opponent random --goal 140",
        "pig -s best-response --opponent roll-5 --goal 40 --max-turns 6",
    ] {
        let log = rows(&sim(&format!("{run} --seed 7 -n 70000 --log -")));
        for row in log.iter().step_by(9999) {
            let replay = json(&format!("replay {run} --seed 7 --game {}", row["game"]));
            for (column, cell) in row {
                let told = &replay[if column == "game" { "number" } else { column }];
                assert_eq!(told.to_string().trim_matches('"'), cell, "{run}: {row:?}");
            }
        }
    }
}

#[test]
fn the_best_game_is_replayed_by_the_command_that_the_summary_gives() {
    let summary = sim("shut-the-box --tiles 10 -s highest-tile --seed 5 -n 1000");
    let command = summary.lines().find_map(|line| line.strip_prefix("  sim ")).unwrap();
    assert_says(&sim(command), &["tiles=10", "The board is clear! Score: 0"]);
}

#[test]
fn the_last_game_of_all_is_told_at_once() {
    assert_says(&sim(&format!("replay pig --game {}", u64::MAX)), &["Turn 1", "won,"]);
}

#[test]
fn a_replay_uses_the_words_of_play() {
    let moves = |text: &str| -> Vec<String> {
        let told =
            text.lines().filter(|line| line.contains(" threw ") || line.contains(" took ") || line.starts_with(" E "));
        told.map(|line| line.replace("Player", "You")).collect()
    };
    let played = Folder::new().typing("play elimination --seed 1", "s\n");
    let replayed = moves(&sim("replay elimination --seed 1 --game 0"));
    assert_eq!(moves(&played.out)[..5], replayed[..5]);
}

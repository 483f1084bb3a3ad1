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

#[test]
fn the_events_tell_every_throw_and_choice() {
    let events = |run: &str| json(&format!("replay {run}"))["events"].as_array().unwrap().clone();
    let tiles = events("elimination --game 8400");
    let taken = tiles.iter().filter_map(|it| it["choice"].as_str()).flat_map(|it| it.split('+'));
    assert_eq!(taken.map(|tile| tile.parse::<u32>().unwrap()).sum::<u32>(), 78);
    assert_eq!(tiles[0]["open"].as_array().unwrap().len(), 12);

    for run in ["pig", "big-pig", "farkle --goal 2000"] {
        let (mut total, mut score, mut throws) = (0, 0, 0);
        for event in events(run).iter().filter(|event| event["player"] == "player") {
            let points = event["points"].as_u64().unwrap_or(0);
            match (event["event"].as_str().unwrap(), event["choice"].as_str()) {
                ("throw", _) => {
                    (total, throws) = (if event["effect"] == "bust" { 0 } else { total + points }, throws + 1)
                }
                ("choice", Some("keep")) => total += points,
                ("choice", _) => {
                    assert_eq!((&event["total"], throws), (&total.into(), 1), "{run}: {event}");
                    throws = 0;
                }
                _ => (score, total, throws) = (score + total, 0, 0),
            }
        }
        assert_eq!(json(&format!("replay {run}"))["score"], score, "{run}");
    }
}
